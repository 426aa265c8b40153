// The problem: a start, a goal and the rules. It is an answer of the route board, with width, height and a
// key that tells it from others. Its field solvable is null until the solver has seen it.

import { menu } from "./menus.js";
import { rulesIn } from "./rules.js";
import { noWork, state } from "./state.js";
import { open, write } from "./tiles.js";

export const goalTitles = new Map([["last", "Blank last"], ["first", "Blank first"], ["snail", "Snail"]]);
export const isNamed = (goal) => goalTitles.has(goal);

export function problemOf(description) {
  const [width, height] = description.size.split("x").map(Number);
  const { size, board, lock = [] } = description;
  const rules = rulesIn({ ...description.rules, lock: lock.join() });
  const goal = description.goal.map((tile) => (tile < 0 ? open : tile));
  return { ...description, width, height, goal, lock, rules, key: `${size} ${board} ${goal} ${JSON.stringify(rules)}` };
}

/** The changes to the state that put a problem in use. Work on the same one is kept. */
export function withProblem(problem) {
  const old = state.problem;
  return problem.key === old?.key ? { problem: { ...problem, board: old.board, goal: old.goal } } : { problem, ...noWork };
}

/** The problem whose "board" or "goal" is nearest to what the user has entered. */
export const shown = (side) => state.fault?.[side] ?? state.problem;

export const canSearch = () => state.problem?.solvable === true && !state.fault;

/** Whether no search will be possible, even once the solver has read all that was entered. */
export const isBlocked = () => (state.fault ? Boolean(state.fault.field) : state.problem?.solvable === false);

/** A piece of the work on the problem. It is out of sight while the fields say something else. */
export const work = (name) => (state.fault ? null : state[name]);

export const hasTables = () => !state.problem?.too_large;

/** A partition by the sizes of its patterns: "7-8+1..4/5,6" is "7-8 + 4-2 tiles". */
export function partitionTitle(partition) {
  const span = (item) => item.split("..").at(-1) - item.split("..")[0] + 1;
  const tiles = (pattern) => pattern.split(",").reduce((sum, item) => sum + span(item), 0);
  const sizes = (term) => (term.includes("-") ? term : term.split("/").map(tiles).join("-"));
  return `${partition.split("+").map(sizes).join(" + ")} tiles`;
}

export const partition = menu("partition", {
  options() {
    const { partitions = [], unbuilt = {} } = state.problem ?? {};
    return partitions.filter((name) => !(name in unbuilt)).map((name) => ({ name, title: partitionTitle(name) }));
  },
  // The same name on another board would be other tables.
  scope: () => `${state.problem?.size} ${state.problem?.goal.indexOf(0)}`,
});

/** The fields of a request that follows the chosen stages. Each stage has tables of its own. */
export const byStages = () => (state.entry.stages ? { stages: state.entry.stages, partition: undefined } : {});

/** The body of a request about a board of the problem, by default its start. */
export function request(more = {}, tiles = state.problem.board) {
  const p = state.problem;
  return { size: p.size, board: write(p, tiles), goal: write(p, p.goal), ...p.rules, partition: partition(), ...more };
}
