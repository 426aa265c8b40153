// The fields that show and set the start, the goal and the size.

import { $, say } from "./dom.js";
import { menu } from "./menus.js";
import { chooseGoal, resize, scramble, settle, typeBoard, typeGoal } from "./setup.js";
import { state, watch } from "./state.js";
import { write } from "./tiles.js";

const [startText, goalText, goalName, width, height] = ["start-text", "goal-text", "goal-name", "width", "height"].map($);

export const goalTitles = new Map([...goalName.options].filter(({ value }) => value).map(({ value, text }) => [value, text]));

const length = menu("scramble-length", {
  options: () => [{ name: "", title: "At random" }, ...["5", "10", "20", "30"].map((name) => ({ name, title: `${name} moves` }))],
});

function text(side) {
  const { problem, unread, spelling, ownGoal } = state;
  const entered = side === "board" || ownGoal ? unread[side] : undefined;
  return entered ?? spelling[side] ?? (problem ? write(problem, problem[side]) : "");
}

function whyUnsolvable({ reachable = [] }) {
  const others = reachable.map((name) => `“${goalTitles.get(name)}”`).join(" or ");
  const swap = "No moves lead from this start to the goal. Two tiles may be swapped: exchanging any two, not the blank, makes it solvable.";
  return others ? `${swap} Or you may mean the goal ${others}, which this start can reach.` : swap;
}

const sizeTitle = (size) => size.replace("x", " × ");

function message({ problem, fault, remark }) {
  if (fault?.offer) return [`So far this is a ${sizeTitle(fault.offer.size)} board. Type on, or take that size.`, "warn"];
  if (fault?.remedy === "alike") return [`${fault.message}. If some tiles look the same, tick “Alike tiles”.`, "bad"];
  if (fault) return [fault.message, "bad"];
  const unsolvable = problem?.solvable === false;
  const sentences = [remark?.text, unsolvable && whyUnsolvable(problem)];
  return [sentences.filter(Boolean).join(" "), unsolvable ? "bad" : remark?.tone];
}

function draw() {
  const { problem, unread, fault, ownGoal } = state;
  for (const [side, field] of [["board", startText], ["goal", goalText]]) {
    // A field turns any line's end into \n, and to set its text moves the caret.
    if (field.value !== text(side).replace(/\r\n?/g, "\n")) field.value = text(side);
    field.ariaInvalid = fault?.field === side;
  }
  goalName.value = ownGoal ? "" : (unread.goal ?? problem?.goal_name ?? "last");
  $("goal-field").hidden = goalName.value !== "";
  say($("input-message"), ...message(state));
  say($("input-warnings"), fault ? "" : problem?.warnings?.join("\n"), "warn");
  $("take-size").hidden = !fault?.offer;
  $("take-size").textContent = fault?.offer ? `Use ${sizeTitle(fault.offer.size)}` : "";
}

watch(() => [state.problem, state.unread, state.spelling, state.fault, state.remark, state.ownGoal], draw);
watch(
  () => [state.unread.size ?? state.problem?.size ?? state.info.size],
  (size) => ([width.value, height.value] = /^\d+x\d+$/.test(size) ? size.split("x") : state.info.size.split("x")),
);
watch(() => [state.fault], (fault) => fault && ($("setup").open = true));

const narrow = matchMedia("(max-width: 56rem)");
$("setup").open = !narrow.matches;
narrow.addEventListener("change", () => ($("setup").open = true));

startText.addEventListener("input", ({ inputType, data }) => {
  // A phone's keyboard inserts whole words, but no spaces within them.
  const isWhole = inputType === "insertText" ? /\S\s+\S/.test(data ?? "") : !/^(insertComposition|insertLineBreak|delete|history)/.test(inputType);
  typeBoard(startText.value, isWhole);
});
goalText.addEventListener("input", () => typeGoal(goalText.value));
goalName.addEventListener("change", () => chooseGoal(goalName.value));
for (const side of [width, height]) {
  side.addEventListener("change", () => width.reportValidity() && height.reportValidity() && resize(`${width.valueAsNumber}x${height.valueAsNumber}`, Number(length())));
}
$("scramble").addEventListener("click", () => scramble(Number(length())));
$("take-size").addEventListener("click", () => settle().then(() => startText.focus()));
