// The Play panel: moves by hand, judged by the solver.

import { post, Task } from "./api.js";
import { arrows } from "./board.js";
import { $, say } from "./dom.js";
import { count, plural } from "./format.js";
import { direct, redraw, showStart } from "./stage.js";
import { canSearch, onProblemChange, problem, request, tab } from "./state.js";
import { after, movesTo, neighbour, opposite, same } from "./tiles.js";

/** Seconds in which to prove the number of moves left. */
const patience = 3;

const directions = { U: "up", D: "down", L: "left", R: "right" };

let tiles, made;
let optimum; // of the start, once it is proven
let advice; // {left, proven, moves} for tiles, once it is known
let wantsHint;

const task = new Task((message) => say($("play-message"), message, "bad"));

/** Proves the best moves if that is quick, and otherwise takes the first of a good solution. */
async function advise(board, signal) {
  if (problem.get().partitions.length > 0) {
    const exact = await post("hint", request({ timeout: patience }, board), signal);
    if (exact.optimal) return { left: exact.length, proven: true, moves: exact.best_moves ?? [] };
  }
  const quick = await post("solve", request({ algorithm: "quick", timeout: 0.5 }, board), signal);
  return { left: quick.length, proven: quick.optimal, moves: [...quick.moves.slice(0, 1)] };
}

const tileOf = (move) => tiles[neighbour(problem.get(), tiles.indexOf(0), move)];
const hints = () => (wantsHint && advice ? advice.moves : []);

function message() {
  if (!canSearch()) return ["Set up a solvable board to play for the goal.", "warn"];
  if (same(tiles, problem.get().goal)) {
    if (made.length === 0) return ["This board is the goal. Scramble it to play."];
    const verdict = optimum === undefined ? "" : made.length === optimum ? " No solution is shorter." : ` It can be done in ${optimum}.`;
    return [`Solved in ${plural(made.length, "move")}.${verdict}`, "good"];
  }
  if (!wantsHint) return [];
  if (!advice) return ["Thinking…"];
  const moves = advice.moves.map((move) => `${tileOf(move)} ${directions[opposite[move]]}`).join(", or ");
  return advice.proven ? [`Slide ${moves}.`, "good"] : [`Try ${moves}. It begins the shortest solution found, which is not proven optimal.`, "warn"];
}

function show() {
  $("play-made").textContent = count(made.length);
  $("play-left").textContent = advice ? (advice.proven ? "" : "≤ ") + count(advice.left) : task.running ? "…" : "–";
  $("play-lost").textContent = advice?.proven && optimum !== undefined ? count(made.length + advice.left - optimum) : task.running ? "…" : "–";
  $("hint").disabled = !canSearch();
  say($("play-message"), ...message());
  redraw();
}

function judge() {
  if (tab.get() === "play" && canSearch() && !advice) {
    task.run(async (signal) => {
      advice = await advise(tiles, signal);
      if (advice.proven && made.length === 0) optimum = advice.left;
      if (advice.proven && optimum === undefined) optimum = await proveStart(signal);
      task.cancel();
      show();
    });
  } else task.cancel();
  show();
}

/** Serves a player whose first move came before the start was judged. */
async function proveStart(signal) {
  show();
  const start = await post("solve", request({ timeout: patience }), signal);
  return start.optimal ? start.length : undefined;
}

function moveTo(board, moves) {
  [tiles, made, advice, wantsHint] = [board, moves, null, false];
  judge();
}

function slide(moves) {
  if (moves) moveTo(after(problem.get(), tiles, moves), made + moves);
}

function undo() {
  if (made) moveTo(after(problem.get(), tiles, opposite[made.at(-1)]), made.slice(0, -1));
}

function hint() {
  wantsHint = true;
  showStart();
  if (task.running) show();
  else judge();
}

function press(key) {
  // An arrow pushes a tile, so the blank goes the other way.
  const move = opposite[arrows[key]];
  const action = { h: hint, z: undo, backspace: undo }[key.toLowerCase()];
  if (action) action();
  else if (move && neighbour(problem.get(), tiles.indexOf(0), move) >= 0) slide(move);
  return Boolean(action || move);
}

export function initPlay() {
  const restart = () => moveTo(problem.get().board, "");
  onProblemChange(() => {
    optimum = undefined;
    restart();
  });
  tab.watch(() => tiles && judge());
  direct("play", () => ({
    tiles,
    hinted: hints().map(tileOf),
    onSlide: (cell) => slide(movesTo(problem.get(), tiles, cell)),
    onKey: press,
    caption: "Tap a tile in line with the gap to slide it.",
    keys: "Arrow keys push a tile, H hints and Z undoes.",
  }));
  for (const [id, action] of Object.entries({ hint, undo, restart })) {
    $(id).addEventListener("click", () => {
      if (!tiles) return;
      action();
      $("board").focus();
    });
  }
}
