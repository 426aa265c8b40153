package lookup

import (
	"slices"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// The dual value of a board is that of the reversed problem, from the goal to the board
// (Felner, Zahavi, Schaeffer and Holte, 2005). Renaming the tiles makes that board into a
// goal, but one with the blank elsewhere, which needs other tables. To keep those few, the
// board is first flipped so that its blank comes nearest to its home. The goal is then the
// true one with the blank and one tile swapped, so just that tile's pattern changes.

// Turn gives the image of each cell.
type Turn = [grid.MaxCells]uint8

// ReversedTurns returns the turns of a board under which its reversed problem is looked up:
// the flip, and if mirrored is set and the goal has a mirror, its mirror image too.
func ReversedTurns(goal puzzle.Board, blank int, mirrored bool) []Turn {
	size, all := goal.Size(), grid.Symmetries(goal.Size())
	flips := slices.DeleteFunc(all[:], func(s grid.Symmetry) bool { return s.Transposes })
	flip := slices.MinFunc(flips, func(a, b grid.Symmetry) int {
		return size.Distance(int(a.Cell[blank]), goal.Blank()) - size.Distance(int(b.Cell[blank]), goal.Blank())
	}).Cell
	mirror, exists := grid.Mirror(size, goal.Blank())
	if !mirrored || !exists {
		return []Turn{flip}
	}
	var image Turn
	for cell, flipped := range flip {
		image[cell] = mirror.Cell[flipped]
	}
	return []Turn{flip, image}
}

// WithBlankAt swaps a goal's blank with the tile on a cell. The patterns keep their tiles.
func WithBlankAt(goal puzzle.Board, partitions [][]grid.Set, cell int) (puzzle.Board, [][]grid.Set) {
	tiles := goal.Tiles()
	tiles[goal.Blank()], tiles[cell] = tiles[cell], 0
	swapped, _ := puzzle.NewBoard(goal.Size(), tiles) // they are the same tiles
	moved := make([][]grid.Set, len(partitions))
	for i, patterns := range partitions {
		for _, cells := range patterns {
			if cells.Has(cell) {
				cells ^= grid.SetOf(cell, goal.Blank())
			}
			moved[i] = append(moved[i], cells)
		}
	}
	return swapped, moved
}
