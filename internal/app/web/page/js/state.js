// The page's one state. Events call update, and everything on the screen is drawn by a watch.

/** What belongs to one problem, and goes with it. A search is as searchbutton.js describes. */
export const noWork = {
  solve: null,
  compare: null,
  trace: null,
  /** How far each Transport has come, and the name of the one that is playing. */
  steps: {},
  playing: null,
  /** turns has the moves of each tap or key. The rest is what the solver has said; see play.js. */
  game: { turns: [] },
  explanation: null,
  /** The sum that the user has picked to colour the tiles by. */
  pickedSum: null,
};

/** It is replaced, never changed, so that a part that is the same object is still the same. */
export let state = {
  /** The answer of the route info. Nothing is drawn without it. */
  info: null,
  /**
   * What the user has entered, whether or not it fits together: the texts board, goal, size and stages, and the rules.
   * The goal may be a name. While a scramble is on its way, deal is {length, isForced}.
   */
  entry: { goal: "last" },
  /** Counts the changes to the entry that Back should undo one by one. */
  edit: 0,
  /** The text of the part of the entry that was typed last, as the user wrote it. */
  spelling: {},
  /** Whether the solver has yet to answer for the entry. */
  reading: true,
  /** What the entry means, as problem.js describes. With a fault it is the last that had a meaning. */
  problem: null,
  /** Why the entry has no meaning: {field, message, remedy}. Its board and goal, if any, are problems that show those parts. */
  fault: null,
  /** A word on the last edit, or on its failure: {text, tone}. */
  remark: null,
  tab: "solve",
  /** Which of the problem's "board" and "goal" is shown. */
  side: "board",
  /** Whether a tap on a tile locks or frees it. */
  locking: false,
  /** What the user has chosen in each menu. */
  menus: {},
  /** {url, ratio} of the picture on the tiles. */
  picture: null,
  numbers: true,
  /** For each set of tiles, the board on which they show the picture whole. */
  cuts: {},
  /** The request that builds larger tables, while it runs. */
  build: null,
  /** What the solver says apart from its answers: the {done, total, reasons} of a table's build, and a lasting notice. */
  building: null,
  notice: "",
  /** How often the solver has come back after a silence. What failed meanwhile is tried again. */
  returns: 0,
  ...noWork,
};

const watchers = [];
let isDue = false;

export function update(changes) {
  state = { ...state, ...changes };
  if (!isDue) queueMicrotask(notify);
  isDue = true;
}

function notify() {
  isDue = false;
  if (state.info) for (const watcher of watchers) watcher();
}

/** Resolves once the updates so far are on the screen. */
export const drawn = () => Promise.resolve();

/** Returns a function of the values that select lists. It computes again only when one of them has changed. */
export function derived(select, compute) {
  let seen, result;
  return () => {
    const values = select();
    if (!seen || values.some((value, i) => value !== seen[i])) [seen, result] = [values, compute(...values)];
    return result;
  };
}

/** Calls act with the values that select lists: at the start, and after each event that changes one. */
export function watch(select, act) {
  watchers.push(derived(select, act));
}
