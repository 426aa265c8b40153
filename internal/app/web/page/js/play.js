// The Play panel: moves by hand, judged by the solver. Besides its turns, state.game may have:
//   advice     {left, proven, moves} for the board reached; each of moves counts as one
//   optimum    the start's least cost, or null if that could not be proven
//   abandoned  the turns that Restart took back, until the next move
//   wantsHint, failure

import { ask, whileWanted } from "./api.js";
import { arrows } from "./board.js";
import { $, reveal, say } from "./dom.js";
import { count } from "./format.js";
import { algorithms } from "./menus.js";
import { canSearch, hasTables, request } from "./problem.js";
import { amount, costIn, costOf, countsSlides, isUsual, steps, unitTitle } from "./rules.js";
import { direct } from "./stage.js";
import { derived, drawn, state, update, watch } from "./state.js";
import { after, movesTo, neighbour, opposite, reaches } from "./tiles.js";

/** Seconds in which to prove the number of moves left. */
const patience = 3;

const directions = { U: "up", D: "down", L: "left", R: "right" };

const note = (changes) => update({ game: { ...state.game, ...changes } });
const made = () => state.game.turns.join("");
const tiles = derived(() => [state.problem.board, made()], (start, moves) => after(state.problem, start, moves));
const spent = derived(() => [state.problem, made()], costOf);
const cellOf = (moves) => after(state.problem, tiles(), moves).indexOf(0);
/** Sums of fractions are not exact here. */
const excess = (cost, least) => (cost - least > 1e-9 ? cost - least : 0);
const hints = () => (state.game.wantsHint && state.game.advice?.moves) || [];

const firstStep = ({ moves }) => steps(state.problem, moves).slice(0, 1);

/** Proves the best moves if that is quick, and otherwise takes the first of a good solution. */
async function advise(signal) {
  if (hasTables()) {
    const exact = await ask("hint", request({ timeout: patience }, tiles()), signal);
    // best_moves has only the way that a slide goes, and not how far.
    if (exact.optimal) return { left: costIn(exact), proven: true, moves: countsSlides(state.problem) ? firstStep(exact) : (exact.best_moves ?? []) };
  }
  const anySize = { algorithm: algorithms().find(({ any_size }) => any_size).name, timeout: 0.5 };
  const search = isUsual(state.problem) ? anySize : { weight: 3, timeout: patience, fallback: true };
  const quick = await ask("solve", request(search, tiles()), signal);
  if (quick.moves === undefined) throw new Error(`There is no hint: ${quick.message}.`);
  return { left: costIn(quick), proven: quick.optimal, moves: firstStep(quick) };
}

const isJudging = () => state.tab === "play" && canSearch() && !state.game.failure;
const lacksAdvice = () => isJudging() && !state.game.advice;
const lacksOptimum = () => isJudging() && Boolean(state.game.advice?.proven) && state.game.optimum === undefined;
const fail = ({ message }) => note({ failure: message });

whileWanted(
  () => [lacksAdvice(), state.problem?.key, state.game.turns],
  async (signal) => {
    const advice = await advise(signal);
    note(advice.proven && !made() ? { advice, optimum: advice.left } : { advice });
  },
  fail,
);

// This serves a player whose first move came before the start was judged.
whileWanted(
  () => [lacksOptimum(), state.problem?.key],
  async (signal) => {
    const start = await ask("solve", request({ timeout: patience }), signal);
    note({ optimum: start.optimal ? costIn(start) : null });
  },
  fail,
);

function message({ advice, optimum, abandoned, wantsHint, failure }) {
  if (!canSearch()) return ["Set up a solvable board to play for the goal.", "warn"];
  if (reaches(tiles(), state.problem.goal)) {
    if (!made()) return ["This board is the goal. Scramble it to play."];
    const isPriced = Boolean(state.problem.rules.cost);
    const verdict = !Number.isFinite(optimum) ? "" : excess(spent(), optimum) ? ` The best is ${count(optimum)}.` : ` No solution is ${isPriced ? "cheaper" : "shorter"}.`;
    return [`Solved ${isPriced ? "at" : "in"} ${amount(state.problem, spent())}.${verdict}`, "good"];
  }
  if (failure) return [failure, "bad"];
  if (!wantsHint) return [abandoned ? "Undo brings back the game that you left." : "Tap a tile in line with the gap to slide it."];
  if (!advice) return ["Thinking…"];
  const name = (move) => (state.picture && !state.numbers ? "the marked tile" : tiles()[cellOf(move)]);
  const moves = advice.moves.map((move) => `${name(move)} ${directions[opposite[move[0]]]}`).join(", or ");
  return advice.proven ? [`Slide ${moves}.`, "good"] : [`Try ${moves}. It begins the best solution found, which is not proven optimal.`, "warn"];
}

function draw(game) {
  const { advice, optimum } = game;
  const unknown = lacksAdvice() || lacksOptimum() ? "…" : "–";
  const unit = state.problem ? unitTitle(state.problem) : "Moves";
  for (const [id, words] of Object.entries({ made: "so far", left: "left", lost: "lost" })) $(`play-${id}-title`).textContent = `${unit} ${words}`;
  $("play-made").textContent = count(state.problem ? spent() : 0);
  $("play-left").textContent = advice ? (advice.proven ? "" : "≤ ") + count(advice.left) : unknown;
  $("play-lost").textContent = advice?.proven && Number.isFinite(optimum) ? count(excess(spent() + advice.left, optimum)) : unknown;
  $("hint").disabled = !canSearch();
  say($("play-message"), ...message(game));
}

const moveTo = (turns, abandoned) => update({ game: { turns, abandoned, optimum: state.game.optimum }, side: "board" });
const slide = (moves) => moves && moveTo([...state.game.turns, moves]);
const undo = () => (made() || state.game.abandoned) && moveTo(state.game.abandoned ?? state.game.turns.slice(0, -1));
const restart = () => made() && moveTo([], state.game.turns);

function hint() {
  note({ wantsHint: true, failure: undefined });
  update({ side: "board" });
}

function press(key) {
  // An arrow pushes a tile, so the blank goes the other way.
  const move = opposite[arrows[key]];
  const action = { h: hint, z: undo, backspace: undo }[key.toLowerCase()];
  if (action) action();
  else if (move && neighbour(state.problem, tiles().indexOf(0), move) >= 0) slide(move);
  return Boolean(action || move);
}

/** Brings the board and its buttons into view together, and gives the board the keys. */
export async function turnToGame() {
  await drawn();
  $("board").focus({ preventScroll: true });
  reveal($("board").parentElement, $("play-message"));
}

watch(() => [state.game, state.problem, state.fault, state.tab, state.picture, state.numbers], draw);
watch(() => [state.returns], () => state.game.failure && note({ failure: undefined }));
direct("play", () => ({
  tiles: tiles(),
  hinted: hints().map(cellOf),
  onSlide: (cell) => slide(movesTo(state.problem, tiles(), cell)),
  onKey: press,
  hasCounters: canSearch(),
  keys: "Arrow keys push a tile, H hints and Z undoes.",
}));
for (const [id, action] of Object.entries({ hint, undo, restart })) {
  $(id).addEventListener("click", () => {
    action();
    $("board").focus({ preventScroll: true });
  });
}
