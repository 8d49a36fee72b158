// A reader's work, kept in this browser. Each value is a saved widget, which carries its version.

import { site } from "./offline.js";

const SITE = `goosekit ${new URL(site).pathname} `;
const PAGE = `${SITE}${location.href.slice(site.length).replace(/(index\.html)?([?#].*)?$/, "")} `;

/** Storage that is blocked or full costs only the saving. */
function attempt(action) {
  try {
    return action();
  } catch {
    const note = document.querySelector(".saving span");
    if (note) note.textContent = "Your work cannot be saved: this browser's storage is blocked or full.";
    note?.classList.add("warning");
    return null;
  }
}

export const read = (name) => attempt(() => localStorage.getItem(PAGE + name));
let cleared = false; // a move that is still on its way must not bring the work back
export const write = (name, text) => cleared || attempt(() => localStorage.setItem(PAGE + name, text));

function forget(prefix, question) {
  if (!confirm(question)) return;
  cleared = true;
  attempt(() => {
    for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) localStorage.removeItem(key);
  });
  location.reload();
}

export function offerToStartAfresh() {
  const bar = document.createElement("p");
  bar.className = "saving";
  bar.innerHTML = `<span aria-live="polite">Your work is saved on this device.</span>
    <button type="button">Start afresh</button>`;
  bar.lastChild.onclick = () => forget(PAGE, "Clear your answers and games on this page?");
  document.querySelector("h1").after(bar);
}

document.querySelector(".forget")?.addEventListener("click", () =>
  forget(SITE, "Clear your answers, games and boards on every page?"),
);
