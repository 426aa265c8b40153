// The solution that Solve has found, and the board that its player has reached.

import { $ } from "./dom.js";
import { work } from "./problem.js";
import { steps } from "./rules.js";
import { derived, state } from "./state.js";
import { after, reversed } from "./tiles.js";
import { Transport } from "./transport.js";

export const solutionMoves = () => work("solve")?.answer?.moves ?? "";

/** For each step of the player, the single moves made. A step is what the rules count as one. */
const stops = derived(
  () => [solutionMoves()],
  (moves) => {
    let end = 0;
    return [0, ...(moves ? steps(state.problem, moves) : []).map((step) => (end += step.length))];
  },
);

export const player = new Transport($("player"), "solve", () => stops().length - 1);
export const movesMade = () => stops()[player.step];
export const seekMove = (made) => player.seek(stops().findIndex((stop) => stop >= made));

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
