// The address holds the entry, so that a link shares it and Back undoes an edit.
// Its place in the history also holds the game, the tab and the picture's cuts, which a reload then keeps.

import { $, copies } from "./dom.js";
import { rulesIn } from "./rules.js";
import { follow, settle } from "./setup.js";
import { state, update, watch } from "./state.js";

/** Lists stay easy to read. */
function encode(value) {
  const isTiles = /^[\d*]+([ /][\d*]+)*$/.test(value);
  return encodeURIComponent(isTiles ? String(value).replaceAll(" ", ",") : value).replaceAll("%2C", ",").replaceAll("%2F", "/");
}

function hashOf({ board, goal, size, stages, ...entry }) {
  const parts = { board, goal, size: board.includes("/") ? undefined : size, ...rulesIn(entry), stages };
  const given = Object.entries(parts).filter(([, value]) => value !== undefined);
  return `#${given.map(([name, value]) => `${name}=${encode(value)}`).join("&")}`;
}

function entryOf(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const { board, goal, size, stages, ...rest } = Object.fromEntries([...fields].filter(([, value]) => value));
  const rules = rulesIn({ ...rest, alike: (fields.has("alike") && !["false", "0"].includes(rest.alike)) || undefined });
  if (board) return { board, goal: goal ?? "last", size, stages, ...rules };
  const isDefaultSize = !size || size === state.info.size;
  return { goal: goal ?? (isDefaultSize ? state.info.goal : "last"), size, stages, ...rules, deal: { length: 0, isForced: true } };
}

let recordedEdit; // the edit that made the present place in the history
let retry;

function record() {
  const { entry, edit, problem, reading, tab, game, cuts } = state;
  // A scramble that is on its way has no address yet, and a game that is on its way back must not be written over.
  if (entry.deal || entry.board === undefined || (reading && !problem)) return;
  const saved = { entry, key: problem?.key, tab, turns: game.turns, abandoned: game.abandoned, cuts };
  const isNew = edit !== recordedEdit && (!history.state?.entry || hashOf(entry) !== hashOf(history.state.entry));
  try {
    history[isNew ? "pushState" : "replaceState"](saved, "", hashOf(entry));
  } catch {
    // Browsers refuse, or ignore, too many changes in a short time.
  }
  clearTimeout(retry);
  if (JSON.stringify(history.state) !== JSON.stringify(saved)) retry = setTimeout(record, 1000);
  else if (isNew) recordedEdit = edit;
}

function followAddress() {
  const { entry = entryOf(location.hash), key, turns, abandoned, cuts = {} } = history.state ?? {};
  follow(entry, () => (key && key === state.problem?.key ? { game: { turns, abandoned } } : {}));
  update({ cuts });
  recordedEdit = state.edit;
}

export function openAddress() {
  update({ tab: history.state?.tab ?? state.tab });
  addEventListener("popstate", followAddress);
  followAddress();
}

watch(() => [state.entry, state.reading, state.tab, state.game.turns, state.cuts], record);

watch(() => [Boolean(state.fault)], (isBad) => ($("share").disabled = isBad));
copies($("share"), async () => {
  await settle();
  return state.fault ? null : new URL(hashOf(state.entry), location).href;
});
