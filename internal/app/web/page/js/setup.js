// The changes to the start, the goal and the size. The solver does all the reading.

import { ask, Task } from "./api.js";
import { withProblem } from "./problem.js";
import { noWork, state, update } from "./state.js";
import { swapped, walk } from "./tiles.js";

/** The solver proves a scramble's length on boards of up to this many cells. */
const provenCells = 16;

const task = new Task();

const without = (object, ...names) => Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name)));
const chosenSize = () => state.unread.size ?? state.problem?.size ?? "";

/** A goal of the user's own fits only its size. */
function goalFor(size) {
  const { problem, unread, ownGoal, info } = state;
  if (!problem) return unread.goal ?? (size && size !== info.size ? "last" : info.goal);
  if (size === problem.size) return unread.goal ?? problem.goal;
  return (!ownGoal && unread.goal) || problem.goal_name || "last";
}

function accept(answer, cause) {
  const { problem: old, unread, spelling, ownGoal } = state;
  const resized = old && old.size !== answer.size;
  const lostGoal = resized && !old.goal_name && answer.goal_name;
  const changes = withProblem(answer);
  // Only a field that is being typed in keeps the user's spelling.
  const typed = { "typing board": "board", "typing goal": "goal" }[cause];
  update({
    ...changes,
    cause,
    unread: {},
    spelling: typed ? { [typed]: unread[typed] } : changes.problem.key === old?.key ? spelling : {},
    fault: null,
    ownGoal: ownGoal && !resized,
    remark: lostGoal ? { text: "Your own goal does not fit this size. The browser's Back button brings it back.", tone: "warn" } : null,
  });
}

/** Text stays in its field, marked. A choice in a menu that has failed is taken back. */
function fail({ field, message }) {
  const { problem, unread, ownGoal } = state;
  const texts = !problem ? unread : without(unread, ...(ownGoal ? [] : ["goal"]), ...("board" in unread ? [] : ["size"]));
  if (Object.keys(texts).length > 0 || !problem) update({ unread: texts, fault: { field, message }, remark: null });
  else update({ unread: {}, fault: null, remark: { text: message, tone: "bad" } });
}

/** Reads what has been entered. A start of another size is only offered while it may be half typed. */
async function read(cause, signal) {
  const { problem, unread } = state;
  const [size, board] = [chosenSize(), unread.board ?? problem?.board ?? ""];
  if (unread.goal?.trim() === "") return fail({ field: "goal", message: "Type the goal's tiles, or choose a goal from the menu." });
  try {
    accept(await ask("board", { size, board, goal: goalFor(size) }, signal), cause);
  } catch (error) {
    if (error.field === "goal" && "board" in unread) {
      // The start is good, so show it.
      const shown = await ask("board", { size, board, goal: problem?.size === size ? problem.goal : "last" }, signal);
      update({ ...withProblem(shown), cause, ownGoal: true, unread: { goal: unread.goal }, spelling: cause === "typing board" ? { board } : {} });
    }
    if (error.field !== "board" || !problem) throw error;
    const offer = await ask("board", { board, goal: goalFor("") }, signal);
    if (cause === "typing board") update({ fault: { field: "size", offer }, remark: null });
    else accept(offer, cause);
  }
}

function enter(entered, cause, changes = {}) {
  const kept = state.fault?.field === "size" ? without(state.unread, "size") : state.unread;
  update({ unread: { ...kept, ...entered }, ...changes });
  task.run((signal) => read(cause, signal), fail);
}

/** A text that came whole, as by pasting, may bring its own size. */
export const typeBoard = (board, isWhole) => enter({ board }, isWhole ? "edit" : "typing board");
export const typeGoal = (goal) => enter({ goal }, "typing goal", { ownGoal: true });

/** Takes a goal's name, or none for the user's own. */
export function chooseGoal(name) {
  if (name) enter({ goal: name }, state.fault?.offer ? "typing board" : "edit", { ownGoal: false, spelling: without(state.spelling, "goal") });
  else update({ ownGoal: true, side: "goal" });
}

/** Asks the solver about the problem again. */
export const refresh = () => Object.keys(state.unread).length === 0 && enter({}, "edit");

/** Swaps two cells of the "board" or the "goal" at once, so that the next swap need not wait for the solver. */
export function swap(side, a, b) {
  const { problem, unread, spelling } = state;
  const named = side === "goal" ? { goal_name: "" } : {};
  const changes = withProblem({ ...problem, ...named, [side]: swapped(problem[side], a, b), solvable: null, warnings: [] });
  update({ ...changes, cause: "edit", unread: without(unread, side, "size"), spelling: without(spelling, side), ownGoal: state.ownGoal || side === "goal" });
  enter({}, "edit");
}

async function scrambled(length, signal) {
  const size = chosenSize();
  const goal = goalFor(size);
  const random = await ask("scramble", { size, goal }, signal);
  if (!length) return random;
  if (random.board.length <= provenCells) return ask("scramble", { size, goal, length }, signal);
  const [width, height] = random.size.split("x").map(Number);
  return ask("board", { size: random.size, board: walk({ width, height }, random.goal, length), goal: random.goal }, signal);
}

/** Without a length, the board is drawn from all that are solvable. */
export function scramble(length, cause = "edit") {
  if (state.fault?.field === "size") update({ unread: without(state.unread, "size") });
  task.run(async (signal) => accept(await scrambled(length, signal), cause), fail);
}

export function resize(size, length) {
  // A text that could not be read may have been waiting for its size.
  if (state.unread.board?.trim()) return enter({ size }, "typing board");
  update({ unread: { ...state.unread, size } });
  // A small board may have no scramble of the chosen length.
  task.run(async (signal) => accept(await scrambled(length, signal).catch(() => scrambled(0, signal)), "edit"), fail);
}

/** Puts an address's problem in the place of all that is there, and then makes the changes that then returns. */
export function follow(address, ownGoal, then) {
  update({ ...noWork, problem: null, unread: address, spelling: {}, fault: null, remark: null, ownGoal });
  task.run(async (signal) => {
    await read("address", signal);
    update(then());
  }, fail);
}

/** Resolves once the problem is what the fields say, if it can be. To act on an offer accepts it. */
export async function settle() {
  await task.idle();
  if (state.problem?.solvable === null && !state.fault) refresh();
  await task.idle();
  if (state.fault?.offer) accept(state.fault.offer, "edit");
}
