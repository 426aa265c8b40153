// The fields that show and set the entry.

import { $, say } from "./dom.js";
import { menu } from "./menus.js";
import { goalTitles, isNamed, shown } from "./problem.js";
import { measureOf, measures } from "./rules.js";
import { endTyping, enter, resize, scramble, type } from "./setup.js";
import { state, update, watch } from "./state.js";
import { write } from "./tiles.js";

const texts = { board: $("start-text"), goal: $("goal-text"), cost: $("costs-text"), lock: $("lock-text") };
const [goalName, width, height, measure, alike] = ["goal-name", "width", "height", "measure", "alike"].map($);

goalName.replaceChildren(...[...goalTitles].map(([name, title]) => new Option(title, name)), new Option("Your own", ""));
measure.replaceChildren(...measures.map(({ name, title }) => new Option(title, name)), new Option("Your own costs", ""));

const length = menu("scramble-length", {
  options: () => [{ name: "", title: "At random" }, ...["5", "10", "20", "30"].map((name) => ({ name, title: `${name} moves` }))],
});

function textOf(part) {
  const { entry, spelling } = state;
  if (part in spelling) return spelling[part];
  if (part !== "goal" || !isNamed(entry.goal)) return entry[part] ?? "";
  return shown("goal") ? write(shown("goal"), shown("goal").goal) : "";
}

function message({ fault, remark }) {
  if (fault?.remedy === "alike") return [`${fault.message}. If some tiles look the same, tick “Alike tiles”.`, "bad"];
  return fault ? [fault.message, "bad"] : [remark?.text, remark?.tone];
}

function drawSize() {
  const size = [state.entry.size, state.info.size].find((text) => /^\d+x\d+$/.test(text));
  [width.value, height.value] = size.split("x");
}

function draw(entry, fault) {
  for (const [part, field] of Object.entries(texts)) {
    // To set a field's text moves the caret.
    if (field.value !== textOf(part)) field.value = textOf(part);
    field.ariaInvalid = fault?.field === part;
  }
  goalName.value = isNamed(entry.goal) ? entry.goal : "";
  measure.value = measureOf(entry);
  $("costs-field").hidden = measure.value !== "";
  alike.checked = Boolean(entry.alike);
  say($("input-message"), ...message(state));
}

watch(() => [state.entry, state.fault, state.problem, state.spelling, state.remark], draw);
watch(() => [state.entry.size], drawSize);
watch(() => [state.fault], (fault) => fault?.field && ($("setup").open = true));
watch(() => [state.reading], (reading) => ($("setup").ariaBusy = reading));

const small = matchMedia("(max-width: 56rem), (max-height: 30rem)");
$("setup").open = !small.matches;
small.addEventListener("change", () => small.matches || ($("setup").open = true));

for (const [part, field] of Object.entries(texts)) {
  field.addEventListener("input", () => type(part, field.value));
  field.addEventListener("blur", endTyping);
  // What replaces the whole text is another edit, so that Back returns to the text before it.
  field.addEventListener("beforeinput", () => field.value && field.selectionEnd - field.selectionStart === field.value.length && endTyping());
}
goalName.addEventListener("change", () => (goalName.value ? enter({ goal: goalName.value }) : enter({ goal: texts.goal.value }, { side: "goal" })));
for (const side of [width, height]) {
  side.addEventListener("change", () => {
    if (side.checkValidity()) return resize(`${width.valueAsNumber}x${height.valueAsNumber}`, Number(length()));
    update({ remark: { text: `A side has from ${side.min} to ${side.max} cells, so the size stays as it was.`, tone: "warn" } });
    drawSize();
  });
}
$("scramble").addEventListener("click", () => scramble(Number(length())));

/** A list to edit, in which every tile costs 1. */
const evenCosts = () => Array(Math.max(...(shown("board")?.board ?? [1]))).fill(1).join(",");

measure.addEventListener("change", () => {
  const { metric, cost } = measures.find(({ name }) => name === measure.value)?.rules ?? { cost: evenCosts() };
  enter({ metric, cost });
});
alike.addEventListener("change", () => enter({ alike: alike.checked || undefined }));
