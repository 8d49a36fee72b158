// Keeps the site on the reader's device. FILES, written above this by the build, gives each
// file's hash and size, and so defines one version of the site. A copy is stored under its hash:
// versions cannot mix, and a file that has not changed is never downloaded twice.

const ROOT = registration.scope;
const WHOLE = `${ROOT}?whole`; // a marker: the reader has asked for everything
const store = () => caches.open(`goosekit ${ROOT}`);
const keyOf = (name) => new URL(`${name}?${FILES[name][0]}`, ROOT).href;

function nameOf(address) {
  const path = decodeURIComponent(address.split(/[?#]/)[0].slice(ROOT.length));
  const name = path === "" || path.endsWith("/") ? `${path}index.html` : path;
  return address.startsWith(ROOT) && Object.hasOwn(FILES, name) ? name : undefined;
}

/** The file from the server, and whether it is the one that this version needs. */
async function download(name) {
  let copy;
  for (const cache of ["default", "reload"]) {
    const response = await fetch(new URL(name.replace(/(^|\/)index\.html$/, "$1"), ROOT), { cache });
    const body = await response.arrayBuffer();
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    copy = new Response(body, { status: response.status, headers });
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body), 0, 8);
    const hash = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    if (hash === FILES[name][0]) return { copy, right: true };
  }
  return { copy, right: false };
}

async function missing(names) {
  const held = new Set((await (await store()).keys()).map(({ url }) => url));
  return names.filter((name) => !held.has(keyOf(name)));
}

/** Store files, four at a time. What arrives is kept, so a second try goes on from there. */
async function keep(names, report = () => {}) {
  const cache = await store();
  const queue = await missing(names);
  const size = (list) => list.reduce((sum, name) => sum + FILES[name][1], 0);
  let left = size(queue);
  const fetchSome = async () => {
    for (let name; (name = queue.pop()); ) {
      const { copy, right } = await download(name);
      if (!right) throw new Error(`${name} did not arrive whole`);
      await cache.put(keyOf(name), copy);
      report(1 - (left -= FILES[name][1]) / size(names));
    }
  };
  const failure = (await Promise.allSettled([1, 2, 3, 4].map(fetchSome))).find((end) => end.reason);
  if (failure) throw failure.reason;
}

// A new version takes over only once it holds everything that the old one did.
async function prepare() {
  const held = (await (await store()).keys()).map(({ url }) => url);
  const visited = held.map(nameOf).filter(Boolean);
  // Files whose names carry a version are found by pattern: the theme's, and the pages' Python.
  const like = (pattern) => Object.keys(FILES).filter((name) => pattern.test(name));
  const usedPython = visited.some((name) => name.startsWith("runtime/"));
  const python = usedPython ? like(/^runtime\/(core|goosekit|numpy)-/) : [];
  const wanted = held.length ? [...visited, ...like(/^assets\/(?!katex)/), ...python] : [];
  await keep(held.includes(WHOLE) ? Object.keys(FILES) : [...new Set(wanted)]);
}

async function takeOver() {
  const cache = await store();
  const current = new Set([WHOLE, ...Object.keys(FILES).map(keyOf)]);
  for (const key of await cache.keys()) if (!current.has(key.url)) await cache.delete(key);
  await clients.claim();
}

function notice(words, head = "") {
  const page = `<!doctype html><html lang="en"><meta charset="utf-8">${head}<title>goosekit</title>
    <meta name="viewport" content="width=device-width">
    <p style="font: 1.2em system-ui; margin: 3em 1em">${words} <a href="${ROOT}">Home</a>`;
  return new Response(page, { status: 503, headers: { "Content-Type": "text/html" } });
}

async function answer(request, name) {
  const cache = await store().catch(() => undefined);
  const stored = await cache?.match(keyOf(name));
  if (stored) return stored;
  const isPage = request.mode === "navigate";
  const found = await download(name).catch(() => undefined);
  if (!found) {
    return isPage ? notice("This page is not stored here, and there is no connection.") : Response.error();
  }
  if (found.right) {
    await cache?.put(keyOf(name), found.copy.clone()).catch(() => {}); // full: it is still served
    return found.copy;
  }
  await registration.update().catch(() => {});
  // With no newer version on the way, it is the host that alters files; let them through.
  if (!registration.installing && !registration.waiting) return found.copy;
  registration.waiting?.postMessage({ takeOver: true });
  const again = '<meta http-equiv="refresh" content="1">';
  return isPage ? notice("Fetching the new version of the site…", again) : Response.error();
}

async function obey({ data, ports: [port] }) {
  if (data.takeOver) return skipWaiting();
  if (data.visited) return keep([...new Set(data.visited.map(nameOf).filter(Boolean))]).catch(() => {});
  const everything = Object.keys(FILES);
  try {
    if (data.whole) {
      await keep(everything, (share) => port.postMessage({ share }));
      await (await store()).put(WHOLE, new Response());
    }
    port.postMessage({ complete: !(await missing(everything)).length });
  } catch (error) {
    port.postMessage({ error: error.name });
  }
}

addEventListener("install", (event) => event.waitUntil(prepare()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("message", (event) => event.waitUntil(obey(event)));
addEventListener("fetch", (event) => {
  const name = event.request.method === "GET" && nameOf(event.request.url);
  if (name) event.respondWith(answer(event.request, name));
});
