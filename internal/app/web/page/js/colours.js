// The hues of tiles, in degrees of OKLCH.

const palette = [38, 88, 168, 250, 315, 128, 208, 355];

export const patternHue = (index) => palette[index % palette.length];

/** Gives each tile the hue of its row in the goal. */
export function rowHues({ goal, width, height }) {
  const hues = [];
  goal.forEach((tile, cell) => {
    const row = Math.floor(cell / width);
    hues[tile] = height <= 5 ? palette[row] : palette[0] + (280 * row) / (height - 1);
  });
  return hues;
}
