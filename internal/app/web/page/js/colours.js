// The hues of tiles, in degrees of OKLCH.

const palette = [38, 88, 168, 250, 315, 128, 208, 355];

export const patternHue = (index) => palette[index % palette.length];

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
