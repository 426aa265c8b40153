// The changes to the entry, and its reading. The entry is the user's: a reading may tidy its spelling, but
// never drops or replaces a part that does not fit. The solver does all the reading.

import { ask, Task, unlessRefused } from "./api.js";
import { sizeTitle } from "./format.js";
import { isNamed, problemOf, withProblem } from "./problem.js";
import { isUsual, rulesIn } from "./rules.js";
import { noWork, state, update, watch } from "./state.js";
import { swapped, walk, write } from "./tiles.js";

/** The solver proves a scramble's length at once under the usual rules or between walls, on boards of up to this many cells. */
const provenCells = 16;

const task = new Task();

/** The size serves a start that does not show its own. */
async function describe({ board, size, goal, default_goal, ...entry }, signal) {
  const body = { board, goal, default_goal, ...rulesIn(entry) };
  try {
    return problemOf(await ask("board", { ...body, size }, signal));
  } catch (error) {
    if (error.field !== "board" || !size) throw error;
    return problemOf(await ask("board", body, signal));
  }
}

/** The goal that the start's text brings with it, if any: the one that it has under two defaults. */
async function goalWithin({ board, size, alike }, signal) {
  if (/^[\d ,/]*$/.test(board)) return;
  const [one, other] = await Promise.all(["last", "first"].map((name) => unlessRefused(describe({ board, size, alike, default_goal: name }, signal))));
  if (one && one.key === other?.key) return one.goal_name || write(one, one.goal);
}

/** Finds which of the start and the goal can still be shown. */
async function diagnose({ field, message, remedy }, { board, size, goal, alike }, signal) {
  if (field === "board" || field === "size") return { field, message, remedy };
  const start = (await unlessRefused(describe({ board, size, goal, alike }, signal))) ?? (await unlessRefused(describe({ board, size, alike }, signal)));
  const alone = field === "goal" && /\d/.test(goal) && (await unlessRefused(ask("scramble", { goal, alike }, signal).then(problemOf)));
  if (!start || !alone || alone.size === start.size) return { field, message, remedy, board: start, goal: field === "goal" ? undefined : start };
  const sizes = `The start is ${sizeTitle(start.size)}, but the goal is ${sizeTitle(alone.size)}.`;
  return { field, message: `${sizes} Change one of them, or scramble for a start that fits the goal.`, board: start, goal: alone };
}

/** The solver would take an empty field for the usual goal or costs. */
function refuseEmpty({ goal, cost }) {
  if (goal.trim() === "") throw { field: "goal", message: "Type the goal's tiles, or choose a goal from the menu." };
  if (cost?.trim() === "") throw { field: "cost", message: "Type a cost for each tile, with commas between them." };
}

async function scrambled({ size, goal, ...entry }, length, signal) {
  const rules = rulesIn(entry);
  // Alike tiles are dealt again.
  const body = { size, goal, ...rules, ...(rules.alike && size === state.problem?.size && { board: write(state.problem, state.problem.board) }) };
  const random = problemOf(await ask("scramble", body, signal));
  if (!length) return random;
  if (random.board.length <= provenCells && isUsual({ ...random, rules: { ...rules, lock: undefined } })) return problemOf(await ask("scramble", { ...body, length }, signal));
  return { ...random, board: walk(random, random.one_goal ?? random.goal, length) };
}

/** Makes a start. One that isForced must come, even if the length, the rules or the goal do not fit that size. */
async function deal(signal) {
  const { entry } = state;
  const { size, goal, alike, deal: { length, isForced } } = entry;
  const attempt = (parts, moves) => unlessRefused(scrambled(parts, moves, signal));
  try {
    const made = isForced
      ? ((await attempt(entry, length)) ?? (await attempt({ size, goal, alike }, 0)) ?? (await scrambled({ size }, 0, signal)))
      : await scrambled(entry, length, signal);
    update({ entry: { ...entry, board: write(made, made.board), size: made.size, deal: undefined }, cuts: {} });
  } catch (error) {
    if (!error.isRefusal || isForced) throw error;
    // The reading that follows names a field at fault.
    update({ entry: { ...entry, deal: undefined }, remark: error.field ? null : { text: error.message, tone: "bad" } });
  }
}

async function read(signal) {
  if (state.entry.deal) await deal(signal);
  const entry = { ...state.entry, goal: (await goalWithin(state.entry, signal)) ?? state.entry.goal };
  if (entry.goal !== state.entry.goal) update({ remark: { text: "The text has a goal of its own, which is now in use." } });
  try {
    refuseEmpty(entry);
    const problem = await describe(entry, signal);
    // Rules that the start's text has brought go into their own fields.
    const rules = { ...problem.rules, cost: entry.cost ?? problem.rules.cost, alike: entry.alike ?? problem.rules.alike };
    const tidy = { board: write(problem, problem.board), size: problem.size, goal: isNamed(entry.goal) ? entry.goal : write(problem, problem.goal) };
    update({ ...withProblem(problem), entry: { ...entry, ...rules, ...tidy }, fault: null, reading: false });
  } catch (error) {
    if (!error.field) throw error;
    const fault = await diagnose(error, entry, signal);
    update({ entry: { ...entry, size: fault.board?.size ?? entry.size }, fault, reading: false });
  }
}

const fail = ({ field, message, remedy }) => update({ fault: { field, message, remedy }, reading: false });

/** Asks the solver about the entry. */
export function refresh() {
  update({ reading: true });
  task.run(read, fail);
}

/** Changes parts of the entry as one edit, and with that other parts of the state. */
export function enter(parts, changes = {}) {
  const side = "board" in parts || parts.deal ? "board" : state.side;
  const deal = "board" in parts ? undefined : state.entry.deal;
  update({ entry: { ...state.entry, deal, ...parts }, edit: state.edit + 1, spelling: {}, remark: null, side, ...changes });
  refresh();
}

let typing = null; // the {part, edit, size} that further keys go on with

export const endTyping = () => (typing = null);

/** All the keys of one text are one edit. A start that is half typed may have another size, which must not outlast it. */
export function type(part, text) {
  if (typing?.part !== part || typing.edit !== state.edit) typing = { part, edit: state.edit + 1, size: state.entry.size };
  const changes = { edit: typing.edit, spelling: { [part]: text }, side: part === "goal" ? "goal" : "board" };
  enter({ [part]: text, ...(part === "board" && { size: typing.size }) }, changes);
}

/** Swaps two cells of the "board" or the "goal" at once, so that the next swap need not wait for the solver. */
export function swap(side, a, b) {
  const { problem, remark } = state;
  const tiles = swapped(problem[side], a, b);
  // A remark that went away would move the board.
  enter({ [side]: write(problem, tiles) }, { ...withProblem(problemOf({ ...problem, [side]: tiles, solvable: null })), remark });
}

/** Locks or frees a tile, at once like a swap. */
export function toggleLock(tile) {
  const { problem, remark } = state;
  const lock = problem.lock.includes(tile) ? problem.lock.filter((other) => other !== tile) : [...problem.lock, tile].sort((a, b) => a - b);
  enter({ lock: lock.join() }, { ...withProblem(problemOf({ ...problem, lock, solvable: null })), remark });
}

/** Without a length, the board is drawn from all that are solvable. */
export function scramble(length) {
  const { entry, fault, problem, info } = state;
  const size = fault?.field === "size" ? (problem ?? info).size : (fault?.goal ?? entry).size;
  enter({ size, deal: { length, isForced: Boolean(fault) } });
}

export function resize(size, length) {
  // A text that could not be read may have been waiting for its size.
  const isWaiting = ["board", "size"].includes(state.fault?.field) && state.entry.board?.trim();
  enter(isWaiting ? { size } : { size, deal: { length, isForced: true } });
}

/** Puts an address's entry in the place of all that is there, and then makes the changes that then returns. */
export function follow(entry, then) {
  update({ ...noWork, entry, edit: state.edit + 1, problem: null, spelling: {}, fault: null, remark: null, side: "board", reading: true });
  task.run(async (signal) => {
    await read(signal);
    update(then());
  }, fail);
}

/** A fault that names no field is the solver's, and may pass. */
const mayPass = () => Boolean(state.fault && !state.fault.field);

/** Resolves once the problem is what the fields say, if it can be. */
export async function settle() {
  await task.idle();
  if (mayPass()) refresh();
  await task.idle();
}

// A server that has come back may have other tables.
watch(() => [state.returns], (returns) => returns > 0 && refresh());
