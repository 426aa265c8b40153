package heuristic

import (
	"taquin/internal/grid"
	"taquin/puzzle"
)

// Gaschnig counts the moves needed if any tile could jump into the blank (Gaschnig,
// 1979). Each misplaced tile takes one, and the blank takes one more to enter each
// cycle of misplaced tiles that it is not already in.
func Gaschnig(goal puzzle.Board) Evaluator {
	homes := goal.Positions()
	return Function(func(tiles []uint8) (moves int) {
		var seen grid.Set
		for first, tile := range tiles {
			if homes[tile] == first || seen&(1<<first) != 0 {
				continue
			}
			moves++
			for cell := first; seen&(1<<cell) == 0; cell = homes[tiles[cell]] {
				seen |= 1 << cell
				if tiles[cell] == 0 {
					moves-- // there is no need to enter this cycle
				} else {
					moves++
				}
			}
		}
		return moves
	})
}
