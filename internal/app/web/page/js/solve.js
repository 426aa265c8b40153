// The Solve panel, and the player of its solution.

import { post } from "./api.js";
import { linkHeuristic, offer, offerTimes } from "./choices.js";
import { $, copies, html, say } from "./dom.js";
import { compact, count, duration, plural } from "./format.js";
import { MoveList } from "./movelist.js";
import { searchButton } from "./searchbutton.js";
import { showStart } from "./stage.js";
import { canSearch, onProblemChange, position, problem, request } from "./state.js";
import { after, opposite } from "./tiles.js";
import { Transport } from "./transport.js";

/** Seconds for the quick search, which uses all that it is given. */
const quickTime = 1;
const exactTime = 10;

const [algorithm, heuristic, timeout] = [$("solve-algorithm"), $("solve-heuristic"), $("solve-timeout")];
let result = null;
let reached = 0; // the step that position shows

export const player = new Transport($("player"), goTo);
const moveList = new MoveList($("moves"), (step) => player.seek(step));

function goTo(step) {
  if (!result) return;
  const moves = step >= reached ? result.moves.slice(reached, step) : [...result.moves.slice(step, reached)].reverse().map((move) => opposite[move]);
  reached = step;
  moveList.mark(step);
  position.set(after(problem.get(), position.get(), moves));
}

function clear() {
  [result, reached] = [null, 0];
  player.load(0);
  position.set([...problem.get().board]);
  $("solution").hidden = true;
  $("solve-headline").replaceChildren();
  $("solve-facts").replaceChildren();
  say($("solve-message"));
}

function showProgress({ lower_bound, generated, seconds, remaining }) {
  const left = remaining >= 1 ? `, about ${duration(Math.round(remaining))} left at this bound` : "";
  $("solve-progress").lastChild.textContent =
    `At least ${plural(lower_bound, "move")}. ${compact(generated)} nodes in ${seconds.toFixed(1)} s${left}.`;
}

function showNotation() {
  moveList.load($("notation").value, result.notations[$("notation").value]);
  moveList.mark(reached);
}

function showResult(answer) {
  const found = answer.moves !== undefined;
  // Only this field is proof: a search that reaches a limit may still bring moves.
  const badge = html("span", { class: `badge ${answer.optimal ? "good" : "warn"}` }, answer.optimal ? "Proven optimal" : "Not proven optimal");
  $("solve-headline").append(...(found ? [plural(answer.length, "move"), badge] : ["No solution found"]));
  const bound = answer.optimal ? "" : `Every solution needs at least ${plural(answer.lower_bound, "move")}.`;
  say($("solve-message"), [answer.message && `${answer.message}.`, bound].filter(Boolean).join(" "), "warn");
  const facts = {
    "Search time": duration(answer.seconds),
    "Nodes generated": count(answer.generated),
    "Nodes expanded": count(answer.expanded),
    "Start estimate": count(answer.h0),
  };
  for (const [name, value] of Object.entries(facts)) $("solve-facts").append(html("div", {}, html("dt", {}, name), html("dd", {}, value)));
  if (!answer.length) return;
  result = answer;
  $("solution").hidden = false;
  showNotation();
  player.load(answer.length);
  showStart();
  // The player appears with the next drawing.
  if (document.activeElement === $("solve")) queueMicrotask(() => player.focus());
}

async function solve(signal) {
  clear();
  $("solve-progress").lastChild.textContent = "Searching…";
  const body = request({
    algorithm: algorithm.value,
    heuristic: heuristic.value,
    timeout: Number(timeout.value),
    fallback: ["ida", "ida-plain", "astar"].includes(algorithm.value),
    progress: true,
  });
  showResult(await post("solve", body, signal, showProgress));
}

export function initSolve(info) {
  offer(algorithm, info.algorithms, "ida");
  offer(heuristic, info.heuristics, "pdb");
  linkHeuristic(algorithm, heuristic, info);
  let wasQuick;
  const offerTimeouts = () => {
    const isQuick = algorithm.value === "quick";
    if (isQuick !== wasQuick) offerTimes(timeout, info, [quickTime, 3, exactTime, 30, Infinity], isQuick ? quickTime : exactTime);
    wasQuick = isQuick;
  };
  offerTimeouts();
  algorithm.addEventListener("change", offerTimeouts);

  let wasTooLarge = false;
  onProblemChange(() => {
    clear();
    if (canSearch()) say($("solve-message"), "Solve the board, then watch its solution move by move.");
    // Only the quick search takes a board that is too large for tables.
    const tooLarge = problem.get().partitions.length === 0;
    if (tooLarge !== wasTooLarge) algorithm.value = tooLarge ? "quick" : "ida";
    wasTooLarge = tooLarge;
    algorithm.dispatchEvent(new Event("change"));
  });
  searchButton($("solve"), $("solve-message"), solve, (running) => ($("solve-progress").hidden = !running));
  $("notation").addEventListener("change", showNotation);
  copies($("copy-moves"), () => result.notations[$("notation").value]);
}
