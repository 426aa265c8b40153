// Decides what the board shows: the goal, the open tab's own scene, or the solution's position.

import { Board } from "./board.js";
import { tileHues } from "./colours.js";
import { $, hasModifier, say } from "./dom.js";
import { swap } from "./setup.js";
import { player, position, solutionMoves } from "./solution.js";
import { state, update, watch } from "./state.js";
import { reaches } from "./tiles.js";

const board = new Board($("board"));
const scenes = {};
let onKey; // of the scene that is shown

/** Lets a tab change the scene. One that returns its own tiles takes the board over. */
export function direct(tab, scene) {
  scenes[tab] = scene;
}

function arranging(side) {
  return {
    tiles: state.problem[side],
    onSwap: state.fault ? undefined : (a, b) => swap(side, a, b),
    caption: `Drag a tile onto another, or pick two, to change the ${side === "goal" ? "goal" : "start"}.`,
    keys: "Arrow keys and Enter pick too.",
  };
}

function following() {
  if (!solutionMoves()) return arranging("board");
  const watching = { tiles: position(), caption: state.picture || state.problem.rules.alike ? "The board follows the solution." : "Each colour is a row of the goal." };
  return { ...(player.step === 0 ? arranging("board") : watching), onKey: (key) => player.press(key), keys: "Arrow keys step, and space plays." };
}

function verdict(tiles) {
  const { problem, fault, side } = state;
  if (fault) return fault.offer ? ["Another size?", "warn"] : ["Check the input", "bad"];
  if (!problem || problem.solvable === null) return [];
  if (!problem.solvable) return ["Unsolvable", "bad"];
  return [side === "board" && reaches(tiles, problem.goal) ? "At the goal" : "Solvable", "good"];
}

function draw({ problem, fault, side, tab, picture, numbers }) {
  $(side === "goal" ? "show-goal" : "show-start").checked = true;
  $("board").classList.toggle("stale", Boolean(fault));
  $("board").inert = !problem && Boolean(fault);
  const own = (problem && scenes[tab]?.()) ?? {};
  const scene = problem && (side === "goal" ? { hues: own.hues, ...arranging("goal") } : own.tiles ? own : { ...following(), ...own });
  say($("verdict"), ...verdict(scene?.tiles));
  $("player").hidden = side === "goal" || Boolean(own.tiles) || !solutionMoves();
  if ($("player").hidden && player.playing) player.seek(player.step);
  $("caption").firstChild.textContent = scene?.caption ?? "";
  $("caption").lastChild.textContent = scene?.keys ?? "";
  onKey = scene?.onKey;
  if (!problem) return board.freeze();
  board.show({ ...scene, size: problem, goal: problem.goal, hues: scene.hues ?? tileHues(problem), tinted: Boolean(scene.hues), picture, numbers });
}

watch(() => [state], draw);
$("show-start").addEventListener("change", () => update({ side: "board" }));
$("show-goal").addEventListener("change", () => update({ side: "goal" }));

// A scene's keys work wherever the focus is, unless the control there has a use for them.
addEventListener("keydown", (event) => {
  const { target, key } = event;
  const isTaken = target.matches("input, select, textarea, [data-scrolls]") || (key === " " && target.matches("button, summary"));
  if (!event.defaultPrevented && !hasModifier(event) && !isTaken && onKey?.(key)) event.preventDefault();
});
