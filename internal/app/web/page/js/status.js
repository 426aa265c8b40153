// What the solver says apart from its answers.

import { $, say } from "./dom.js";
import { capital } from "./format.js";
import { state, watch } from "./state.js";

const sentence = (text) => `${capital(text)}.`;

watch(
  () => [state.building, state.build],
  (building, build) => {
    $("building").hidden = !build && (!building || building.done === building.total);
    $("building").querySelector("progress").value = building ? building.done / building.total : 0;
    $("building").querySelector("p").textContent = building?.reasons.map(sentence).join(" ") || "Building a table.";
  },
);
watch(() => [state.notice], (notice) => say($("notice"), notice, "warn"));
