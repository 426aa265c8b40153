// The Compare panel: a table of searches, with their nodes as a bar chart.

import { worded } from "./api.js";
import { $, copies, html, reveal, say } from "./dom.js";
import { count, duration } from "./format.js";
import { algorithms, entry, heuristics, isTuned, menu, timeName, times } from "./menus.js";
import { partitionTitle, work } from "./problem.js";
import { costIn, isUsual, unitTitle } from "./rules.js";
import { searchButton, whyUnanswered } from "./searchbutton.js";
import { state, watch } from "./state.js";

const varied = menu("compare-set", {
  options: () => [
    { name: "algorithms", title: "The algorithms" },
    { name: "heuristics", title: "The heuristics" },
  ],
});
const algorithm = menu("compare-algorithm", { options: () => algorithms().filter(({ informed }) => informed), preferred: () => "astar" });
const heuristic = menu("compare-heuristic", { options: heuristics });
const timeout = menu("compare-timeout", { options: () => times([0.1, 0.5, 1, 5]), preferred: () => timeName(0.5) });

const names = (entries) => entries.map(({ name }) => name);

function plan() {
  const [field, fixed, lists] =
    varied() === "algorithms"
      ? ["algorithm", `heuristic: ${entry(heuristics(), heuristic()).title}`, { algorithms: names(algorithms()), heuristics: [heuristic()] }]
      : ["heuristic", `algorithm: ${entry(algorithms(), algorithm()).title}`, { algorithms: [algorithm()], heuristics: names(heuristics()) }];
  // The searches share the solver's limit.
  const seconds = Math.min(Number(timeout()), state.info.timeout / lists[varied()].length);
  return { label: { field, text: `Each ${field} · ${fixed} · up to ${duration(seconds)} each` }, fields: { ...lists, timeout: seconds, progress: true } };
}

const rowsOf = (search) => search?.answer?.rows ?? search?.progress.map(({ row }) => row) ?? [];
const titleOf = (row, { field }) => entry(field === "algorithm" ? algorithms() : heuristics(), row[field]).title + (isTuned(row) ? " (tuned search)" : "");

function labelOf({ label }, rows) {
  const partition = isUsual(state.problem) && rows.find((row) => row.partition)?.partition;
  return label.text + (partition ? ` · tables: ${partitionTitle(partition)}` : "");
}

function tableRow(row, title, most) {
  const head = html("th", { scope: "row" }, title);
  if (row.status === "invalid") return html("tr", { class: "unfinished" }, head, html("td", { colspan: 7, class: "refusal" }, worded(row.message)));
  const solved = row.length !== undefined;
  const cell = (text) => html("td", {}, text);
  const bar = html("span", { "--part": Math.log(row.generated + 1) / Math.log(most + 2) });
  return html(
    "tr",
    { class: solved ? "" : "unfinished", title: row.message ?? "" },
    head,
    html("td", { class: row.optimal ? "proven" : "" }, solved ? `${row.optimal ? "✓ " : ""}${count(costIn(row))}` : "limit"),
    cell(count(row.h0)),
    html("td", { class: "chart" }, count(row.generated), bar),
    cell(count(row.expanded)),
    cell(count(row.peak_frontier)),
    cell(row.branching_factor?.toFixed(2) ?? "–"),
    cell(duration(row.seconds)),
  );
}

function message(search) {
  if (!search) return ["Runs several searches on this board, with the same limits. On a scramble of 10 or 20 moves, most of them finish."];
  if (search.running) return ["Searching, one after another…"];
  const tuned = rowsOf(search).some(isTuned) ? " The tuned search takes its nodes in batches, so its counts differ from those in Trace." : "";
  return whyUnanswered(search) ?? [`✓ marks an answer that is proven optimal. The bars have a log scale; a hatched one is a search that reached a limit.${tuned}`];
}

function draw(search) {
  const rows = rowsOf(search);
  const most = Math.max(...rows.map((row) => row.generated ?? 0));
  $("comparison").querySelector("tbody").replaceChildren(...rows.map((row) => tableRow(row, titleOf(row, search.label), most)));
  if (search) $("compare-unit").textContent = unitTitle(state.problem);
  $("compare-label").textContent = search ? labelOf(search, rows) : "";
  $("compare-view").hidden = rows.length === 0;
  say($("compare-message"), ...message(search));
}

/** The table with tabs between its cells, as spreadsheets take it. */
function asText() {
  const columns = ["algorithm", "heuristic", "status", "length", "cost", "optimal", "h0", "generated", "expanded", "peak_frontier", "branching_factor", "seconds"];
  return [columns, ...rowsOf(state.compare).map((row) => columns.map((column) => (column === "cost" ? costIn(row) : row[column])))].map((cells) => `${cells.join("\t")}\n`).join("");
}

watch(() => [work("compare")], draw);
watch(
  () => [varied()],
  (what) => {
    $("compare-algorithm").parentElement.hidden = what === "algorithms";
    $("compare-heuristic").parentElement.hidden = what === "heuristics";
  },
);
copies($("copy-comparison"), asText);
searchButton("compare", plan, () => reveal($("comparison"), $("compare-label")));
