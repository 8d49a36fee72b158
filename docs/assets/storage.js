// A reader's work, kept in this browser. A key is a page's address, a space, and a name.

export const site = new URL("..", import.meta.url).href;
export const PAGE = `${location.href.slice(site.length).replace(/(index\.html)?([?#].*)?$/, "")} `;
const SITE = `goosekit ${new URL(site).pathname} `;

/** Fires "other" when another tab has changed the work, and "own" when this one has. */
export const changes = new EventTarget();
const announce = (who) => changes.dispatchEvent(new Event(who));

// What the browser would not take. It lasts as long as the page, and can still go into a file.
const unsaved = new Map();
export const allSaved = () => !unsaved.size && attempt(() => localStorage.length, null) !== null;

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise; // storage is blocked or full
  }
}

export const read = (key) => unsaved.get(key) ?? attempt(() => localStorage.getItem(SITE + key), null);

export function write(key, text) {
  if (attempt(() => localStorage.setItem(SITE + key, text), false) === false) unsaved.set(key, text);
  else unsaved.delete(key);
  announce("own");
}

export function remove(key) {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(SITE + key));
  announce("own");
}

export function keys(prefix = "") {
  const stored = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(SITE));
  const all = new Set([...stored.map((key) => key.slice(SITE.length)), ...unsaved.keys()]);
  return [...all].filter((key) => key.startsWith(prefix)).sort();
}

export const isSaved = (key) => !unsaved.has(key);

/** A short name for a text, which changes if the text does (FNV-1a). */
export function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16);
}

let lastStamp = 0;
/** A name that no other tab will use, and that sorts by time. */
export function stamp() {
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  return `${lastStamp}-${Math.random().toString(36).slice(2, 8)}`;
}

addEventListener("storage", ({ key }) => {
  if (key !== null && !key.startsWith(SITE)) return;
  unsaved.delete(key?.slice(SITE.length)); // the other tab's is newer
  announce("other");
});
// A page that has been asleep, or in the browser's history, has heard nothing.
addEventListener("pageshow", () => announce("other"));
document.addEventListener("visibilitychange", () => announce("other"));
