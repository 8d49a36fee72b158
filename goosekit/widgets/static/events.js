// Sends what the user does to Python. No script here knows a rule or a probability.

import { LOCAL } from "./local.js";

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
      root.dataset.waiting = "";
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
