// Numbers and names as the page writes them.

export const count = (n) => n.toLocaleString("en");
export const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;

export function duration(seconds) {
  const [scale, unit] = seconds >= 1 ? [1, "s"] : seconds >= 1e-3 ? [1e3, "ms"] : [1e6, "µs"];
  return `${Number((seconds * scale).toPrecision(3))} ${unit}`;
}

const titles = {
  "ida": "IDA*, tuned",
  "ida-plain": "IDA*, textbook",
  "astar": "A*",
  "bfs": "Breadth-first",
  "dfs": "Depth-first",
  "ucs": "Uniform-cost",
  "ids": "Iterative deepening",
  "greedy": "Greedy best-first",
  "local": "Local best-first",
  "quick": "Quick, any size",
  "pdb": "Pattern tables",
  "misplaced": "Misplaced tiles",
  "euclidean": "Euclidean",
  "manhattan": "Manhattan",
  "linear-conflict": "Linear conflict",
  "walking-distance": "Walking distance",
  "none": "None",
};

/** The title of an algorithm or a heuristic. */
export const title = (name) => titles[name] ?? name;

/** A partition by the sizes of its patterns: "7-8+1..4/5,6" is "7-8 + 4-2". */
export function partitionTitle(partition) {
  const span = (item) => item.split("..").at(-1) - item.split("..")[0] + 1;
  const tiles = (pattern) => pattern.split(",").reduce((sum, item) => sum + span(item), 0);
  const sizes = (term) => (term.includes("-") ? term : term.split("/").map(tiles).join("-"));
  return `${partition.split("+").map(sizes).join(" + ")} tiles`;
}
