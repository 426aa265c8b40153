// The Play panel: moves by hand, judged by the solver. Besides its turns, state.game may have:
//   advice     {left, proven, moves, stage} for the board reached; each of moves counts as one
//   optimum    the start's least cost, or null if that could not be proven
//   plan       the tiles of each stage, if the hints follow stages; left is then that of the stage
//   review     the stages of a finished game, each beside the best
//   abandoned  the turns that Restart took back, until the next move
//   wantsHint, failure

import { ask, whileWanted } from "./api.js";
import { arrows } from "./board.js";
import { chips } from "./colours.js";
import { $, html, reveal, say, tableRow } from "./dom.js";
import { count } from "./format.js";
import { byStages, canSearch, hasTables, request } from "./problem.js";
import { amount, costIn, costOf, countsSlides, steps, unitTitle } from "./rules.js";
import { settle } from "./setup.js";
import { setScene } from "./stage.js";
import { staged } from "./stages.js";
import { derived, drawn, state, update, watch } from "./state.js";
import { after, canMove, movesTo, opposite, reaches } from "./tiles.js";

/** Seconds in which to prove the number of moves left, to find a way on a board without tables, and to review a game. */
const timeLimits = { proof: 3, large: 0.5, review: 30 };

const directions = { U: "up", D: "down", L: "left", R: "right" };

const note = (changes) => update({ game: { ...state.game, ...changes } });
const made = () => state.game.turns.join("");
const tiles = derived(() => [state.problem.board, made()], (start, moves) => after(state.problem, start, moves));
const spent = derived(() => [state.problem, made()], costOf);
const cellOf = (moves) => after(state.problem, tiles(), moves).indexOf(0);
/** Sums of fractions are not exact here. */
const excess = (cost, least) => (cost - least > 1e-9 ? cost - least : 0);
const hints = () => (state.game.wantsHint && state.game.advice?.moves) || [];

const isSolved = () => reaches(tiles(), state.problem.goal);

/** Proves the best moves if that is quick, and otherwise takes the first of a good solution. */
async function advise(signal) {
  const answer = await ask("hint", request({ timeout: hasTables() ? timeLimits.proof : timeLimits.large, fallback: true, ...byStages() }, tiles()), signal);
  const { moves, best_moves, optimal, stage, plan, message } = answer;
  if (moves === undefined) throw new Error(`There is no hint: ${message}.`);
  // best_moves has only the way that a slide goes, and not how far.
  const best = best_moves && !countsSlides(state.problem) ? best_moves : steps(state.problem, moves).slice(0, 1);
  const advice = { left: costIn(answer), proven: optimal, moves: best, stage };
  note({ advice, plan, ...(optimal && !made() && !plan && { optimum: advice.left }) });
}

const isJudging = () => state.tab === "play" && canSearch() && !state.game.failure;
const lacksAdvice = () => isJudging() && !state.game.advice;
const lacksOptimum = () => isJudging() && !state.entry.stages && Boolean(state.game.advice?.proven) && state.game.optimum === undefined;
const lacksReview = () => isJudging() && Boolean(state.entry.stages && made()) && isSolved() && !state.game.review;
const fail = ({ message }) => note({ failure: message });

// What was said of other stages, or by a server that had stopped, is asked again.
watch(() => [state.entry.stages, state.returns], () => note({ advice: undefined, plan: undefined, review: undefined, failure: undefined }));

whileWanted(() => [lacksAdvice(), state.problem?.key, state.game.turns, state.entry.stages], advise, fail);

// This serves a player whose first move came before the start was judged.
whileWanted(
  () => [lacksOptimum(), state.problem?.key],
  async (signal) => {
    const start = await ask("solve", request({ timeout: timeLimits.proof }), signal);
    note({ optimum: start.optimal ? costIn(start) : null });
  },
  fail,
);

whileWanted(
  () => [lacksReview(), state.problem?.key, state.game.turns, state.entry.stages],
  async (signal) => {
    const { stages } = await ask("check", request({ moves: made(), notation: "blank", timeout: timeLimits.review, ...byStages() }), signal);
    note({ review: stages });
  },
  fail,
);

function verdict({ optimum, review }) {
  if (state.entry.stages) return review ? "The table below has each stage beside the best." : lacksReview() ? "Finding the best for each stage…" : "";
  if (!Number.isFinite(optimum)) return "";
  return excess(spent(), optimum) ? `The best is ${count(optimum)}.` : `No solution is ${state.problem.rules.cost ? "cheaper" : "shorter"}.`;
}

function message(game) {
  const { advice, abandoned, wantsHint, failure } = game;
  if (!canSearch()) return ["Set up a solvable board to play for the goal.", "warn"];
  if (isSolved() && !made()) return ["This board is the goal. Scramble it to play."];
  if (isSolved()) return [`Solved ${state.problem.rules.cost ? "at" : "in"} ${amount(state.problem, spent())}. ${verdict(game)}`, "good"];
  if (failure) return [failure, "bad"];
  if (!wantsHint) return [abandoned ? "Undo brings back the game that you left." : "Tap a tile in line with the gap to slide it."];
  if (!advice) return ["Thinking…"];
  const name = (move) => (state.picture && !state.numbers ? "the marked tile" : tiles()[cellOf(move)]);
  const moves = advice.moves.map((move) => `${name(move)} ${directions[opposite[move[0]]]}`).join(", or ");
  return advice.proven ? [`Slide ${moves}.`, "good"] : [`Try ${moves}. It begins the best solution found, which is not proven optimal.`, "warn"];
}

function counters({ advice, optimum, plan }) {
  const [unit, unknown] = [unitTitle(state.problem), lacksAdvice() || lacksOptimum() ? "…" : "–"];
  const left = advice ? (advice.proven ? "" : "≤ ") + count(advice.left) : unknown;
  const lost = advice?.proven && Number.isFinite(optimum) ? count(excess(spent() + advice.left, optimum)) : unknown;
  const rest = state.entry.stages
    ? { left: ["Left in stage", left], lost: ["Stage", advice?.stage ? `${advice.stage} / ${plan.length}` : unknown] }
    : { left: [`${unit} left`, left], lost: [`${unit} lost`, lost] };
  return { made: [`${unit} so far`, count(spent())], ...rest };
}

function draw(game) {
  for (const [name, [title, value]] of Object.entries(state.problem ? counters(game) : {})) {
    $(`play-${name}-title`).textContent = title;
    $(`play-${name}`).textContent = value;
  }
  $("hint").disabled = !canSearch();
  say($("play-message"), ...message(game));
}

function drawReview(review = []) {
  const rows = review.map(({ tiles, cost, optimal_cost: best }, index) =>
    tableRow(`Stage ${index + 1}`, chips(tiles, index), count(cost), best === undefined ? "–" : html("span", { class: excess(cost, best) ? "" : "proven" }, count(best))),
  );
  $("review").hidden = rows.length === 0;
  $("review").tBodies[0].replaceChildren(...rows);
}

/** The stages whose tiles are home, with all before them. */
function finishedStages(plan) {
  const isHome = (stage) => state.problem.goal.every((wanted, cell) => !stage.includes(wanted) || tiles()[cell] === wanted);
  return [...plan.map(isHome), false].indexOf(false);
}

const moveTo = (turns, abandoned) => update({ game: { turns, abandoned, optimum: state.game.optimum, plan: state.game.plan }, side: "board", locking: false });
const slide = (moves) => moves && moveTo([...state.game.turns, moves]);
const undo = () => (made() || state.game.abandoned) && moveTo(state.game.abandoned ?? state.game.turns.slice(0, -1));
const restart = () => made() && moveTo([], state.game.turns);

async function hint() {
  // A board that is still being read would begin a new game, and lose the wish.
  await settle();
  note({ wantsHint: true, failure: undefined });
  update({ side: "board", locking: false });
}

function press(key) {
  // An arrow pushes a tile, so the blank goes the other way.
  const move = opposite[arrows[key]];
  const action = { h: hint, z: undo, backspace: undo }[key.toLowerCase()];
  if (action) action();
  else if (move && canMove(state.problem, tiles(), move)) slide(move);
  return Boolean(action || move);
}

/** Brings the board and its buttons into view together, and gives the board the keys. */
export async function turnToGame() {
  await drawn();
  $("board").focus({ preventScroll: true });
  reveal($("board").parentElement, $("play-message"));
}

watch(() => [state.game, state.problem, state.fault, state.tab, state.picture, state.numbers], draw);
watch(() => [state.game.review], drawReview);
setScene("play", () => ({
  tiles: tiles(),
  hinted: hints().map(cellOf),
  onSlide: (cell) => slide(movesTo(state.problem, tiles(), cell)),
  onKey: press,
  ...(state.game.plan && staged(state.game.plan, finishedStages(state.game.plan))),
  hasCounters: canSearch(),
  keys: "Arrow keys push a tile, H hints and Z undoes.",
}));
for (const [id, action] of Object.entries({ hint, undo, restart })) {
  $(id).addEventListener("click", () => {
    action();
    $("board").focus({ preventScroll: true });
  });
}
