// The page's line to Python, which runs in a worker.

import { stored } from "./offline.js";

const unanswered = new Map();
let asked = 0;
let worker;

function failure(reason, inPython) {
  const what = inPython
    ? "This widget has stopped. Your earlier work is kept: reload the page."
    : "Python could not load. Your work is kept: check the connection and reload the page.";
  return Object.assign(new Error(`${what} (${reason})`), { inPython });
}

async function start() {
  await stored;
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onerror = (error) => {
    for (const { reject } of unanswered.values()) reject(failure(error.message ?? "its script did not arrive"));
  };
  started.onmessage = ({ data: { number, reply, error, inPython } }) => {
    const { resolve, reject } = unanswered.get(number);
    unanswered.delete(number);
    if (error) reject(failure(error, inPython));
    else resolve(reply);
  };
  return started;
}

export async function askPython(event) {
  const python = await (worker ??= start());
  return new Promise((resolve, reject) => {
    unanswered.set(++asked, { resolve, reject });
    python.postMessage({ number: asked, event });
  });
}
