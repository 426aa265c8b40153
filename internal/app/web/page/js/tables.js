// The Tables panel: each table's share of h, for the board that the player has reached.

import { post, Task } from "./api.js";
import { patternHue } from "./colours.js";
import { $, html, say } from "./dom.js";
import { partitionTitle } from "./format.js";
import { direct, redraw } from "./stage.js";
import { canSearch, onProblemChange, partition, position, problem, request, tab } from "./state.js";

let explanation = null;
let chosen = -1; // the sum that colours the tiles
let scale = 1; // the greatest h seen, so that the bars shrink as the solution plays

const task = new Task(clear);

function clear(message = "") {
  [explanation, chosen, scale] = [null, -1, 1];
  $("tables-headline").replaceChildren();
  $("sums").replaceChildren();
  $("shares").hidden = true;
  say($("tables-message"), message, "warn");
}

function sumRow(sum, index, name) {
  const radio = html("input", { type: "radio", name: "sum", value: index });
  radio.checked = index === chosen;
  const bars = sum.shares.map(({ moves }, i) => html("span", { class: "hued", "--hue": patternHue(i), "--part": moves / scale }, moves || ""));
  const greatest = sum.total === explanation.h ? "greatest" : "";
  return html("label", { class: greatest }, radio, name, html("span", { class: "shares" }, ...bars), html("b", {}, sum.total));
}

function showShares() {
  const rows = explanation.sums[chosen].shares.map(({ tiles, manhattan, moves }, i) => {
    const chips = html("div", { class: "chips hued", "--hue": patternHue(i) }, ...tiles.map((tile) => html("span", {}, tile)));
    return html("tr", {}, html("td", {}, chips), html("td", {}, manhattan), html("td", {}, html("b", {}, moves)));
  });
  $("shares").tBodies[0].replaceChildren(...rows);
  $("shares").hidden = false;
  redraw();
}

function show() {
  const { h, manhattan, sums } = explanation;
  scale = Math.max(scale, h);
  if (chosen < 0) chosen = sums.findIndex(({ total }) => total === h);
  $("tables-headline").replaceChildren(`h = ${h}`, html("span", { class: "badge" }, `Manhattan gives ${manhattan}`));
  const seen = { plain: 0, mirrored: 0 };
  const hadFocus = $("sums").contains(document.activeElement);
  $("sums").replaceChildren(...sums.map((sum, i) => sumRow(sum, i, sum.mirrored ? `Mirrored ${++seen.mirrored}` : `Sum ${++seen.plain}`)));
  if (hadFocus) $("sums").querySelector(":checked").focus();
  say($("tables-message"));
  showShares();
}

/** Lets a request finish while the solution plays, and then catches up. */
async function follow(signal) {
  for (let explained; explained !== position.get(); ) {
    explained = position.get();
    explanation = await post("explain", request({}, explained), signal);
    show();
  }
}

function update() {
  if (tab.get() !== "tables" || !problem.get() || task.running) return;
  if (problem.get().partitions.length === 0) clear("This board is too large for tables.");
  else if (!canSearch()) clear("The tables have values only for a solvable board.");
  else task.run(follow);
}

function reset() {
  task.cancel();
  clear();
  update();
}

export function initTables() {
  onProblemChange(() => {
    $("partition").replaceChildren(...problem.get().partitions.map((name) => new Option(partitionTitle(name), name, false, name === partition.get())));
    $("partition").parentElement.hidden = $("partition").length === 0;
    reset();
  });
  $("partition").addEventListener("change", () => {
    partition.set($("partition").value);
    reset();
  });
  $("sums").addEventListener("change", ({ target }) => {
    chosen = Number(target.value);
    showShares();
  });
  for (const value of [tab, position]) value.watch(update);
  direct("tables", () => {
    if (!explanation) return {};
    const hues = [];
    explanation.sums[chosen].shares.forEach(({ tiles }, i) => tiles.forEach((tile) => (hues[tile] = patternHue(i))));
    return { hues, caption: "Each colour is a pattern of the chosen sum." };
  });
}
