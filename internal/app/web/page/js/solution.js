// The solution that Solve has found, and the board that its player has reached.

import { $ } from "./dom.js";
import { work } from "./problem.js";
import { steps } from "./rules.js";
import { derived, state } from "./state.js";
import { after, reversed } from "./tiles.js";
import { Transport } from "./transport.js";

export const solutionMoves = () => work("solve")?.answer?.moves ?? "";

/** The single moves made at the start, and after each of some parts. */
function ends(parts) {
  let end = 0;
  return [0, ...parts.map((part) => (end += part.length))];
}

/** A step of the player is what the rules count as one. */
const stops = derived(() => [solutionMoves()], (moves) => ends(moves ? steps(state.problem, moves) : []));
const stepAt = (made) => stops().findIndex((stop) => stop >= made);

export const solutionStages = derived(() => [work("solve")?.answer], (answer) => (answer?.moves && answer.stages) || []);
export const stageStarts = derived(() => [solutionStages()], ends);

export const player = new Transport($("player"), "solve", () => stops().length - 1, derived(() => [stageStarts()], (starts) => starts.slice(1, -1).map(stepAt)));
export const movesMade = () => stops()[player.step];
export const seekMove = (made) => player.seek(stepAt(made));
export const finishedStages = () => stageStarts().filter((start) => start <= movesMade()).length - 1;

// A large board's solution is too long to replay from its start for each step.
let last = {};

export const position = derived(
  () => [state.problem?.board, solutionMoves(), movesMade()],
  (start, moves, made) => {
    if (made === 0) return start;
    if (last.start !== start || last.moves !== moves) last = { start, moves, made: 0, tiles: start };
    const between = made >= last.made ? moves.slice(last.made, made) : reversed(moves.slice(made, last.made));
    last = { start, moves, made, tiles: after(state.problem, last.tiles, between) };
    return last.tiles;
  },
);
