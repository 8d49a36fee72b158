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

  receive({ html, note, pause }) {
    clearTimeout(this.#timer);
    this.#waiting = false;
    const settled = !this.#queue.length;
    showIn(this.roots, html + note, settled);
    if (!settled) this.#next();
    else if (typeof pause === "number") {
      // Not `!== null`: in JupyterLite, None arrives as undefined.
      this.#timer = setTimeout(() => this.send({ action: "resume" }), 1000 * pause);
    }
  }
}

/** notebook.css shows the picture in place of an output that has this class. */
function showPicture(root) {
  root.closest(".jp-OutputArea-output > *")?.classList.add("jupyter-widgets-disconnected");
}

/** A notebook would take keys as its commands: Left folds a section, and Ctrl+Z undoes the cell's code. */
function keepKey(event) {
  const saves = (event.ctrlKey || event.metaKey) && event.key === "s";
  if (!saves && event.key !== "Escape") event.stopPropagation();
}

// In Jupyter, anywidget calls this once for each widget, and `render` once for each view of it.
export default function () {
  let line;
  return {
    initialize({ model }) {
      line = new Line((event) => {
        try {
          model.send(event);
        } catch {
          // The kernel has gone. A busy page can miss the message that closes the widget.
          line.roots.forEach(showPicture);
        }
      });
      model.on("change:_reply", () => line.receive(model.get("_reply")));
    },
    render({ model, el }) {
      const root = document.createElement("div");
      root.className = "gk";
      root.dataset.widget = model.get("_name");
      root.dataset.role = model.get("_role");
      root.addEventListener("keydown", keepKey);
      el.append(root);
      attach(root, line);
      line.receive(model.get("_reply"));
      return () => line.roots.delete(root);
    },
  };
}
