// The way to the solver: here the routes of solve serve. The static site has its own file of this name.

import { state, update } from "./state.js";

const silence = "The server does not answer. Is solve serve still running?";
/** Milliseconds between two tries of a server that does not answer. */
const retryInterval = 1000;

let retry;

async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const complete = (pending + chunk.value).split("\n");
    pending = complete.pop();
    for (const line of complete) yield JSON.parse(line);
  }
}

function askForInfo() {
  send("info").then((info) => info.catalog && update({ info }), () => {}); // send has noted a failure
}

function noteWhether(answers) {
  clearTimeout(retry);
  if (!answers) retry = setTimeout(askForInfo, retryInterval);
  if (answers === !state.notice) return;
  update(answers ? { notice: "", returns: state.returns + 1 } : { notice: `${silence} The page goes on once it is back.` });
}

/** The server's tables are its owner's. */
export const forgetTables = null;

/** Returns the last line of a route's answer, and gives onProgress those before it. Only info has no body. */
export async function send(route, body, signal, onProgress) {
  let last;
  try {
    const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    for await (const line of lines(await fetch(`api/${route}`, { ...post, signal }))) {
      signal?.throwIfAborted();
      if (line.status === "searching") onProgress(line);
      else last = line;
    }
  } catch (error) {
    // These are how a failed network, and a proxy's page of excuses, show themselves.
    if (!(error instanceof TypeError || error instanceof SyntaxError)) throw error;
  }
  noteWhether(Boolean(last));
  if (!last) throw new Error(silence);
  return last;
}
