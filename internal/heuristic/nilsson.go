package heuristic

import (
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// Nilsson is the Manhattan distance plus three times the sequence score (Nilsson,
// 1971). Going clockwise round the edge, a tile scores 2 unless what follows it is the
// next tile round the goal's edge. A tile inside scores 1 unless it is at home.
//
// It was made for the 8-puzzle with the blank's home in the centre, and overestimates.
func Nilsson(goal puzzle.Board) Evaluator {
	size, home, manhattan := goal.Size(), grid.Tiles(goal), everyStep.costs(rules.Usual(goal))
	var edge grid.Set
	var next, successor [grid.MaxCells]int // by cell, and by tile
	for tile := range successor {
		successor[tile] = -1
	}
	cell := 0
	for _, m := range []puzzle.Move{puzzle.Right, puzzle.Down, puzzle.Left, puzzle.Up} {
		for to, ok := size.Neighbour(cell, m); ok; to, ok = size.Neighbour(cell, m) {
			edge |= 1 << cell
			next[cell], successor[home[cell]] = to, int(home[to])
			cell = to
		}
	}
	return Function(func(tiles []uint8) int {
		score := 0
		for cell, tile := range tiles {
			onEdge := edge&(1<<cell) != 0
			switch {
			case tile == 0:
			case onEdge && int(tiles[next[cell]]) != successor[tile]:
				score += 2
			case !onEdge && tile != home[cell]:
				score++
			}
		}
		return manhattan.sum(tiles) + 3*score
	})
}
