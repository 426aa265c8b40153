// What the panels share.

import { write } from "./tiles.js";

/** A value whose changes can be watched. */
class Value {
  #value;
  #watchers = [];

  constructor(value) {
    this.#value = value;
  }

  get() {
    return this.#value;
  }

  set(value) {
    if (value === this.#value) return;
    this.#value = value;
    for (const watcher of this.#watchers) watcher(value);
  }

  watch(watcher) {
    this.#watchers.push(watcher);
  }
}

/** The last good answer of /api/board, with its width and height. */
export const problem = new Value(null);
/** Whether the fields hold something that could not be read, so that problem is out of date. */
export const stale = new Value(false);
/** The name of the open tab. */
export const tab = new Value("");
/** The chosen one of the problem's partitions. */
export const partition = new Value("");
/** The board that the solution's player has reached; the start if there is no solution. */
export const position = new Value(null);

export const canSearch = () => Boolean(problem.get()?.solvable) && !stale.get();

/** Calls back when the answers for the problem no longer hold. */
export function onProblemChange(callback) {
  problem.watch(callback);
  stale.watch(() => problem.get() && callback());
}

/** The body of a request about a board of the problem, by default its start. */
export function request(more = {}, tiles = problem.get().board) {
  const p = problem.get();
  return { size: p.size, board: write(p, tiles), goal: write(p, p.goal), partition: partition.get(), ...more };
}
