// The rules of a problem: {metric, cost, alike, lock}, each absent where it is the usual one. Open cells are in its goal.

import { count, plural } from "./format.js";
import { after, open } from "./tiles.js";

/** What a solution may be judged by. Slides have no costs, so one menu serves both. */
export const measures = [
  { name: "moves", title: "Single moves", rules: {} },
  { name: "slides", title: "Slides along a line", rules: { metric: "mtm" } },
  { name: "heavy", title: "Cost: the tile's number", rules: { cost: "heavy" } },
  { name: "inverse", title: "Cost: 1 / the number", rules: { cost: "inverse" } },
];

/** The rules among the parts of an entry, as a request takes them. */
export const rulesIn = ({ metric, cost, alike, lock }) => ({ metric, cost, alike, lock: lock?.trim() || undefined });

/** The name of the rules' measure, which is "" for a list of costs. */
export function measureOf({ metric, cost }) {
  if (cost === undefined) return metric === "mtm" ? "slides" : "moves";
  return measures.find(({ rules }) => rules.cost === cost)?.name ?? "";
}

export const countsSlides = ({ rules }) => rules.metric === "mtm";
export const countsMoves = ({ rules }) => !rules.metric && !rules.cost;
export const isUsual = (problem) => countsMoves(problem) && !problem.rules.alike && !problem.rules.lock && !problem.goal.includes(open);

/** The heading of a column of what the rules count. */
export const unitTitle = (problem) => (problem.rules.cost ? "Cost" : countsSlides(problem) ? "Slides" : "Moves");

/** An amount of what the rules count, such as "9 slides" or "a cost of 2.5". */
export const amount = (problem, n) => (problem.rules.cost ? `a cost of ${count(n)}` : plural(n, countsSlides(problem) ? "slide" : "move"));

/** Splits moves into those that count as one. */
export const steps = (problem, moves) => moves.match(countsSlides(problem) ? /(.)\1*/g : /./g) ?? [];

/** What moves from the start cost. */
export function costOf(problem, moves) {
  if (!problem.rules.cost) return steps(problem, moves).length;
  let [tiles, sum] = [problem.board, 0];
  for (const move of moves) {
    const blank = tiles.indexOf(0);
    tiles = after(problem, tiles, move);
    sum += problem.tile_costs[tiles[blank]];
  }
  return sum;
}

/** What an answer's moves cost. */
export const costIn = (answer) => answer.cost ?? answer.length;
