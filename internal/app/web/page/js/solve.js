// The Solve panel.

import { worded } from "./api.js";
import { $, copies, html, reveal, say } from "./dom.js";
import { capital, compact, count, duration } from "./format.js";
import { menu, searchMenus, timeName, times } from "./menus.js";
import { MoveList } from "./movelist.js";
import { hasTables, partitionTitle, work } from "./problem.js";
import { amount, costIn, countsMoves, isUsual } from "./rules.js";
import { searchButton, whyUnanswered } from "./searchbutton.js";
import { movesMade, player, seekMove, solutionMoves } from "./solution.js";
import { state, watch } from "./state.js";

const search = searchMenus("solve", { offers: (algorithm) => hasTables() || algorithm.any_size });
const weight = menu("solve-weight", {
  options: () => ["1", "1.5", "2", "5"].map((name) => ({ name, title: name })),
  disabled: () => !search.algorithm().weighted,
});
// A search for boards of any size uses all the time that it is given.
const timeout = menu("solve-timeout", {
  options: () => times([1, 3, 10, 30, Infinity]),
  preferred: () => timeName(search.algorithm().any_size ? 1 : 10),
  scope: () => search.algorithm().any_size,
});
const notation = menu("notation", {
  options: () => [
    { name: "blank", title: "Blank's directions" },
    { name: "tiles", title: "Tiles' directions" },
    { name: "numbers", title: "Tiles' numbers" },
  ],
});

function plan() {
  const { weighted, falls_back } = search.algorithm();
  const factor = weighted && weight() !== "1" ? Number(weight()) : undefined;
  return {
    label: search.label() + (factor ? ` · weight ${factor}` : ""),
    fields: { ...search.fields(), weight: factor, timeout: Number(timeout()), fallback: falls_back, progress: true },
  };
}

function describeProgress(line) {
  if (!line) return "Searching…";
  const { lower_bound, generated, seconds, remaining } = line;
  const left = remaining >= 1 ? `, about ${duration(Math.round(remaining))} left at this bound` : "";
  return `At least ${amount(state.problem, lower_bound)}. ${compact(generated)} nodes in ${seconds.toFixed(1)} s${left}.`;
}

function headline(answer) {
  const { moves, optimal } = answer;
  if (moves === undefined) return ["No solution found"];
  // Only this field is proof: a search that reaches a limit may still bring moves.
  return [capital(amount(state.problem, costIn(answer))), html("span", { class: `badge ${optimal ? "good" : "warn"}` }, optimal ? "Proven optimal" : "Not proven optimal")];
}

function caveat({ message, optimal, lower_bound, status, partition }) {
  const bound = !optimal && `Every solution needs at least ${amount(state.problem, lower_bound)}.`;
  const larger = status === "limit" && partition && state.problem.unbuilt && "Larger tables prove more in the same time: the Tables tab builds them.";
  return [message && `${worded(message)}.`, bound, larger].filter(Boolean).join(" ");
}

function facts(answer) {
  return Object.entries({
    ...(!countsMoves(state.problem) && answer.moves !== undefined && { "Single moves": count(answer.length) }),
    "Search time": duration(answer.seconds),
    "Nodes generated": count(answer.generated),
    "Nodes expanded": count(answer.expanded),
    "Start estimate": count(answer.h0),
  }).map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value)));
}

function draw(solve) {
  const answer = solve?.answer;
  $("solve-progress").hidden = !solve?.running;
  $("solve-progress").lastChild.textContent = describeProgress(solve?.progress.at(-1));
  $("solve-headline").replaceChildren(...(answer ? headline(answer) : []));
  $("solve-label").textContent = answer ? solve.label + (answer.partition && isUsual(state.problem) ? ` · ${partitionTitle(answer.partition)}` : "") : "";
  $("solve-facts").replaceChildren(...(answer ? facts(answer) : []));
  const invitation = solve ? [] : ["Solve the board, then watch its solution move by move."];
  say($("solve-message"), ...(answer ? [caveat(answer), "warn"] : (whyUnanswered(solve) ?? invitation)));
  $("solution").hidden = !solutionMoves();
}

const moveList = new MoveList($("moves"), seekMove);
const notated = () => work("solve")?.answer?.notations?.[notation()] ?? "";

watch(() => [work("solve")], draw);
watch(() => [notation(), notated()], (name, text) => moveList.load(name, text));
watch(() => [movesMade(), notation(), notated()], (made) => moveList.mark(made));
copies($("copy-moves"), notated);
searchButton("solve", plan, () => {
  reveal($("board").parentElement, $("solve-headline"));
  if (solutionMoves()) player.focus();
});
