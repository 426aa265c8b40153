// Package export writes data sets and tables as files that NumPy reads.
package export

import (
	"io"
	"maps"
	"slices"

	"codeberg.org/sbinet/npyio/npz"

	"taquin/internal/app/scramble"
	"taquin/internal/grid"
	"taquin/puzzle"
)

// Dataset writes an .npz archive with a row for each board.
func Dataset(w io.Writer, goal puzzle.Board, groups []scramble.Group) error {
	var boards [][]uint8
	var lengths []int32
	var best [][]bool
	for _, g := range groups {
		for i := range g.Boards {
			boards, lengths, best = append(boards, grid.Tiles(g.Boards[i].Board)), append(lengths, int32(g.Length)), append(best, g.Boards[i].Best[:])
		}
	}
	rows := slices.Collect(slices.Chunk(grid.Tiles(goal), goal.Size().Width))
	return writeArchive(w, map[string]any{"board": boards, "length": lengths, "best_moves": best, "goal": rows})
}

func writeArchive(w io.Writer, arrays map[string]any) error {
	archive := npz.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(arrays)) {
		if err := archive.Write(name+".npy", arrays[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}
