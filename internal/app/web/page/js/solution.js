// The solution that Solve has found, and the board that its player has reached.

import { $ } from "./dom.js";
import { work } from "./problem.js";
import { derived, state } from "./state.js";
import { after, reversed } from "./tiles.js";
import { Transport } from "./transport.js";

export const solutionMoves = () => work("solve")?.answer?.moves ?? "";

export const player = new Transport($("player"), "solve", () => solutionMoves().length);

// A large board's solution is too long to replay from its start for each step.
let last = {};

export const position = derived(
  () => [state.problem?.board, solutionMoves(), player.step],
  (start, moves, step) => {
    if (step === 0) return start;
    if (last.start !== start || last.moves !== moves) last = { start, moves, step: 0, tiles: start };
    const between = step >= last.step ? moves.slice(last.step, step) : reversed(moves.slice(step, last.step));
    last = { start, moves, step, tiles: after(state.problem, last.tiles, between) };
    return last.tiles;
  },
);
