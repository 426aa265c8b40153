// The changes to the start, the goal, the size and the rules. The solver does all the reading.

import { ask, Task } from "./api.js";
import { withProblem } from "./problem.js";
import { isUsual } from "./rules.js";
import { noWork, state, update } from "./state.js";
import { swapped, walk, write } from "./tiles.js";

/** The solver proves a scramble's length under the usual rules, on boards of up to this many cells. */
const provenCells = 16;

const task = new Task();

const without = (object, ...names) => Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name)));
const chosenSize = () => state.unread.size ?? state.problem?.size ?? "";

export function chosenRules() {
  const { problem, unread } = state;
  return { ...problem?.rules, ...unread.rules, ...("costs" in unread && { cost: unread.costs }) };
}

const askUnderRules = (route, body, signal) => ask(route, { ...body, ...chosenRules() }, signal);

/** A goal of the user's own fits only its size. */
function goalFor(size) {
  const { problem, unread, ownGoal, info } = state;
  if (!problem) return unread.goal ?? (size && size !== info.size ? "last" : info.goal);
  if (size === problem.size) return unread.goal ?? (problem.goal_name || write(problem, problem.goal));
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
function fail({ field, message, remedy }) {
  const { problem, unread, ownGoal } = state;
  let texts = !problem ? unread : without(unread, ...(ownGoal ? [] : ["goal"]), ...("board" in unread ? [] : ["size"]));
  if (problem && Object.keys(texts).join() === "rules") texts = {};
  if (Object.keys(texts).length > 0 || !problem) update({ unread: texts, fault: { field, message, remedy }, remark: null });
  else update({ unread: {}, fault: null, remark: { text: message, tone: "bad" } });
}

/** Reads what has been entered. A start of another size is only offered while it may be half typed. */
async function read(cause, signal) {
  const { problem, unread } = state;
  const [size, board] = [chosenSize(), unread.board ?? (problem ? write(problem, problem.board) : "")];
  if (unread.goal?.trim() === "") return fail({ field: "goal", message: "Type the goal's tiles, or choose a goal from the menu." });
  if (unread.costs?.trim() === "") return fail({ field: "cost", message: "Type a cost for each tile, with commas between them." });
  const describe = (body) => askUnderRules("board", { board, ...body }, signal);
  try {
    accept(await describe({ size, goal: goalFor(size) }), cause);
  } catch (error) {
    if (error.field === "goal" && "board" in unread && "goal" in unread) {
      // The start is good, so show it.
      const shown = await describe({ size, goal: problem ? write(problem, problem.goal) : "last" }).catch(() => describe({ size, goal: "last" }));
      update({ ...withProblem(shown), cause, ownGoal: true, unread: { goal: unread.goal }, spelling: cause === "typing board" ? { board } : {} });
    }
    if (error.field !== "board" || !problem) throw error;
    const offer = await describe({ goal: goalFor("") });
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
export const typeCosts = (costs) => enter({ costs }, "typing costs");

/** Changes some of the rules. */
export function chooseRules(changes) {
  if ("cost" in changes) update({ unread: without(state.unread, "costs") });
  enter({ rules: { ...state.unread.rules, ...changes } }, state.fault?.offer ? "typing board" : "edit");
}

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
  const { problem } = state;
  // Alike tiles are dealt again.
  const body = { size, goal: goalFor(size), ...(size === problem?.size && chosenRules().alike && { board: write(problem, problem.board) }) };
  const random = await askUnderRules("scramble", body, signal);
  if (!length) return random;
  const made = withProblem(random).problem;
  if (made.board.length <= provenCells && isUsual(made)) return ask("scramble", { ...body, length }, signal);
  return askUnderRules("board", { ...body, size: made.size, board: write(made, walk(made, made.one_goal ?? made.goal, length)) }, signal);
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
