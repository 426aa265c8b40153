// The server's JSON routes.

export async function getInfo() {
  return (await fetch("api/info")).json();
}

/** The statuses of answers that hold no result. */
const refusals = ["invalid", "busy", "forbidden", "failed"];

async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const complete = (pending + chunk.value).split("\n");
    pending = complete.pop();
    for (const line of complete) yield JSON.parse(line);
  }
}

/** Returns the last line of a route's answer, and gives onProgress those before it. */
export async function post(route, body, signal, onProgress) {
  let response, last;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal });
    for await (const line of lines(response)) {
      signal.throwIfAborted();
      if (line.status === "searching") onProgress(line);
      else last = line;
    }
  } catch (error) {
    if (!(error instanceof TypeError)) throw error; // fetch's way of saying that the network failed
  }
  signal.throwIfAborted();
  if (!last) throw new Error("The server does not answer. Is solve serve still running?");
  if (!response.ok || refusals.includes(last.status)) throw new Error(last.message);
  return last;
}

/** Work of which only the newest matters: to start it again cancels what ran before. */
export class Task {
  #controller = null;

  /** onError is told why work failed, and onChange whether any is running. */
  constructor(onError, onChange = () => {}) {
    this.onError = onError;
    this.onChange = onChange;
  }

  get running() {
    return this.#controller !== null;
  }

  async run(work) {
    this.#controller?.abort();
    const { signal } = (this.#controller = new AbortController());
    this.onChange(true);
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.onError(error.message);
    }
    if (!signal.aborted) this.cancel();
  }

  cancel() {
    this.#controller?.abort();
    this.#controller = null;
    this.onChange(false);
  }
}
