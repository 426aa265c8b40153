// The Trace panel: a search one expansion at a time, with its tree, OPEN and CLOSED.

import { tileHues } from "./colours.js";
import { $, html, reveal, say } from "./dom.js";
import { count, plural } from "./format.js";
import { isTuned, searchMenus } from "./menus.js";
import { work } from "./problem.js";
import { amount, costIn } from "./rules.js";
import { searchButton, whyUnanswered } from "./searchbutton.js";
import { setScene } from "./stage.js";
import { derived, state, watch } from "./state.js";
import { after, write } from "./tiles.js";
import { Transport } from "./transport.js";
import { drawTree } from "./tree.js";

/** The search stops here, well past the expansions that the solver records. */
const maxNodes = 20000;

const search = searchMenus("trace", { offers: ({ traces }) => traces, preferredAlgorithm: "astar", preferredHeuristic: "manhattan" });

const result = () => work("trace")?.answer;
const isCut = ({ omitted, moves }) => omitted > 0 || moves === undefined;

/** Each is {iteration, step}. The first is before any step, and with ending the last shows the solution. */
const frames = derived(
  () => [result()],
  (answer) => {
    const steps = answer?.iterations.flatMap(({ steps }, iteration) => steps.map((_, step) => ({ iteration, step }))) ?? [];
    if (steps.length === 0) return [];
    return [{ iteration: 0, step: -1 }, ...steps, ...(isCut(answer) ? [] : [{ ...steps.at(-1), ending: true }])];
  },
);

const player = new Transport($("trace-player"), "trace", () => Math.max(frames().length - 1, 0));
const frame = () => frames()[player.step];
const iteration = () => result().iterations[frame().iteration];
const step = () => iteration().steps[frame().step] ?? { node: 0, open: [0], open_count: 1, closed: [], closed_count: 0 };
const tree = derived(() => [iteration()], (shown) => drawTree($("tree"), shown));

function listBoards(list, ids, total) {
  const [p, { nodes, priority }] = [state.problem, iteration()];
  const hues = tileHues(p);
  const cell = (tile) => (tile ? html("span", { class: tile in hues ? "hued" : "hued spare", "--hue": hues[tile] ?? 0 }, tile) : html("span"));
  const item = ({ board, value }) =>
    html("li", {}, html("div", { class: "mini", "--columns": p.width, role: "img", "aria-label": write(p, board) }, ...board.map(cell)), `${priority} ${count(value)}`);
  const rest = total > ids.length ? [html("li", { class: "more" }, `and ${count(total - ids.length)} more`)] : [];
  list.replaceChildren(...ids.map((id) => item(nodes[id])), ...rest);
}

function describeStep() {
  const [{ nodes, priority }, { optimal, iterations }] = [iteration(), result()];
  if (frame().ending) return `The goal is reached with ${amount(state.problem, costIn(result()))}${optimal ? ", which is proven optimal" : ""}.`;
  if (frame().step < 0) return `The start waits in OPEN. Each node of the tree shows its ${priority}.`;
  const { g, h, children } = nodes[step().node];
  const fates = Object.entries(Object.groupBy(children, (child) => nodes[child].fate)).map(([fate, ids]) => `${ids.length} ${fate}`);
  const opening = iterations.length > 1 ? `Iteration ${frame().iteration + 1} expands` : "Expands";
  return `${opening} a node with g ${count(g)}, h ${count(h)}, f ${count(g + h)}. Children: ${fates.join(", ") || "none"}.`;
}

function describeCounts({ label, answer: { generated, expanded, iterations } }) {
  const unreached = iterations.at(-1).nodes.filter((node) => node.unreached).length;
  const over = iterations.length > 1 ? ` in ${iterations.length} iterations, each with a tree of its own` : "";
  const why = ` The tree also draws, faintly, ${plural(unreached, "node")} never reached and not counted: this search makes a child only when it is done with the one before.`;
  const tuned = isTuned(label) ? " Solve and Compare run the tuned search in its place, which takes its nodes in batches." : "";
  return `${plural(generated, "node")} generated and ${count(expanded)} expanded${over}.${tuned}${unreached ? why : ""}`;
}

function message(trace) {
  if (!trace) return ["Steps through a search, with its tree, OPEN and CLOSED. It suits a scramble of 5 or 10 moves."];
  if (!trace.answer) return whyUnanswered(trace) ?? ["Searching…"];
  if (!frame()) return [trace.answer.message ?? "The start is the goal, so nothing is expanded."];
  if (isCut(trace.answer)) return [`These are only the first ${count(frames().length - 1)} expansions. A shorter scramble shows a whole search.`, "warn"];
  return [describeCounts(trace)];
}

function draw(trace) {
  say($("trace-message"), ...message(trace));
  $("trace-view").hidden = !frame();
  if (!frame() || state.tab !== "trace") return;
  const { open, open_count, closed, closed_count } = step();
  $("trace-label").textContent = trace.label.text;
  tree().show(frame().step, frame().ending);
  $("trace-step").textContent = describeStep();
  $("legend-unreached").hidden = !iteration().nodes.some((node) => node.unreached);
  $("open-title").textContent = `OPEN: ${count(open_count)}, the next first`;
  $("closed-title").textContent = `${iteration().keeps_closed ? "CLOSED" : "Expanded, but not kept"}: ${count(closed_count)}, the latest first`;
  listBoards($("open"), open, open_count);
  listBoards($("closed"), closed.toReversed(), closed_count);
}

watch(() => [work("trace"), frame(), state.tab], draw);
searchButton("trace", () => ({ label: { text: search.label(), ...search.fields() }, fields: { ...search.fields(), max_nodes: maxNodes } }), () => {
  if (!frame()) return reveal($("trace-message"));
  reveal($("tree"), $("trace-player"));
  player.focus();
});
setScene("trace", () => frame() && {
  tiles: frame().ending ? after(state.problem, state.problem.board, result().moves) : iteration().nodes[step().node].board,
  onKey: (key) => player.press(key),
  caption: "The board follows the search.",
  keys: "Arrow keys step, and space plays.",
});
