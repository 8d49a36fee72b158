// Python's memory just after it has started, kept on the device so that later visits skip the
// start. It is made here and never downloaded. Where it cannot be kept, Python starts as usual.

const ROOT = new URL("..", import.meta.url).href;
const CALM = 2000; // milliseconds, so that storing it does not hold up the first answers
const NAME = `goosekit python ${ROOT}`;
// What Python sets up depends on what the browser can do, so an update of either begins again.
const keyOf = (version) => `${ROOT}?${version} ${navigator.userAgent}`;
const store = () => caches.open(NAME);

/** The bytes; or null if there are none for this version; or undefined if none could be kept. */
export async function recall(version) {
  try {
    const found = await (await store()).match(keyOf(version));
    return found ? new Uint8Array(await found.arrayBuffer()) : null;
  } catch {
    return undefined;
  }
}

export async function remember(version, pyodide) {
  try {
    const bytes = pyodide.makeMemorySnapshot();
    await new Promise((done) => setTimeout(done, CALM));
    await caches.delete(NAME); // with any other version's
    await (await store()).put(keyOf(version), new Response(bytes));
  } catch {} // the device is full
}
