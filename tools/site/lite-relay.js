// Python in JupyterLite opens a file, or calls input(), by a request that blocks until it is
// answered. The answer is on the notebook's page, so the service worker carries it across.

const toNotebooks = new BroadcastChannel("/sw-api.v1");
const unanswered = new Map();

toNotebooks.onmessage = ({ data }) => {
  unanswered.get(data.requestId)?.(new Response(JSON.stringify(data.response)));
  unanswered.delete(data.requestId);
};

async function askTheNotebook(request, pathname) {
  const question = { ...(await request.json()), pathname, requestId: crypto.randomUUID() };
  return new Promise((answered) => {
    unanswered.set(question.requestId, answered);
    toNotebooks.postMessage(question);
  });
}

addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (pathname === "/api/service-worker-heartbeat") event.respondWith(new Response("ok"));
  else if (/\/lite\/api\/(drive|stdin)\b/.test(pathname)) {
    event.respondWith(askTheNotebook(event.request, pathname));
  }
});
