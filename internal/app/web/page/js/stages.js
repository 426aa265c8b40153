// Solving by stages: the choice of a plan, which Solve and Play share, and how stages are shown.
// A plan lists the tiles of each stage.

import { groupHues } from "./colours.js";
import { $ } from "./dom.js";
import { enter } from "./setup.js";
import { state, watch } from "./state.js";

const titles = new Map([["", "Shortest"], ["rows", "Row by row"], ["fringe", "Fringe"]]);

/** Groups of tiles, which only an address gives, are their own title. */
export const planTitle = (name) => titles.get(name) ?? name;

/** The part of a scene that colours the tiles by stage, and dims those of the finished ones until all are. */
export const staged = (plan, finished) => ({ hues: groupHues(plan), dimmed: finished < plan.length ? plan.slice(0, finished).flat() : [] });

for (const select of [$("solve-stages"), $("play-stages")]) {
  select.addEventListener("change", () => enter({ stages: select.value || undefined }));
  watch(
    () => [state.entry.stages ?? ""],
    (chosen) => select.replaceChildren(...[...new Set([...titles.keys(), chosen])].map((name) => new Option(planTitle(name), name, false, name === chosen))),
  );
}
