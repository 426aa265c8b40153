// The fields that show and set the rules.

import { $ } from "./dom.js";
import { measureOf, measures } from "./rules.js";
import { chooseRules, chosenRules, typeCosts } from "./setup.js";
import { state, watch } from "./state.js";

const [measure, costs, alike] = ["measure", "costs-text", "alike"].map($);

measure.replaceChildren(...measures.map(({ name, title }) => new Option(title, name)), new Option("Your own costs", ""));

function draw() {
  const rules = chosenRules();
  measure.value = "costs" in state.unread ? "" : measureOf(rules);
  $("costs-field").hidden = measure.value !== "";
  if (costs.value !== (rules.cost ?? "")) costs.value = rules.cost ?? "";
  costs.ariaInvalid = state.fault?.field === "cost";
  alike.checked = Boolean(rules.alike);
}

/** A list to edit, in which every tile costs 1. */
const evenCosts = () => Array(Math.max(...(state.problem?.board ?? [1]))).fill(1).join(",");

watch(() => [state.problem, state.unread, state.fault], draw);
measure.addEventListener("change", () => {
  const { metric, cost } = measures.find(({ name }) => name === measure.value)?.rules ?? { cost: evenCosts() };
  chooseRules({ metric, cost });
});
costs.addEventListener("input", () => typeCosts(costs.value));
alike.addEventListener("change", () => chooseRules({ alike: alike.checked || undefined }));
