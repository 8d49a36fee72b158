// The page's side of offline storage: starts the service worker, and runs the "store" button.

import { site } from "./storage.js";

let touched = false;
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (touched = true));

/** Settles once downloads go through the worker, or once it is plain that they will not. */
export const stored = Promise.race([register(), new Promise((done) => setTimeout(done, 2500))]);

async function register() {
  try {
    const workers = navigator.serviceWorker;
    const registration = await workers.register(`${site}service-worker.js`);
    if (!workers.controller && !registration.active) {
      await new Promise((done) => workers.addEventListener("controllerchange", done, { once: true }));
    }
    watchForUpdates(registration);
    keepThisPage(registration.active);
    return registration.active;
  } catch {
    return undefined; // plain http, a private window, or storage that is blocked
  }
}

/** On a first visit, this page and its parts arrived before the worker did. */
function keepThisPage(worker) {
  worker.postMessage({ visited: [location.href] });
  const report = (list) => worker.postMessage({ visited: list.getEntries().map(({ name }) => name) });
  new PerformanceObserver(report).observe({ type: "resource", buffered: true });
}

/** A new version takes over at once, unless the reader has begun work; then it waits its turn. */
function watchForUpdates(registration) {
  const offer = () => {
    const failed = document.querySelector('.live[data-state="failed"]');
    if (!touched || failed) registration.waiting?.postMessage({ takeOver: true });
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    const unfinished = document.querySelector('.live:not([data-state="ready"])');
    if (!touched || unfinished) location.reload();
  });
}

async function offerToStore(panel) {
  const [button, bar, words] = ["button", "progress", "[role=status]"].map((s) => panel.querySelector(s));
  const worker = await register();
  if (!worker) {
    words.textContent = isSecureContext
      ? "This browser is not letting the site store itself. Everything still works while you are connected."
      : "Offline storage needs an https address, or localhost. Everything still works while you are connected.";
    return;
  }
  function ask(whole) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: { share, complete, error } }) => {
      bar.hidden = share === undefined;
      if (share !== undefined) return (bar.value = share);
      button.ariaDisabled = null;
      if (complete) words.textContent = "The whole course is stored on this device.";
      else if (error === "QuotaExceededError") words.textContent = "This device is too full to store the course.";
      else if (error) words.textContent = "The download stopped. Press the button to go on from where it was.";
      else words.textContent = "Only the pages that you have visited are stored.";
    };
    (navigator.serviceWorker.controller ?? worker).postMessage({ whole }, [port2]);
  }
  button.addEventListener("click", () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    words.textContent = "Storing…";
    navigator.storage?.persist?.();
    ask(true);
  });
  ask(false);
}

const panel = document.querySelector(".store");
if (panel) offerToStore(panel);
