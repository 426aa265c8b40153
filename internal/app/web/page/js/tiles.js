// Boards as lists of tiles, row by row, with 0 as the blank. A move says where the blank goes.
// Alike tiles have the same number.

/** What a goal has in a cell where any tile will do. */
export const open = "*";

const steps = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };
export const opposite = { U: "D", D: "U", L: "R", R: "L" };

export const reversed = (moves) => [...moves].reverse().map((move) => opposite[move]);

export const place = (cell, width) => [cell % width, Math.floor(cell / width)];
export const reaches = (tiles, goal) => goal.every((wanted, cell) => wanted === open || wanted === tiles[cell]);

/** The goal with the tiles that it leaves out in its open cells: in their order, and the blank last. */
export function filled({ board, goal }) {
  const left = board.toSorted((a, b) => (a || Infinity) - (b || Infinity));
  for (const tile of goal) if (tile !== open) left.splice(left.indexOf(tile), 1);
  return goal.map((tile) => (tile === open ? left.shift() : tile));
}

/** The cell next to a cell in the direction of a move, or -1. */
export function neighbour({ width, height }, cell, move) {
  const [x, y] = place(cell, width).map((at, axis) => at + steps[move][axis]);
  return x < 0 || y < 0 || x >= width || y >= height ? -1 : y * width + x;
}

export function swapped(tiles, a, b) {
  return tiles.with(a, tiles[b]).with(b, tiles[a]);
}

/** The board after legal moves. */
export function after(size, tiles, moves) {
  const result = [...tiles];
  let blank = result.indexOf(0);
  for (const move of moves) {
    const next = neighbour(size, blank, move);
    [result[blank], result[next], blank] = [result[next], 0, next];
  }
  return result;
}

/** The moves that take the blank to a cell of its row or column; none for another cell, or one past a locked tile. */
export function movesTo({ width, lock = [] }, tiles, cell) {
  const blank = tiles.indexOf(0);
  const [[x, y], [blankX, blankY]] = [place(cell, width), place(blank, width)];
  if (x !== blankX && y !== blankY) return "";
  const [move, stride] = y === blankY ? (x < blankX ? ["L", -1] : ["R", 1]) : y < blankY ? ["U", -width] : ["D", width];
  const pushed = Array.from({ length: (cell - blank) / stride }, (_, i) => tiles[blank + (i + 1) * stride]);
  return pushed.some((tile) => lock.includes(tile)) ? "" : move.repeat(pushed.length);
}

export function canMove(problem, tiles, move) {
  const cell = neighbour(problem, tiles.indexOf(0), move);
  return cell >= 0 && !problem.lock.includes(tiles[cell]);
}

/** The board after random moves, none of which undoes the one before, unless the blank is in a dead end. */
export function walk(problem, tiles, length) {
  for (let back = ""; length > 0; length--) {
    const moves = [..."UDLR"].filter((move) => move !== back && canMove(problem, tiles, move));
    const move = moves[Math.floor(Math.random() * moves.length)] ?? back;
    [tiles, back] = [after(problem, tiles, move), opposite[move] ?? ""];
  }
  return tiles;
}

/** The board as text, such as "1 2 3/4 5 6/7 8 0". */
export function write({ width }, tiles, between = " ") {
  return tiles.map((tile, cell) => (cell === 0 ? "" : cell % width ? between : "/") + tile).join("");
}
