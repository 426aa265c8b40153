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
  /** The start and the goal in use, as problem.js describes. */
  problem: null,
  /** What last set the problem: "address", "typing board", "typing goal", "typing costs" or "edit". */
  cause: "address",
  /** The board, goal, size, rules and text of the costs that the user has entered, but that are not yet in the problem. */
  unread: {},
  /** The board and goal of the problem as the user wrote them. */
  spelling: {},
  /** Why unread cannot be used: {field, message, remedy, offer}. An offer is the problem that it would be at another size. */
  fault: null,
  /** A word on the last change to the problem, or on its failure: {text, tone}. */
  remark: null,
  /** Whether the user has chosen "Your own" goal, which may still equal a named one. */
  ownGoal: false,
  tab: "solve",
  /** Which of the problem's "board" and "goal" is shown. */
  side: "board",
  /** What the user has chosen in each menu. */
  menus: {},
  /** {url, ratio} of the picture on the tiles. */
  picture: null,
  numbers: true,
  /** What the solver says apart from its answers: the {done, total, reasons} of a table's build, and a lasting notice. */
  building: null,
  notice: "",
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
