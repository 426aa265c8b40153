// The hues of tiles, in degrees of OKLCH.

import { html } from "./dom.js";

const palette = [38, 88, 168, 250, 315, 128, 208, 355];

/** The hue of a pattern or of a stage. */
export const patternHue = (index) => palette[index % palette.length];

/** Gives the tiles of each group, be it a pattern or a stage, one hue. */
export const groupHues = (groups) => Object.fromEntries(groups.flatMap((tiles, index) => tiles.map((tile) => [tile, patternHue(index)])));

/** The tiles of a group, in its colour. */
export const chips = (tiles, index) => html("div", { class: "chips hued", "--hue": patternHue(index) }, ...tiles.map((tile) => html("span", {}, tile)));

/** Gives each tile the hue of its row in the goal, or alike tiles that of their number. One that the goal does not want has none. */
export function tileHues({ goal, board, width, height }) {
  const numbers = [...new Set(board)].sort((a, b) => a - b);
  const spread = (index, total) => (total <= 5 ? palette[index] : palette[0] + (280 * index) / (total - 1));
  const hues = {};
  goal.forEach((tile, cell) => {
    if (tile > 0) hues[tile] = numbers.length < board.length ? spread(numbers.indexOf(tile) - 1, numbers.length - 1) : spread(Math.floor(cell / width), height);
  });
  return hues;
}
