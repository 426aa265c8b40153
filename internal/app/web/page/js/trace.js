// The Trace panel: a search one expansion at a time, with its tree, OPEN and CLOSED.

import { post } from "./api.js";
import { linkHeuristic, offer } from "./choices.js";
import { rowHues } from "./colours.js";
import { $, html, say } from "./dom.js";
import { count, plural } from "./format.js";
import { searchButton } from "./searchbutton.js";
import { direct, showStart } from "./stage.js";
import { onProblemChange, problem, request, tab } from "./state.js";
import { write } from "./tiles.js";
import { Transport } from "./transport.js";
import { Tree } from "./tree.js";

/** The search stops here, well past the expansions that the server records. */
const maxNodes = 20000;

const [algorithm, heuristic] = [$("trace-algorithm"), $("trace-heuristic")];
let result, tiles;
let frames = []; // {iteration, step}, or with ending the solution
let tree, drawnIteration;

const player = new Transport($("trace-player"), show);

function listBoards(list, { nodes, priority }, ids) {
  const p = problem.get();
  const hues = rowHues(p);
  const cell = (tile) => (tile ? html("span", { class: "hued", "--hue": hues[tile] }, tile) : html("span"));
  const item = ({ board, value }) =>
    html("li", {}, html("div", { class: "mini", "--columns": p.width, role: "img", "aria-label": write(p, board) }, ...board.map(cell)), `${priority} ${value}`);
  list.replaceChildren(...ids.map((id) => item(nodes[id])));
}

function describe({ iteration, step, ending }) {
  const { nodes, steps, priority } = result.iterations[iteration];
  if (ending) return `The goal is reached in ${plural(result.length, "move")}${result.optimal ? ", which is proven optimal" : ""}.`;
  if (step < 0) return `The start waits in OPEN. Each node of the tree shows its ${priority}.`;
  const { g, h, children } = nodes[steps[step].node];
  const fates = Object.entries(Object.groupBy(children, (child) => nodes[child].fate)).map(([fate, ids]) => `${ids.length} ${fate}`);
  const opening = result.iterations.length > 1 ? `Iteration ${iteration + 1} expands` : "Expands";
  return `${opening} a node with g ${g}, h ${h}, f ${g + h}. Children: ${fates.join(", ") || "none"}.`;
}

function show(index) {
  const frame = frames[index];
  if (!frame) return;
  const iteration = result.iterations[frame.iteration];
  if (iteration !== drawnIteration) [tree, drawnIteration] = [new Tree($("tree"), iteration), iteration];
  tree.show(frame.step, frame.ending);

  const step = iteration.steps[frame.step] ?? { node: 0, open: [0], open_count: 1, closed: [], closed_count: 0 };
  $("trace-step").textContent = describe(frame);
  $("open-title").textContent = `OPEN: ${count(step.open_count)}, the next first`;
  $("closed-title").textContent = `${iteration.keeps_closed ? "CLOSED" : "Expanded, but not kept"}: ${count(step.closed_count)}, the latest first`;
  listBoards($("open"), iteration, step.open);
  listBoards($("closed"), iteration, step.closed.toReversed());
  tiles = frame.ending ? problem.get().goal : iteration.nodes[step.node].board;
  showStart();
}

function clear(message) {
  [frames, tiles] = [[], undefined];
  player.load(0);
  $("trace-view").hidden = true;
  say($("trace-message"), message);
}

async function trace(signal) {
  clear("Searching…");
  result = await post("trace", request({ algorithm: algorithm.value, heuristic: heuristic.value, max_nodes: maxNodes }), signal);
  frames = result.iterations.flatMap(({ steps }, iteration) => steps.map((_, step) => ({ iteration, step })));
  if (frames.length === 0) return clear(result.message ?? "The start is the goal, so nothing is expanded.");
  const cut = result.omitted > 0 || result.moves === undefined;
  say($("trace-message"), cut ? `These are only the first ${count(frames.length)} expansions. A shorter scramble shows a whole search.` : "", "warn");
  if (!cut) frames.push({ ...frames.at(-1), ending: true });
  frames.unshift({ iteration: 0, step: -1 });
  $("trace-view").hidden = false;
  player.load(frames.length - 1);
  if (document.activeElement === $("trace")) player.focus();
}

export function initTrace(info) {
  offer(algorithm, info.algorithms.filter((name) => name !== "quick"), "astar");
  offer(heuristic, info.heuristics, "manhattan");
  linkHeuristic(algorithm, heuristic, info);
  searchButton($("trace"), $("trace-message"), trace);
  onProblemChange(() => clear("Steps through a search, with its tree, OPEN and CLOSED. It suits a scramble of 5 or 10 moves."));
  tab.watch(() => player.pause());
  direct("trace", () => tiles && { tiles, onKey: (key) => player.press(key), caption: "The board follows the search.", keys: "Arrow keys step, and space plays." });
}
