// Runs the solver's WebAssembly, and is its host: memory, storage and the way to the page.
// It takes {id, route, body} and {cancel}, and posts {id, line, isLast}, {changes} to the state, and {fatal}.

import { storage } from "./storage.js";
import "./wasm_exec.js";

const [page, mebibyte] = [2 ** 16, 2 ** 20];
const leastMemory = 64 * mebibyte;

/** In GiB. A browser that does not tell of its device's memory may be on a phone. */
const deviceMemory = navigator.deviceMemory ?? 2;

/** A quarter of the device's memory, or less if the browser will not give that much. */
function memoryBudget() {
  for (let bytes = Math.min(deviceMemory / 4, 2) * 1024 * mebibyte; bytes >= leastMemory; bytes /= 2) {
    try {
      new WebAssembly.Memory({ initial: bytes / page });
      return bytes;
    } catch {
      // Try half.
    }
  }
  throw new Error(`it needs ${leastMemory / mebibyte} MB of memory, which this browser does not give. Closing other tabs may help`);
}

/** The file is compressed, as a plain host would not do that. Some hosts have the browser undo it. */
async function download() {
  const response = await fetch("../solver.wasm.gz");
  if (!response.ok) throw new Error(`solver.wasm.gz gives the status ${response.status}`);
  const bytes = await response.arrayBuffer();
  const isGzip = new Uint8Array(bytes)[0] === 0x1f;
  return isGzip ? new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer() : bytes;
}

// A message to oneself waits its turn behind the page's and, unlike a timer, no longer.
const pauses = new MessageChannel();
const paused = [];
pauses.port1.onmessage = () => paused.shift()();

function pause() {
  pauses.port2.postMessage(null);
  return new Promise((resolve) => paused.push(resolve));
}

let reasons = []; // what the solver has said of the build that is running

globalThis.host = {
  tables: storage("tables"),
  pause,
  report(message, done, total) {
    if (message) reasons.push(message);
    else postMessage({ changes: { building: { done, total, reasons } } });
  },
  cannotKeep: (cause) => postMessage({ changes: { notice: `This browser cannot keep the tables, so each visit builds them again. (${cause})` } }),
};

/** Requests wait for the solver to call host.serve. */
const solver = new Promise((resolve) => (host.serve = resolve));
const ends = new Map(); // by id: what tells the solver that a request is over

onmessage = async ({ data: { id, route, body, cancel } }) => {
  if (cancel) return ends.get(cancel)?.();
  const ended = new Promise((resolve) => ends.set(id, resolve)).then(() => ends.delete(id));
  function send(line, isLast) {
    postMessage({ id, line: JSON.parse(line), isLast });
    if (!isLast) return;
    reasons = [];
    ends.get(id)?.();
  }
  (await solver)({ route, body, send, ended });
};

async function run() {
  const go = new Go();
  try {
    host.memory = memoryBudget();
    const { instance } = await WebAssembly.instantiate(await download(), go.importObject);
    await go.run(instance);
    return "The solver has stopped, most likely for want of memory. Try again with smaller tables, or a shorter limit.";
  } catch (error) {
    return `The solver cannot start: ${error.message}.`;
  }
}

run().then((fatal) => postMessage({ fatal }));
