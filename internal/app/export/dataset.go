// Package export writes data sets and tables as files that NumPy reads.
package export

import (
	"io"

	"taquin/internal/app/scramble"
	"taquin/internal/grid"
	"taquin/puzzle"
)

// Dataset writes an .npz archive with a row for each board.
func Dataset(w io.Writer, goal puzzle.Board, groups []scramble.Group) error {
	var boards []uint8
	var lengths []int32
	var best []bool
	for _, g := range groups {
		for _, b := range g.Boards {
			boards = append(boards, grid.Tiles(b.Board)...)
			lengths = append(lengths, int32(g.Length))
			best = append(best, b.Best[:]...)
		}
	}
	size := goal.Size()
	return writeArchive(w, map[string]array{
		"board": arrayOf(boards, size.Cells()), "length": arrayOf(lengths), "best_moves": arrayOf(best, 4), "goal": arrayOf(grid.Tiles(goal), size.Width),
	})
}
