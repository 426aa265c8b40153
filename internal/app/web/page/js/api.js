// Requests to the solver, wherever it runs.

import { send } from "./connection.js";
import { watch } from "./state.js";

/** Returns a route's result. A refusal is thrown, with the field at fault if it names one. */
export async function ask(route, body, signal, onProgress) {
  const answer = await send(route, body, signal, onProgress);
  signal?.throwIfAborted();
  // A result that has a status also has an id.
  if (answer.status && !answer.id) throw Object.assign(new Error(answer.message), { field: answer.field, remedy: answer.remedy });
  return answer;
}

/** Work of which only the newest matters: to start it again cancels what ran before. */
export class Task {
  #controller = null;
  #ended = Promise.resolve();

  /** work is given an AbortSignal, and onError the error of work that was not cancelled. */
  run(work, onError) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    this.#ended = work(signal).catch((error) => signal.aborted || onError(error));
  }

  cancel() {
    this.#controller?.abort();
  }

  /** Resolves once no work is running. */
  async idle() {
    for (let awaited; awaited !== this.#ended; ) await (awaited = this.#ended);
  }
}

/** Runs work while the first value that select lists is true, and anew when another changes. */
export function whileWanted(select, work, onError) {
  const task = new Task();
  watch(select, (wanted) => (wanted ? task.run(work, onError) : task.cancel()));
}
