// The Solve panel.

import { worded } from "./api.js";
import { chips } from "./colours.js";
import { $, html, reveal, say, tableRow } from "./dom.js";
import { capital, compact, count, duration } from "./format.js";
import { menu, searchMenus, timeName, times } from "./menus.js";
import { byStages, hasTables, partitionTitle, work } from "./problem.js";
import { amount, costIn, countsMoves, isUsual, unitTitle } from "./rules.js";
import { searchButton, whyUnanswered } from "./searchbutton.js";
import { finishedStages, player, seekMove, solutionMoves, solutionStages, stageStarts } from "./solution.js";
import { planTitle } from "./stages.js";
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

function plan() {
  const { weighted, falls_back } = search.algorithm();
  const factor = weighted && weight() !== "1" ? Number(weight()) : undefined;
  const { stages } = state.entry;
  return {
    label: [stages && planTitle(stages), search.label(), factor && `weight ${factor}`].filter(Boolean).join(" · "),
    fields: { ...search.fields(), weight: factor, timeout: Number(timeout()), fallback: falls_back, progress: true, ...byStages() },
  };
}

function describeProgress(line) {
  if (!line) return "Searching…";
  const { lower_bound, generated, seconds, remaining } = line;
  const left = remaining >= 1 ? `, about ${duration(Math.round(remaining))} left at this bound` : "";
  return `At least ${amount(state.problem, lower_bound)}${state.entry.stages ? " for this stage" : ""}. ${compact(generated)} nodes in ${seconds.toFixed(1)} s${left}.`;
}

const isBestByStages = ({ moves, stages }) => moves !== undefined && Boolean(stages?.every(({ optimal }) => optimal));

function headline(answer) {
  const { moves, optimal } = answer;
  if (moves === undefined) return ["No solution found"];
  // Only this field is proof: a search that reaches a limit may still bring moves.
  const [verdict, tone] = optimal ? ["Proven optimal", "good"] : isBestByStages(answer) ? ["Each stage is optimal", ""] : ["Not proven optimal", "warn"];
  return [capital(amount(state.problem, costIn(answer))), html("span", { class: `badge ${tone}` }, verdict)];
}

function caveat(answer) {
  const { message, optimal, lower_bound, status, partition } = answer;
  const bound = !optimal && status !== "unsolvable" && !isBestByStages(answer) && `Every solution needs at least ${amount(state.problem, lower_bound)}.`;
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

function drawStages(stages) {
  const rows = stages.map(({ tiles, cost, optimal }, index) => {
    const button = html("button", { class: "link" }, `Stage ${index + 1}`);
    button.addEventListener("click", () => seekMove(stageStarts()[index]));
    return tableRow(button, chips(tiles, index), `${optimal ? "" : "≤ "}${count(cost)}`);
  });
  $("stages").hidden = rows.length === 0;
  $("stages").tBodies[0].replaceChildren(...rows);
  if (rows.length) $("stages-unit").textContent = unitTitle(state.problem);
}

watch(() => [work("solve")], draw);
watch(() => [solutionStages()], drawStages);
watch(() => [finishedStages(), solutionStages()], (finished) => [...$("stages").tBodies[0].rows].forEach((row, index) => (row.ariaCurrent = index === finished)));
searchButton("solve", plan, () => {
  reveal($("board").parentElement, $("solve-headline"));
  if (solutionMoves()) player.focus();
});
