// What the solver says apart from its answers.

import { $, say } from "./dom.js";
import { state, watch } from "./state.js";

const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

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
