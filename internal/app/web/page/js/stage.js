// Decides what the board shows: the goal, the open tab's own scene, or the solution's position.

import { Board } from "./board.js";
import { tileHues } from "./colours.js";
import { $, hasModifier, say } from "./dom.js";
import { cutOf } from "./picture.js";
import { goalTitles, shown } from "./problem.js";
import { swap, toggleLock } from "./setup.js";
import { finishedStages, player, position, solutionMoves, solutionStages } from "./solution.js";
import { staged } from "./stages.js";
import { state, update, watch } from "./state.js";
import { reaches } from "./tiles.js";

const board = new Board($("board"));
const hasMouse = matchMedia("(pointer: fine)");
const scenes = {};
let onKey; // of the scene that is shown

/** Lets a tab change the scene. One that returns its own tiles takes the board over. */
export function setScene(tab, scene) {
  scenes[tab] = scene;
}

function arranging(side) {
  return {
    tiles: state.problem[side],
    onSwap: (a, b) => swap(side, a, b),
    caption: `${hasMouse.matches ? "Drag a tile onto another, or pick two," : "Tap two tiles"} to change the ${side === "goal" ? "goal" : "start"}.`,
    keys: "Arrow keys and Enter pick too.",
  };
}

function locking(side) {
  const tiles = state.problem[side];
  const caption = "Tap a tile to lock it where it is, or to free it. Press Lock again when you are done.";
  return { tiles, onLock: (cell) => tiles[cell] > 0 && toggleLock(tiles[cell]), caption, keys: "Arrow keys and Enter pick too." };
}

function following() {
  if (!solutionMoves()) return arranging("board");
  const plan = solutionStages().map(({ tiles }) => tiles);
  const colours = plan.length ? "Each colour is a stage." : "Each colour is a row of the goal.";
  const watching = { tiles: position(), caption: state.picture || state.problem.rules.alike ? "The board follows the solution." : colours };
  const stages = plan.length ? staged(plan, finishedStages()) : {};
  return { ...(player.step === 0 ? arranging("board") : watching), ...stages, onKey: (key) => player.press(key), keys: "Arrow keys step, and space plays." };
}

function verdict(tiles) {
  const { problem, fault, side } = state;
  if (fault) return [fault.field ? "Check the input" : "No answer", "bad"];
  if (!problem || problem.solvable === null) return [];
  if (!problem.solvable) return ["Unsolvable", "bad"];
  return [side === "board" && reaches(tiles, problem.goal) ? "At the goal" : "Solvable", "good"];
}

function whyUnsolvable({ reachable = [], lock, message }) {
  if (lock.length) return `${message}.`;
  const others = reachable.map((name) => `“${goalTitles.get(name)}”`).join(" or ");
  return `No moves lead from this start to the goal. Swap any two tiles, not the blank${others && `, or choose the goal ${others}`}.`;
}

function sceneOf({ problem, fault, side, tab }) {
  if (fault || !problem) return { tiles: shown(side)?.[side] };
  if (state.locking) return locking(side);
  const own = scenes[tab]?.() ?? {};
  const start = own.tiles ? own : { ...following(), hasPlayer: Boolean(solutionMoves()), ...own };
  return side === "goal" ? { ...arranging("goal"), hues: own.hues, onKeyElsewhere: start.onKey } : start;
}

function draw({ fault, side, picture, numbers }) {
  const [problem, scene] = [shown(side), sceneOf(state)];
  $(side === "goal" ? "show-goal" : "show-start").checked = true;
  $("board").classList.toggle("stale", Boolean(fault));
  $("board").inert = Boolean(fault);
  say($("verdict"), ...verdict(scene.tiles));
  say($("unsolvable"), !fault && problem?.solvable === false ? whyUnsolvable(problem) : "", "bad");
  $("lock").ariaPressed = state.locking;
  $("player").hidden = !scene.hasPlayer;
  $("counters").hidden = !scene.hasCounters;
  if (!scene.hasPlayer && player.playing) player.seek(player.step);
  $("caption").firstChild.textContent = scene.caption ?? "";
  $("caption").lastChild.textContent = scene.keys ?? "";
  onKey = scene.onKey ?? scene.onKeyElsewhere;
  if (!problem) return board.freeze();
  board.show({ ...scene, size: problem, hues: scene.hues ?? tileHues(problem), tinted: Boolean(scene.hues), picture, cut: picture ? cutOf(problem) : [], numbers });
}

watch(() => [state], draw);
$("lock").addEventListener("click", () => update({ locking: !state.locking }));
$("show-start").addEventListener("change", () => update({ side: "board" }));
$("show-goal").addEventListener("change", () => update({ side: "goal" }));

// A scene's keys work wherever the focus is, unless the control there has a use for them.
addEventListener("keydown", (event) => {
  const { target, key } = event;
  const isTaken = target.matches("input, select, textarea, [data-scrolls]") || (key === " " && target.matches("button, summary"));
  if (event.defaultPrevented || hasModifier(event) || isTaken || !onKey?.(key)) return;
  event.preventDefault();
  update({ side: "board" });
});
// A switch that was clicked, and not reached by the keyboard, would keep the keys to itself.
addEventListener("click", ({ target }) => target.matches(":is([type=radio], [type=checkbox]):not(:focus-visible)") && target.blur());
