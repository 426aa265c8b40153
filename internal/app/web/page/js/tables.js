// The Tables panel: each table's share of h, for the board that the player has reached.
// state.explanation is {tiles, partition}, with an answer and its scale, or with a failure.

import { ask, whileWanted } from "./api.js";
import { chips, groupHues, patternHue } from "./colours.js";
import { $, html, say, tableRow } from "./dom.js";
import { canSearch, hasTables, isBlocked, partition, request, work } from "./problem.js";
import { position } from "./solution.js";
import { setScene } from "./stage.js";
import { state, update, watch } from "./state.js";

const explanation = () => (work("explanation")?.partition === partition() ? state.explanation : null);
const isBehind = () => explanation()?.tiles !== position();

/** Lets a request finish while the solution plays, and then catches up. */
async function follow(signal) {
  while (isBehind()) {
    const tiles = position();
    const answer = await ask("explain", request({}, tiles), signal);
    // The scale is the greatest h seen, so that the bars shrink as the solution plays.
    update({ explanation: { tiles, partition: partition(), answer, scale: Math.max(explanation()?.scale ?? 1, answer.h) } });
  }
}

whileWanted(
  () => [state.tab === "tables" && canSearch() && hasTables() && isBehind(), state.problem?.key, partition()],
  follow,
  ({ message }) => update({ explanation: { tiles: position(), partition: partition(), failure: message } }),
);

const picked = () => (state.pickedSum?.partition === partition() ? state.pickedSum.index : null);
const chosen = ({ h, sums }) => picked() ?? sums.findIndex(({ total }) => total === h);

/** The rows last as long as the partition, since a click that spans a drawing would miss a row made anew. */
function drawSums(sums) {
  const seen = { plain: 0, mirrored: 0 };
  const rows = sums.map(({ shares, mirrored }, index) => {
    const name = mirrored ? `Mirrored ${++seen.mirrored}` : `Sum ${++seen.plain}`;
    const bars = shares.map((_, i) => html("span", { class: "hued", "--hue": patternHue(i) }));
    return html("label", {}, html("input", { type: "radio", name: "sum", value: index }), name, html("span", { class: "shares" }, ...bars), html("b"));
  });
  $("sums").replaceChildren(...rows);
}

function fillSums({ answer, scale }) {
  answer.sums.forEach(({ shares, total }, index) => {
    const row = $("sums").children[index];
    const [radio, bars, sum] = row.children;
    row.classList.toggle("greatest", total === answer.h);
    radio.checked = index === chosen(answer);
    sum.textContent = total;
    shares.forEach(({ moves }, i) => {
      bars.children[i].textContent = moves || "";
      bars.children[i].style.setProperty("--part", moves / scale);
    });
  });
}

function drawShares(answer) {
  const { shares, total } = answer.sums[chosen(answer)];
  const rows = shares.map(({ tiles, manhattan, moves }, i) => tableRow(chips(tiles, i), manhattan, html("b", {}, moves)));
  $("shares").tBodies[0].replaceChildren(...rows);
  const name = total === answer.h ? "Total, which is h" : `Total, ${answer.h - total} below h`;
  $("shares").tFoot.replaceChildren(html("tr", {}, html("th", { scope: "row" }, name), html("td", {}, answer.manhattan), html("td", {}, html("b", {}, total))));
}

function draw(shown) {
  const answer = shown?.answer;
  const obstacle = !hasTables() ? "This board is too large for tables." : isBlocked() ? "The tables have values only for a solvable board." : shown?.failure;
  say($("tables-message"), obstacle, "warn");
  $("partition").parentElement.hidden = !hasTables();
  $("tables-headline").replaceChildren(...(answer ? [`h = ${answer.h}`, html("span", { class: "badge" }, `Manhattan gives ${answer.manhattan}`)] : []));
  if (answer) fillSums(shown);
  $("follow-greatest").hidden = !answer || picked() === null;
  $("shares").hidden = !answer;
  if (answer) drawShares(answer);
}

watch(() => [explanation()?.answer && `${state.problem.key} ${partition()}`], () => drawSums(explanation()?.answer?.sums ?? []));
watch(() => [state.returns], () => state.explanation?.failure && update({ explanation: null }));
watch(() => [explanation(), picked(), hasTables(), isBlocked()], draw);
// A click on the sum that is already shown picks it too, though nothing changes.
$("sums").addEventListener("click", ({ target }) => target.name === "sum" && update({ pickedSum: { partition: partition(), index: Number(target.value) } }));
$("follow-greatest").addEventListener("click", () => update({ pickedSum: null }));
setScene("tables", () => {
  const answer = explanation()?.answer;
  if (!answer) return {};
  return { hues: groupHues(answer.sums[chosen(answer)].shares.map(({ tiles }) => tiles)), caption: "Each colour is a pattern of the chosen sum." };
});
