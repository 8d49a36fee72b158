// Brings a page's widgets to life. They are already drawn; Python starts in a worker behind them.

import { Line, attach } from "./widget.js";

const places = [...document.querySelectorAll(".live")];
const lines = new Map();
const site = new URL("..", import.meta.url).href;
let worker;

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

/** The link is then taken out of the address, so that a reload does not undo later changes. */
function openSharedBoard() {
  const designer = document.querySelector('[data-widget="designer"]')?.parentNode;
  if (!designer || !location.hash.startsWith("#board=")) return;
  lines.get(designer.dataset.id).send({ action: "link", arguments: [location.hash] });
  history.replaceState(null, "", location.pathname);
}

function start() {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (error) => fail(error.message ?? "its script did not arrive");
  worker.onmessage = ({ data: { id, reply, error } }) =>
    error ? fail(error, id) : lines.get(id).receive(reply);

  for (const place of places) {
    const saved = JSON.parse(place.dataset.saved);
    const id = (place.dataset.id = saved.id);
    if (!lines.has(id)) {
      const numpy = "numpy" in place.dataset;
      lines.set(id, new Line((event) => worker.postMessage({ ...event, id, numpy })));
      lines.get(id).send({ action: "show", saved, site });
    }
    attach(place.firstElementChild, lines.get(id));
    tell(place, "loading", "Loading Python… You can start now: your clicks are kept.");
    place.addEventListener("gk-shown", () => tell(place, "ready"), { once: true });
  }
  openSharedBoard();
  addEventListener("hashchange", openSharedBoard);
}

// The rest of a lesson opens once the reader has guessed, and for printing.
const openLesson = () => document.querySelector(".after-guess")?.setAttribute("open", "");
addEventListener("beforeprint", openLesson);
addEventListener("gk-shown", ({ target }) => target.querySelector("[data-guessed]") && openLesson());
// Nobody should have to wait for Python to read on, so a guess that is on its way counts too.
document.querySelector('[data-widget="prediction"]')?.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button && button.form?.elements.answer.value.trim() !== "") openLesson();
});

if (places.length) {
  try {
    start();
  } catch (error) {
    fail(error.message);
  }
}
