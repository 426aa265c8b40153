// What the solver says apart from its answers.

import { $, say } from "./dom.js";
import { capital } from "./format.js";
import { state, watch } from "./state.js";

const sentence = (text) => `${capital(text)}.`;

watch(
  () => [state.building],
  (building) => {
    $("building").hidden = !building || building.done === building.total;
    if (!building) return;
    $("building").firstChild.value = building.done / building.total;
    $("building").lastChild.textContent = building.reasons.map(sentence).join(" ") || "Building a table.";
  },
);
watch(() => [state.notice], (notice) => say($("notice"), notice, "warn"));
