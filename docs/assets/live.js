// Brings a page's widgets to life. They are already drawn; Python starts in a worker behind them.

import { site, stored } from "./offline.js";
import { offerToStartAfresh, read, write } from "./saving.js";
import { Line, attach } from "./widget.js";

const places = [...document.querySelectorAll(".live")];
const widgets = new Map();

function tell(place, state, words = "") {
  place.dataset.state = state;
  place.querySelector(".live-note").textContent = words;
}

function fail(reason, id) {
  for (const place of places) {
    if (id && place.dataset.id !== id) continue;
    delete place.firstElementChild.dataset.ready;
    const what = id ? "This widget has stopped" : "Python could not load, so this is a still picture";
    tell(place, "failed", `${what}. Check the connection and reload the page. (${reason})`);
  }
}

function hear({ data: { id, reply, error } }) {
  if (error) return fail(error, id);
  const widget = widgets.get(id);
  if (reply.unreadable) write(`${widget.name} unreadable ${Date.now()}`, widget.earlier);
  if (reply.saved) write(widget.name, reply.saved);
  widget.line.receive(reply);
}

async function startWorker() {
  await stored;
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (error) => fail(error.message ?? "its script did not arrive");
  worker.onmessage = hear;
  return worker;
}

function connect(place, worker) {
  const saved = JSON.parse(place.dataset.saved);
  const id = (place.dataset.id = saved.id);
  if (!widgets.has(id)) {
    // Work is stored under a name that outlasts edits to the rest of the page.
    const alike = [...widgets.values()].filter(({ kind }) => kind === saved.widget);
    const name = `${saved.widget} ${saved.state.question ?? alike.length}`;
    const [earlier, numpy] = [read(name), "numpy" in place.dataset];
    const line = new Line(async (event) => (await worker)?.postMessage({ ...event, id, numpy }));
    line.ahead = "worked" in place.dataset && !earlier;
    widgets.set(id, { kind: saved.widget, name, earlier, line });
    line.send({ action: "show", saved, earlier, site });
    if (earlier && saved.widget === "prediction") openLesson();
  }
  attach(place.firstElementChild, widgets.get(id).line);
  tell(place, "loading", "Loading Python… Your clicks are kept.");
  place.addEventListener("gk-shown", () => tell(place, "ready"), { once: true });
}

/** The link is then taken out of the address, so that a reload does not undo later changes. */
function openSharedBoard() {
  const designer = document.querySelector('[data-widget="designer"]')?.parentNode;
  if (!designer || !location.hash.startsWith("#board=")) return;
  widgets.get(designer.dataset.id).line.send({ action: "link", arguments: [location.hash] });
  designer.addEventListener("gk-shown", () => history.replaceState(null, "", location.pathname), { once: true });
}

// The rest of a lesson opens once the reader has guessed, and for printing. Nobody should have to
// wait for Python to read on, so a guess that is still on its way counts too.
const openLesson = () => document.querySelector(".after-guess")?.setAttribute("open", "");
addEventListener("beforeprint", openLesson);
document.querySelector('[data-widget="prediction"]')?.addEventListener("click", ({ target }) => {
  const button = target.closest("button:not([data-local])");
  if (button && button.form?.elements.answer.value.trim() !== "") openLesson();
});

if (places.length) {
  offerToStartAfresh();
  const worker = startWorker().catch((error) => fail(error.message));
  for (const place of places) connect(place, worker);
  openSharedBoard();
  addEventListener("hashchange", openSharedBoard);
}
