// The menus that several panels have.

import { duration, title } from "./format.js";

export function offer(select, names, chosen) {
  select.replaceChildren(...names.map((name) => new Option(title(name), name, false, name === chosen)));
}

/** Offers the times that the server allows. */
export function offerTimes(select, info, times, chosen) {
  const allowed = new Set(times.map((seconds) => Math.min(seconds, info.timeout)));
  const selected = Math.min(chosen, info.timeout);
  select.replaceChildren(...[...allowed].map((seconds) => new Option(duration(seconds), seconds, false, seconds === selected)));
}

/** Keeps a menu of heuristics disabled while the algorithm takes none. */
export function linkHeuristic(algorithm, heuristic, info) {
  const update = () => (heuristic.disabled = !info.informed.includes(algorithm.value));
  algorithm.addEventListener("change", update);
  update();
}
