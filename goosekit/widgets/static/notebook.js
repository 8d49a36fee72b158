// A widget in Jupyter.

import { attach } from "./events.js";
import { showIn } from "./patch.js";

/** One widget's line to Python, shared by every place that shows it. */
class Line {
  roots = new Set();
  #queue = [];
  #waiting = false;
  #timer;

  /** `post(event)` delivers an event; whoever gets the reply must call `receive`. */
  constructor(post) {
    this.post = post;
  }

  /** Clicks wait their turn. A slider's newer value replaces its older one. */
  send(event, slider) {
    clearTimeout(this.#timer);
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
    showIn(this.roots, html, settled);
    if (!settled) this.#next();
    else if (pause !== null) {
      this.#timer = setTimeout(() => this.send({ action: "resume" }), 1000 * pause);
    }
  }
}

const STILL = "This is a picture of your last visit. To go on, choose Run > Run All Cells.";

/** Show a view as a picture, because its Python has gone. */
function makeStill(root, line) {
  if (!line.roots.delete(root)) return;
  line.post = () => {};
  delete root.dataset.ready;
  delete root.dataset.waiting;
  root.dataset.still = "";
  for (const control of root.querySelectorAll("button, input, select, textarea")) control.disabled = true;
  for (const link of root.querySelectorAll("a[download]")) link.removeAttribute("href");
  root.before(Object.assign(document.createElement("p"), { className: "gk-still", textContent: STILL }));
}

/**
 * JupyterLab saves just the widgets whose Python is alive, so a save after reopening would wipe
 * every picture. Have it save those that the cells show, and leave out ours that they do not.
 */
function savePictures(manager) {
  if (!manager?._modelsSync || !manager.context || manager.savesPictures) return;
  manager.savesPictures = true;
  // A save that overlaps an autosave would find that "the file has changed on disk".
  const save = manager.context.save.bind(manager.context);
  let saving = Promise.resolve();
  manager.context.save = () => (saving = saving.then(save, save));
  // A save ends by marking the notebook as saved, even if a picture changed in the meantime.
  manager.context.saveState.connect((_, stage) => {
    if (stage === "started") manager.hasNewPicture = false;
    else if (manager.hasNewPicture) manager.setDirty();
  });
  const stateOfLive = manager.get_state_sync.bind(manager);
  manager.get_state_sync = (options) => {
    const models = manager._modelsSync;
    const named = (json) => JSON.stringify(json).match(/[0-9a-f]{32}/g) ?? [];
    const shown = new Set(named(manager.context.model.toJSON().cells));
    for (const id of shown) {
      const { layout, style, children = [] } = models.get(id)?.attributes ?? {};
      for (const part of [layout, style, children].flat()) if (part?.model_id) shown.add(part.model_id);
    }
    const were = new Map([...models.values()].map((model) => [model, model._comm_live]));
    for (const [id, model] of models) {
      model._comm_live = shown.has(id) || (model._comm_live && !model.has("_reply"));
    }
    try {
      return stateOfLive(options);
    } finally {
      for (const [model, live] of were) model._comm_live = live;
    }
  };
}

// In Jupyter, anywidget calls this once for each widget, and `render` once for each view of it.
export default function () {
  let line, kernel;
  return {
    initialize({ model }) {
      const manager = model.widget_manager;
      kernel = manager?.kernel;
      savePictures(manager);
      line = new Line((event) => model.send(event));
      model.on("change:_reply", () => {
        line.receive(model.get("_reply"));
        if (!manager?.savesPictures) return;
        manager.hasNewPicture = true;
        manager.setDirty(); // so that the new picture is saved
      });
    },
    render({ model, el }) {
      const root = document.createElement("div");
      root.className = "gk";
      root.dataset.widget = model.get("_name");
      el.append(root);
      attach(root, line);
      line.receive(model.get("_reply"));

      const check = () => {
        if (kernel?.isDisposed || el.matches(".jupyter-widgets-disconnected")) makeStill(root, line);
      };
      const watcher = new MutationObserver(check);
      watcher.observe(el, { attributeFilter: ["class"] });
      const stop = () => makeStill(root, line);
      kernel?.disposed?.connect(stop);
      check();
      return () => {
        line.roots.delete(root);
        watcher.disconnect();
        kernel?.disposed?.disconnect(stop);
      };
    },
  };
}
