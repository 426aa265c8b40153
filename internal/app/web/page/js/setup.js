// The fields that set the start, the goal and the size. The server does all the reading.

import { readAddress, writeAddress } from "./address.js";
import { post, Task } from "./api.js";
import { $, say } from "./dom.js";
import { partition, problem, stale } from "./state.js";
import { same, walk, write } from "./tiles.js";

/** The server proves a scramble's length on boards of up to this many cells. */
const provenCells = 16;

const [startText, goalText, goalName] = [$("start-text"), $("goal-text"), $("goal-name")];
let typedIn = null; // the field being typed in, which must be left as it is

const task = new Task(
  (message) => {
    say($("input-message"), message, "bad");
    if (typedIn) [typedIn.ariaInvalid, $("setup").open] = [true, true];
    if (typedIn || !problem.get()) stale.set(true);
  },
  (running) => (document.querySelector(".setup").ariaBusy = running),
);

const chosenSize = () => `${$("width").value}x${$("height").value}`;
const chosenGoal = () => goalName.value || goalText.value;

function accept(answer) {
  const [width, height] = answer.size.split("x").map(Number);
  const p = { ...answer, width, height };
  [$("width").value, $("height").value] = [width, height];
  if (typedIn !== startText) startText.value = write(p, p.board);
  if (typedIn !== goalText) [goalText.value, goalName.value] = [write(p, p.goal), p.goal_name];
  $("goal-field").hidden = goalName.value !== "";
  startText.ariaInvalid = goalText.ariaInvalid = false;
  say($("input-message"), p.message, "bad");
  writeAddress(p);

  const old = problem.get();
  if (!p.partitions.includes(partition.get()) || old?.size !== p.size) partition.set(p.partitions[0] ?? "");
  if (old?.size !== p.size || !same(old.board, p.board) || !same(old.goal, p.goal)) problem.set(p);
  stale.set(false);
}

/** Sets the problem to the answer of ask. field is the one whose text it reads, if any. */
function change(ask, field = null) {
  typedIn = field;
  return task.run(async (signal) => accept(await ask(signal)));
}

/** Reads the start at the chosen size or, failing that, at the size that it shows. */
async function readStart(signal) {
  const board = startText.value;
  try {
    return await post("board", { board, goal: chosenGoal(), size: chosenSize() }, signal);
  } catch (error) {
    const own = await post("board", { board, goal: goalName.value || "last" }, signal);
    // At the same size, the fault lay in the goal.
    if (own.size === chosenSize()) throw error;
    return own;
  }
}

const hasBadStart = () => startText.ariaInvalid === "true" || !problem.get();

/** Keeps the start's tiles rather than its text, which may bring a goal of its own. */
function changeGoal(field) {
  if (hasBadStart()) return change(readStart, startText);
  const { size, board } = problem.get();
  return change((signal) => post("board", { size, board, goal: chosenGoal() }, signal), field);
}

/** A text that could not be read may have been waiting for its size. */
function changeSize() {
  if (hasBadStart() && startText.value.trim()) return change(readStart, startText);
  const goal = goalName.value || "last";
  // A small board may have no scramble of the chosen length.
  return change((signal) => scramble(goal, signal).catch(() => post("scramble", { size: chosenSize(), goal }, signal)));
}

async function scramble(goal, signal) {
  const size = chosenSize();
  const length = Number($("scramble-length").value) || undefined;
  const [width, height] = [$("width").valueAsNumber, $("height").valueAsNumber];
  if (!length || width * height <= provenCells) return post("scramble", { size, goal, length }, signal);
  const random = await post("scramble", { size, goal }, signal);
  return post("board", { size, board: walk({ width, height }, random.goal, length), goal: random.goal }, signal);
}

/** Replaces the tiles of the "board" or the "goal". */
export function arrange(side, tiles) {
  const { size, board, goal } = problem.get();
  change((signal) => post("board", { size, board, goal, [side]: tiles }, signal));
}

function followAddress() {
  const request = readAddress();
  if (!request) return null;
  startText.value = request.board;
  return change(async (signal) => {
    const answer = await post("board", request, signal);
    typedIn = null; // a good board is written out tidily
    return answer;
  }, startText);
}

export function initSetup(info) {
  [$("width").value, $("height").value] = info.size.split("x");
  const narrow = matchMedia("(max-width: 56rem)");
  $("setup").open = !narrow.matches;
  narrow.addEventListener("change", () => ($("setup").open = true));
  startText.addEventListener("input", () => change(readStart, startText));
  goalText.addEventListener("input", () => changeGoal(goalText));
  goalName.addEventListener("change", () => {
    if (goalName.value) return changeGoal();
    $("goal-field").hidden = false;
    goalText.focus();
  });
  for (const side of [$("width"), $("height")]) {
    side.addEventListener("change", () => side.reportValidity() && changeSize());
  }
  $("scramble").addEventListener("click", () => change((signal) => scramble(chosenGoal(), signal)));
  addEventListener("hashchange", followAddress);
  return followAddress() ?? change((signal) => scramble(info.goal, signal));
}
