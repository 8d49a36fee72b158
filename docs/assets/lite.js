// Runs first on JupyterLite's page. Left alone, JupyterLite would remove every service worker on
// this host and install its own. It is handed the site's worker instead, which does both jobs.

if (navigator.serviceWorker) {
  const workers = navigator.serviceWorker;
  const register = workers.register.bind(workers);
  const script = new URL("../service-worker.js", document.currentScript.src);

  ServiceWorkerRegistration.prototype.unregister = async () => false;
  workers.register = async () => {
    const registration = await register(script);
    if (!workers.controller && !registration.active) {
      await new Promise((done) => workers.addEventListener("controllerchange", done, { once: true }));
    }
    // A forced reload bypasses the worker. Python must then start without it.
    if (!workers.controller) throw new Error("Reload the page to let Python see your files.");
    return registration;
  };
}
