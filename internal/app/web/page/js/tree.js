// Draws the tree of one iteration. It is laid out whole, so that nodes keep their places as it grows.

import { svg } from "./dom.js";

const [radius, columnWidth, rowHeight] = [11, 26, 40];
/** A wide tree shrinks to fit beside a scrollbar, but only so far. */
const [scrollbar, leastScale] = [16, 0.75];

/** Gives each leaf a column, and centres each parent over its children. */
function layOut(nodes) {
  const points = [];
  let columns = 0;
  const visit = (id, depth, parent) => {
    const xs = nodes[id].children.map((child) => visit(child, depth + 1, id));
    const x = xs.length ? (xs[0] + xs.at(-1)) / 2 : ++columns * columnWidth;
    points[id] = { x, y: (depth + 0.6) * rowHeight, parent };
    return x;
  };
  visit(0, 0);
  return { points, width: (columns + 1) * columnWidth, height: Math.max(...points.map(({ y }) => y)) + 0.6 * rowHeight };
}

export function drawTree(root, { nodes, steps }) {
  const { points, width, height } = layOut(nodes);
  const groups = nodes.map(({ g, h, value, fate, unreached }, id) => {
    const { x, y, parent } = points[id];
    const group = svg("g", {}, svg("title", {}, `g ${g}, h ${h}, ${unreached ? "never reached" : fate}`), svg("circle", { cx: x, cy: y, r: radius }), svg("text", { x, y }, Number(value.toFixed(1))));
    if (parent !== undefined) {
      const [top, bottom] = [points[parent].y + radius, y - radius];
      const middle = (top + bottom) / 2;
      group.prepend(svg("path", { d: `M${points[parent].x} ${top}C${points[parent].x} ${middle} ${x} ${middle} ${x} ${bottom}` }));
    }
    return group;
  });
  const scale = Math.max(leastScale, Math.min(1, (root.offsetWidth - scrollbar) / width));
  const box = { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale };
  root.replaceChildren(svg("svg", box, ...groups));

  /** Shows the tree after a step, or before the first if step is -1. */
  function show(step, withSolution) {
    const states = ["open"];
    for (const { node, replaced = [] } of steps.slice(0, step + 1)) {
      states[node] = "closed";
      for (const child of nodes[node].children) states[child] = nodes[child].unreached ? "unreached" : nodes[child].fate === "open" ? "open" : "dropped";
      for (const old of replaced) states[old] = "dropped";
    }
    const current = steps[step]?.node ?? 0;
    if (step >= 0 && !withSolution) states[current] = "current";
    groups.forEach((group, id) => group.setAttribute("class", withSolution && nodes[id].on_path ? "solution" : (states[id] ?? "unborn")));
    const { x, y } = points[current];
    root.scrollTo(x * scale - root.clientWidth / 2, (y + rowHeight) * scale - root.clientHeight * 0.75);
  }
  return { show };
}
