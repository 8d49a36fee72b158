// What the browser does by itself.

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
export const LOCAL = {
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
