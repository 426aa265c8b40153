// Tables that are built and kept in this browser. A server offers neither: its owner runs pdbgen.

import { ask, whileWanted } from "./api.js";
import { forgetTables } from "./connection.js";
import { $, say } from "./dom.js";
import { count } from "./format.js";
import { partitionTitle, request } from "./problem.js";
import { refresh } from "./setup.js";
import { state, update, watch } from "./state.js";

/** The partition that the solver offers to build, and its bytes. */
const offer = () => (!state.fault && Object.entries(state.problem?.unbuilt ?? {})[0]) || [];

function end(text, tone) {
  update({ build: null, building: null });
  say($("build-message"), text, tone);
  refresh();
}

// Only this request names tables that are not there, so no search ever waits for them.
whileWanted(
  () => [state.build],
  async (signal) => {
    await ask("explain", state.build, signal);
    end(`The tables of ${partitionTitle(state.build.partition)} are ready.`, "good");
  },
  ({ message }) => end(message, "bad"),
);

$("build").addEventListener("click", () => {
  say($("build-message"));
  update({ build: request({ partition: offer()[0] }, state.problem.goal) });
});
$("cancel-build").addEventListener("click", () => end("The build was cancelled."));
$("forget-tables").hidden = !forgetTables;
$("forget-tables").addEventListener("click", () =>
  forgetTables().then(
    () => end("The stored tables are deleted. A search builds small ones when it needs them.", "good"),
    ({ message }) => end(message, "bad"),
  ),
);

watch(
  () => [state.build, offer()[0], offer()[1]],
  (build, partition, bytes) => {
    $("cancel-build").hidden = !build;
    $("build").hidden = !partition;
    $("build").disabled = $("forget-tables").disabled = Boolean(build);
    if (partition) $("build").textContent = `Build ${partitionTitle(partition)}: ${count(Math.ceil(bytes / 1e6))} MB`;
  },
);
