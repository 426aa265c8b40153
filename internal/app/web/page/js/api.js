// Requests to the solver, wherever it runs.

import { send } from "./connection.js";
import { state, watch } from "./state.js";

/** Puts a message of the solver in the page's words, without its list of other algorithms. */
export function worded(message) {
  const titled = (phrase, kind, name) => {
    const known = state.info?.catalog[`${kind}s`].find((entry) => entry.name === name);
    return known ? `“${known.title}”` : phrase;
  };
  return message.replace(/; these do: .*| \(the metric mtm\)/g, "").replace(/the (algorithm|heuristic) ([\w-]+)/g, titled);
}

/** Returns a route's result. Any other answer is thrown. That of a bad request isRefusal, with the field at fault if it names one. */
export async function ask(route, body, signal, onProgress) {
  const answer = await send(route, body, signal, onProgress);
  signal?.throwIfAborted();
  // A result that has a status also has a board.
  if (!answer.status || answer.board) return answer;
  throw Object.assign(new Error(worded(answer.message)), { isRefusal: answer.status === "invalid", field: answer.field, remedy: answer.remedy });
}

/** Gives undefined in the place of a refusal. */
export const unlessRefused = (request) => request.catch((error) => (error.isRefusal ? undefined : Promise.reject(error)));

/** Work of which only the newest matters: to start it again cancels what ran before. */
export class Task {
  #controller = null;
  #ended = Promise.resolve();

  /** work is given an AbortSignal, and onError the error of work that was not cancelled. */
  run(work, onError) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#ended = work(signal).catch((error) => signal.aborted || onError(error));
  }

  cancel() {
    this.#controller?.abort();
  }

  /** Resolves once no work is running. */
  async idle() {
    const awaited = this.#ended;
    await awaited;
    if (awaited !== this.#ended) await this.idle();
  }
}

/** Runs work while the first value that select lists is true, and anew when another changes. */
export function whileWanted(select, work, onError) {
  const task = new Task();
  watch(select, (wanted) => (wanted ? task.run(work, onError) : task.cancel()));
}
