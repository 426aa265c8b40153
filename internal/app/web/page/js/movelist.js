// The solution's moves in a notation, with the last one made marked.

import { $, copies, html } from "./dom.js";
import { menu } from "./menus.js";
import { work } from "./problem.js";
import { movesMade, seekMove, stageStarts } from "./solution.js";
import { derived, watch } from "./state.js";

/** A longer solution is shown a page at a time. */
const pageLength = 600;

/** Splits a notation's text into words, each with the step at which it ends. */
function split(notation, text) {
  const words = text.match(notation === "numbers" ? /\d+/g : /[A-Z]\d*/g) ?? [];
  let end = 0;
  return words.map((word) => ({ word, end: (end += (notation === "tiles" && Number(word.slice(1))) || 1) }));
}

const root = $("moves");
const notation = menu("notation", {
  options: () => [
    { name: "blank", title: "Blank's directions" },
    { name: "tiles", title: "Tiles' directions" },
    { name: "numbers", title: "Tiles' numbers" },
  ],
});
const notated = () => work("solve")?.answer?.notations?.[notation()] ?? "";
const words = derived(() => [notation(), notated()], split);
const lastMade = derived(() => [words(), movesMade()], (all, made) => (made === 0 ? -1 : all.findIndex(({ end }) => end >= made)));
const firstShown = () => Math.floor(Math.max(lastMade(), 0) / pageLength) * pageLength;

function drawPage(all, first, starts) {
  const breaks = starts.slice(0, -1);
  const shown = all.slice(first, first + pageLength).map(({ word, end }) => html("span", { "data-end": end, class: breaks.includes(end) ? "break" : "" }, word));
  root.replaceChildren(...shown, all.length > first + pageLength ? "…" : "");
}

function mark(index) {
  root.querySelector(".current")?.classList.remove("current");
  const current = root.children[index - firstShown()];
  current?.classList.add("current");
  root.scrollTop = (current?.offsetTop ?? 0) - root.clientHeight / 2;
}

watch(() => [words(), firstShown(), stageStarts()], drawPage);
watch(() => [lastMade(), words(), stageStarts()], mark);
root.addEventListener("click", ({ target }) => target.dataset.end && seekMove(Number(target.dataset.end)));
copies($("copy-moves"), notated);
