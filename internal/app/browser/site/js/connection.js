// The way to the solver: here a worker. It stands in for the file of this name that solve serve has.

import { storage } from "./storage.js";
import { update } from "./state.js";

const requests = new Map(); // by id: {resolve, reject, onProgress}
let worker = null;
let lastID = 0;

function forget(id) {
  requests.delete(id);
  if (requests.size === 0) update({ building: null });
}

/** The next request starts a new worker. */
function giveUp(message) {
  worker?.terminate();
  worker = null;
  for (const [id, { reject }] of requests) {
    forget(id);
    reject(new Error(message));
  }
}

function receive({ id, line, isLast, changes, fatal }) {
  if (fatal) return giveUp(fatal);
  // A build that was cancelled may still have had a word to say.
  if (changes) return requests.size > 0 && update(changes);
  const request = requests.get(id);
  if (!isLast) return request?.onProgress(line);
  forget(id);
  request?.resolve(line);
}

function start() {
  worker = new Worker("js/worker.js", { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = ({ message }) => giveUp(`The solver has failed: ${message ?? "its script did not load"}.`);
}

/** Has the site's files kept, for use offline. A browser allows that only over HTTPS, and not in every window. */
async function keepOffline() {
  try {
    const { installing, active } = await navigator.serviceWorker.register("offline.js");
    const notice = "The page is not kept for use offline yet: a file did not come, or was out of date. The next visit tries again.";
    if (!active) installing?.addEventListener("statechange", () => installing.state === "redundant" && !navigator.serviceWorker.controller && update({ notice }));
  } catch {
    update({ notice: "This browser cannot keep the page for use offline." });
  }
}

/** Deletes the stored tables, and with the worker those in memory. */
export async function forgetTables() {
  giveUp("The search was stopped, as its tables were deleted.");
  await storage("tables").clear();
}

/** Returns the last line of a route's answer, and gives onProgress those before it. Only info has no body. */
export async function send(route, body, signal, onProgress) {
  signal?.throwIfAborted();
  if (!worker) start();
  const id = ++lastID;
  const answer = await new Promise((resolve, reject) => {
    requests.set(id, { resolve, reject, onProgress });
    worker.postMessage({ id, route, body: JSON.stringify(body ?? {}) });
    signal?.addEventListener("abort", () => {
      if (!requests.has(id)) return;
      forget(id);
      worker.postMessage({ cancel: id });
      reject(signal.reason);
    });
  });
  // By now the largest file is in the browser's cache, and need not come twice.
  if (route === "info") keepOffline();
  return answer;
}
