// Menus that are drawn from the state. The algorithms and heuristics are those of the solver's catalog.

import { $ } from "./dom.js";
import { duration } from "./format.js";
import { state, update, watch } from "./state.js";

/**
 * Draws a menu, and returns a function that gives its value: the user's choice if that is on
 * offer, else the preferred one, else the first. options lists {name, title}.
 * A choice is remembered for each value of scope.
 */
export function menu(id, { options, preferred = () => "", disabled = () => false, scope = () => "" }) {
  const select = $(id);
  const slot = () => `${id} ${scope()}`;
  const value = () => {
    const names = options().map(({ name }) => name);
    return [state.menus[slot()], preferred()].find((name) => names.includes(name)) ?? names[0] ?? "";
  };
  select.addEventListener("change", () => update({ menus: { ...state.menus, [slot()]: select.value } }));
  watch(
    () => [JSON.stringify(options())],
    () => select.replaceChildren(...options().map(({ name, title }) => new Option(title, name))),
  );
  watch(
    () => [state],
    () => {
      if (select.value !== value()) select.value = value();
      select.disabled = disabled();
    },
  );
  return value;
}

export const algorithms = () => state.info.catalog.algorithms;
export const heuristics = () => state.info.catalog.heuristics;
export const entry = (entries, name) => entries.find((candidate) => candidate.name === name) ?? { title: name };

/** Whether a search is run by the tuned engine, unless it is traced. */
export const isTuned = ({ algorithm, heuristic }) => entry(algorithms(), algorithm).tuned_with === heuristic && Boolean(heuristic);

/** The options of a menu of times in seconds, cut to the solver's limit. */
export const times = (seconds) => [...new Set(seconds.map(timeName))].map((name) => ({ name, title: duration(Number(name)) }));
export const timeName = (seconds) => String(Math.min(seconds, state.info.timeout));

/** Draws a panel's menus of algorithms and heuristics. */
export function searchMenus(panel, { offers, preferredAlgorithm, preferredHeuristic }) {
  const name = menu(`${panel}-algorithm`, { options: () => algorithms().filter(offers), preferred: () => preferredAlgorithm });
  const algorithm = () => entry(algorithms(), name());
  const heuristic = menu(`${panel}-heuristic`, { options: heuristics, preferred: () => preferredHeuristic, disabled: () => !algorithm().informed });
  return {
    algorithm,
    fields: () => ({ algorithm: name(), heuristic: algorithm().informed ? heuristic() : undefined }),
    label: () => algorithm().title + (algorithm().informed ? ` · heuristic: ${entry(heuristics(), heuristic()).title}` : ""),
  };
}
