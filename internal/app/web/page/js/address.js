// The address holds the start, the goal and the rules, so that a link shares them and Back undoes a change.
// Its entry in the history also holds the game and the tab, which a reload then keeps.

import { $, copies } from "./dom.js";
import { goalTitles } from "./form.js";
import { follow, scramble, settle } from "./setup.js";
import { state, update, watch } from "./state.js";
import { write } from "./tiles.js";

function hashOf(p) {
  // Lists stay easy to read.
  const rules = Object.entries(p.rules).map(([name, value]) => `&${name}=${encodeURIComponent(value).replaceAll("%2C", ",").replaceAll("%2F", "/")}`);
  return `#board=${write(p, p.board, ",")}&goal=${p.goal_name || write(p, p.goal, ",")}${rules.join("")}`;
}

function rulesIn(fields) {
  const alike = fields.has("alike") && !["false", "0"].includes(fields.get("alike"));
  return { metric: fields.get("metric") || undefined, cost: fields.get("cost") || undefined, alike: alike || undefined };
}

let recordedCause; // of the present entry
let retry;

function record() {
  const { problem, cause, ownGoal, tab, game, fault } = state;
  // A link that is at fault stays as it came.
  if (!problem || (cause === "address" && (fault || "goal" in state.unread))) return;
  const entry = { key: problem.key, ownGoal, tab, turns: game.turns };
  const isNew = problem.key !== history.state?.key;
  const isTypingOn = cause.startsWith("typing") && cause === recordedCause;
  try {
    history[isNew && cause !== "address" && !isTypingOn ? "pushState" : "replaceState"](entry, "", hashOf(problem));
    if (isNew) recordedCause = cause;
  } catch {
    // Browsers refuse, or ignore, too many changes in a short time.
  }
  clearTimeout(retry);
  if (JSON.stringify(history.state) !== JSON.stringify(entry)) retry = setTimeout(record, 1000);
}

function followAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const rules = rulesIn(fields);
  if (!fields.has("board")) {
    update({ unread: { rules } });
    return scramble(0, "address");
  }
  const address = { board: fields.get("board"), goal: fields.get("goal") || "last", rules, ...(fields.has("size") && { size: fields.get("size") }) };
  const saved = history.state;
  recordedCause = "address";
  follow(address, saved?.ownGoal || !goalTitles.has(address.goal), () =>
    saved?.key === state.problem?.key && saved ? { game: { turns: saved.turns } } : {},
  );
}

export function openAddress() {
  update({ tab: history.state?.tab ?? state.tab });
  addEventListener("popstate", followAddress);
  followAddress();
}

watch(() => [state.problem, state.ownGoal, state.tab, state.game.turns, state.fault], record);

watch(() => [Boolean(state.fault && !state.fault.offer)], (isBad) => ($("share").disabled = isBad));
copies($("share"), async () => {
  await settle();
  return state.fault || !state.problem ? null : new URL(hashOf(state.problem), location).href;
});
