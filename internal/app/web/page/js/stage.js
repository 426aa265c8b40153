// Decides what the board shows: the goal, the open tab's own scene, or the solution's position.

import { Board } from "./board.js";
import { rowHues } from "./colours.js";
import { $, say } from "./dom.js";
import { position, problem, stale, tab } from "./state.js";
import { same, swapped } from "./tiles.js";

const board = new Board($("board"));
const scenes = {};
let arrange, player;
let isDue = false;

/** Lets a tab change the scene. One that returns its own tiles takes the board over. */
export function direct(name, scene) {
  scenes[name] = scene;
}

function arranging(side) {
  const tiles = problem.get()[side];
  return {
    tiles,
    onSwap: stale.get() ? undefined : (a, b) => arrange(side, swapped(tiles, a, b)),
    caption: `Drag a tile onto another, or pick two, to change the ${side === "goal" ? "goal" : "start"}.`,
    keys: "Arrow keys and Enter pick too.",
  };
}

function following() {
  const start = problem.get().board;
  const tiles = position.get() ?? start;
  if (player.length === 0) return arranging("board");
  const watching = { tiles, caption: "Each colour is a row of the goal." };
  return { ...(same(tiles, start) ? arranging("board") : watching), onKey: (key) => player.press(key), keys: "Arrow keys step, and space plays." };
}

/** Draws once the present event is over, when every panel has followed the change. */
export function redraw() {
  if (!isDue) queueMicrotask(draw);
  isDue = true;
}

function draw() {
  isDue = false;
  const p = problem.get();
  if (stale.get()) say($("verdict"), "Check the input", "bad");
  if (!p) return;
  const showsGoal = $("show-goal").checked;
  const own = scenes[tab.get()]?.() ?? {};
  const scene = showsGoal ? { hues: own.hues, ...arranging("goal") } : own.tiles ? own : { ...following(), ...own };
  board.show({ ...scene, size: p, hues: scene.hues ?? rowHues(p) });
  $("board").classList.toggle("stale", stale.get());
  $("caption").firstChild.textContent = scene.caption;
  $("caption").lastChild.textContent = scene.keys ?? "";
  $("player").hidden = showsGoal || Boolean(own.tiles) || player.length === 0;
  if ($("player").hidden) player.pause();

  if (stale.get()) return;
  if (!p.solvable) say($("verdict"), "Unsolvable", "bad");
  else say($("verdict"), same(scene.tiles, p.goal) && !showsGoal ? "At the goal" : "Solvable", "good");
}

/** Turns the board from the goal back to the start. */
export function showStart() {
  $("show-start").checked = true;
  redraw();
}

/** onArrange is given "board" or "goal" with its new tiles; solutionPlayer is a Transport. */
export function initStage(onArrange, solutionPlayer) {
  [arrange, player] = [onArrange, solutionPlayer];
  for (const value of [problem, stale, position]) value.watch(redraw);
  tab.watch(showStart);
  for (const id of ["show-start", "show-goal"]) $(id).addEventListener("change", redraw);
}
