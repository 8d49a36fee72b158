// The browser's half of every widget. It sends what the user does to Python, and patches the
// page with the view that comes back. It knows no rule and no probability.

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** One widget's line to Python, shared by every place that shows it. */
export class Line {
  roots = new Set();
  #queue = [];
  #waiting = false;
  #timer;
  /** True while the page's own picture shows work that Python is only now repeating. */
  ahead = false;

  /** `post(event)` delivers an event; whoever gets the reply must call `receive`. */
  constructor(post) {
    this.post = post;
  }

  /** Clicks wait their turn. A slider's newer value replaces its older one. */
  send(event, slider) {
    clearTimeout(this.#timer);
    this.ahead &&= ["show", "resume"].includes(event.action);
    if (slider && this.#queue.at(-1)?.slider === slider) this.#queue.pop();
    this.#queue.push({ event, slider });
    this.#next();
  }

  #next() {
    if (this.#waiting || !this.#queue.length) return;
    this.#waiting = true;
    this.post(this.#queue.shift().event);
  }

  receive({ html, pause }) {
    clearTimeout(this.#timer);
    this.#waiting = false;
    const settled = !this.#queue.length;
    this.ahead &&= pause !== null;
    for (const root of this.roots) {
      if (!this.ahead) show(root, html, settled);
      root.dataset.ready = "";
      root.dispatchEvent(new CustomEvent("gk-shown", { bubbles: true }));
    }
    if (!settled) this.#next();
    else if (pause !== null) {
      this.#timer = setTimeout(() => this.send({ action: "resume" }), 1000 * pause);
    }
  }
}

/** Make `root` a view of the line's widget. */
export function attach(root, line) {
  line.roots.add(root);
  for (const type of ["click", "change", "input", "submit"]) {
    root.addEventListener(type, async (event) => {
      const source = event.target.closest(`[data-${type}]`);
      if (!source || !root.contains(source)) return;
      if (type === "submit") event.preventDefault();
      if ((event.submitter ?? source).ariaDisabled === "true") return;
      const [action, ...given] = JSON.parse(source.dataset[type]);
      const values = type === "click" ? [] : [source.files ? await fileOf(source) : valueOf(source)];
      if (values[0] === undefined && source.files) return;
      line.send({ action, arguments: [...given, ...values] }, type === "input" && source);
    });
  }
  root.addEventListener("click", ({ target }) => LOCAL[target.dataset.local]?.(target, root));
  // Pointing at one of a pair, such as a move's button and its preview, lights up both.
  for (const type of ["pointerover", "focusin"]) {
    root.addEventListener(type, ({ target }) => {
      const pair = target.closest("[data-pair]")?.dataset.pair;
      for (const node of root.querySelectorAll("[data-pair]")) {
        node.toggleAttribute("data-lit", node.dataset.pair === pair);
      }
    });
  }
  // A notebook would take Enter, the arrows and letters as commands of its own.
  root.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("keydown", (event) => event.key === "Enter" && event.stopPropagation());
}

function valueOf(source) {
  if (source.matches("form")) return Object.fromEntries(new FormData(source));
  return source.type === "checkbox" ? source.checked : source.value;
}

/** The chosen file's name and bytes; only its name if it is over the limit. */
async function fileOf(picker) {
  const [file] = picker.files;
  if (!file) return undefined;
  const chosen = { name: file.name, data: null };
  if (file.size <= picker.dataset.limit) {
    const reader = new FileReader();
    await new Promise((done) => ((reader.onloadend = done), reader.readAsDataURL(file)));
    chosen.data = reader.result?.split("base64,")[1] ?? "";
  }
  picker.value = ""; // so that the same file can be opened again
  return chosen;
}

/** One page, whichever way up: the rule card takes the room that it needs, and the board the rest. */
const SHEET = `
  @page { margin: 12mm; }
  body { display: flex; flex-direction: column; gap: 5mm; height: 99vh; margin: 0; font: 9.5pt/1.25 system-ui, sans-serif; }
  p { margin: 0 0 0.35em; break-inside: avoid; }
  .gk-board { flex: 1 1 0; min-width: 0; min-height: 0; }
  .gk-card { columns: 2; }
  @media (orientation: landscape) {
    body { flex-direction: row; }
    .gk-card { flex: 0 0 42%; columns: auto; font-size: 8.5pt; }
  }`;

/** Buttons that only the browser can obey. */
const LOCAL = {
  fullscreen(_, root) {
    // Where a browser will not give up its whole screen, the class alone fills the window.
    if (root.classList.toggle("gk-full")) root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    root.onfullscreenchange = () => root.classList.toggle("gk-full", document.fullscreenElement === root);
  },
  copy(button) {
    button.parentNode.querySelector("input").select();
    // The newer clipboard call is missing on the plain http of a classroom's own server.
    if (document.execCommand("copy")) button.textContent = "Copied";
  },
  print(_, root) {
    document.querySelector(".gk-print")?.remove();
    const frame = Object.assign(document.createElement("iframe"), { className: "gk-print" });
    frame.style = "position: fixed; visibility: hidden";
    document.body.append(frame);
    const parts = [".gk-board", ".gk-card"].map((part) => root.querySelector(part).cloneNode(true));
    frame.contentDocument.head.append(Object.assign(document.createElement("style"), { textContent: SHEET }));
    frame.contentDocument.body.append(...parts);
    frame.contentWindow.print();
  },
};

function show(root, html, settled) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const focused = root.contains(document.activeElement) && document.activeElement;
  const invited = root.querySelector("[data-focus]")?.dataset.focus;
  const effects = [];
  patchChildren(root, template.content, { settled, effects });
  for (const effect of effects) effect();

  // Focus goes to a question that has just come up, and home if its holder has gone.
  const invites = root.querySelector("[data-focus]");
  if (focused && invites && invites.dataset.focus !== invited) invites.focus({ preventScroll: true });
  else if (focused && document.activeElement !== focused) {
    const home = focused.isConnected ? focused : homeOf(root);
    home?.focus({ preventScroll: true });
  }
}

const homeOf = (root) =>
  root.querySelector("form input, [data-home]") ?? root.querySelector("button:not([aria-disabled])");

const kindOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

/** Keep every node that can be kept, so that focus, typed text and open folds survive. */
function patchChildren(parent, model, context) {
  const spare = Map.groupBy([...parent.childNodes], kindOf);
  const pairs = [...model.childNodes].map((next) => [spare.get(kindOf(next))?.shift(), next]);
  for (const node of [...spare.values()].flat()) node.remove();
  pairs.forEach(([old, next], i) => {
    if (old) patch(old, next, context);
    const node = old ?? next;
    if (parent.childNodes[i] !== node) parent.insertBefore(node, parent.childNodes[i] ?? null);
  });
}

function patch(old, next, context) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== next.data) old.data = next.data;
    return;
  }
  if (!old.querySelector("input, select, textarea") && !("form" in old) && old.isEqualNode(next)) return;
  const changed = (name) => old.getAttribute(name) !== next.getAttribute(name);
  for (const [name, effect] of Object.entries(EFFECTS)) {
    if (next.hasAttribute(name) && changed(name)) context.effects.push(() => effect(old));
  }
  if (changed("data-trip")) for (const animation of old.getAnimations()) animation.cancel();
  const [newValue, value, checked] = [changed("value") || !old.form, next.value, next.checked];
  for (const { name } of [...old.attributes]) {
    if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) if (changed(name)) old.setAttribute(name, value);
  patchChildren(old, next, context);

  // Python's word on a control is final only once it has heard everything the user did.
  if (!context.settled || !old.matches("input, select, textarea")) return;
  if (old.type === "checkbox") old.checked = checked;
  else if (old.matches("select")) old.value = value;
  else if (old.type === "range") old.value = value;
  else if (old.type !== "file" && old !== document.activeElement && newValue) old.value = value;
}

const EFFECTS = {
  /** A piece follows its stops, each "x,y,milliseconds". */
  "data-trip"(piece) {
    if (lessMotion.matches) return;
    const stops = piece.dataset.stops.split(" ").map((stop) => stop.split(",").map(Number));
    const duration = stops.reduce((sum, [, , time]) => sum + time, 0);
    let elapsed = 0;
    const frames = stops.map(([x, y, time]) => ({
      transform: `translate(${x}px, ${y}px)`,
      offset: (elapsed += time) / duration,
      easing: "ease-in-out",
    }));
    piece.animate(frames, duration);
  },
  "data-tumble"(die) {
    if (lessMotion.matches) return;
    die.animate({ rotate: ["-200deg", "0deg"], scale: [0.5, 1] }, { duration: 320, easing: "ease-out" });
  },
  /** A form that has been used is emptied, ready for the next roll. */
  "data-fresh"(form) {
    form.reset();
    if (form.contains(document.activeElement)) form.querySelector("input")?.focus();
  },
};

// In Jupyter, anywidget calls this once for each widget, and `render` once for each view of it.
export default function () {
  let line;
  return {
    initialize({ model }) {
      line = new Line((event) => model.send(event));
      model.on("change:_reply", () => line.receive(model.get("_reply")));
    },
    render({ model, el }) {
      const root = document.createElement("div");
      root.className = "gk";
      root.dataset.widget = model.get("_name");
      el.append(root);
      attach(root, line);
      line.receive(model.get("_reply"));
      return () => line.roots.delete(root);
    },
  };
}
