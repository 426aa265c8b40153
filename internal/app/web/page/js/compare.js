// The Compare panel: a table of searches, with their nodes as a bar chart.

import { post } from "./api.js";
import { offer, offerTimes } from "./choices.js";
import { $, html, say } from "./dom.js";
import { compact, count, duration, title } from "./format.js";
import { searchButton } from "./searchbutton.js";
import { onProblemChange, request } from "./state.js";

const [set, heuristic, timeout] = [$("compare-set"), $("compare-heuristic"), $("compare-timeout")];

function tableRow(row, name, most) {
  const head = html("th", { scope: "row" }, name);
  if (row.status === "invalid") return html("tr", { class: "unfinished" }, head, html("td", { colspan: 5, title: row.message }, "does not suit this board"));
  const solved = row.length !== undefined;
  const moves = html("td", { class: row.optimal ? "proven" : "" }, solved ? `${row.optimal ? "✓ " : ""}${count(row.length)}` : "limit");
  const bar = html("span", { "--part": Math.log(row.generated + 1) / Math.log(most + 2) });
  return html(
    "tr",
    { class: solved ? "" : "unfinished", title: row.message ?? "" },
    head,
    moves,
    html("td", { class: "chart" }, bar, row.generated < 1e6 ? count(row.generated) : compact(row.generated)),
    html("td", {}, compact(row.peak_frontier)),
    html("td", {}, row.branching_factor?.toFixed(2) ?? "–"),
    html("td", {}, duration(row.seconds)),
  );
}

function show(rows, field) {
  const most = Math.max(...rows.map((row) => row.generated));
  $("comparison").querySelector("tbody").replaceChildren(...rows.map((row) => tableRow(row, title(row[field]), most)));
  $("comparison").hidden = rows.length === 0;
}

async function compare(info, signal) {
  const [field, entrants] =
    set.value === "algorithms"
      ? ["algorithm", { algorithms: info.algorithms, heuristics: [heuristic.value] }]
      : ["heuristic", { algorithms: ["astar"], heuristics: info.heuristics }];
  const rows = [];
  show(rows);
  say($("compare-message"), "Searching, one after another…");
  const body = request({ ...entrants, timeout: Number(timeout.value), progress: true });
  await post("compare", body, signal, ({ row }) => {
    rows.push(row);
    show(rows, field);
  });
  say($("compare-message"), "✓ marks a length that is proven optimal. A hatched bar is a search that reached a limit.");
}

export function initCompare(info) {
  offer(heuristic, info.heuristics, "pdb");
  offerTimes(timeout, info, [0.1, 0.5, 1, 5], 0.5);
  set.addEventListener("change", () => (heuristic.disabled = set.value !== "algorithms"));
  searchButton($("compare"), $("compare-message"), (signal) => compare(info, signal));
  onProblemChange(() => {
    show([]);
    say($("compare-message"), "Runs several searches on this board, with the same limits. On a scramble of 10 or 20 moves, most of them finish.");
  });
}
