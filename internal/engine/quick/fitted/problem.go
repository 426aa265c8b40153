package fitted

import (
	"slices"

	"taquin/internal/engine/quick/anytime"
	"taquin/puzzle"
)

// Problem is a solvable board with its goal.
type Problem struct {
	Size puzzle.Size
	// Homes has for each cell the goal's cell of what is on it, the blank included.
	Homes []int
	Blank int

	// names, if set, tells the tile of each home by another number than that
	// home. A board then has the same hash in a problem and in its reverse.
	names []int
}

// NewProblem returns the problem of taking a board to a goal.
func NewProblem(board, goal puzzle.Board) Problem {
	homes, positions := board.Tiles(), goal.Positions()
	for cell, tile := range homes {
		homes[cell] = positions[tile]
	}
	return Problem{Size: board.Size(), Homes: homes, Blank: board.Blank()}
}

// reversed returns the problem of taking the goal to the board.
func (p Problem) reversed() Problem {
	homes := make([]int, len(p.Homes))
	for cell, home := range p.Homes {
		homes[home] = cell
	}
	return Problem{p.Size, homes, p.Homes[p.Blank], p.Homes}
}

// tileKey returns the key of the tile with some home. A board's hash is the sum
// over its tiles of this key times their cell's.
func (p Problem) tileKey(home int) uint32 {
	if p.names != nil {
		home = p.names[home]
	}
	return uint32(anytime.Mix(uint64(maxCells+home+1))) | 1
}

func cellKey(cell int) node { return node(anytime.Mix(uint64(cell+1))) << hashShift }

func (p Problem) hash() (sum node) {
	for cell, home := range p.Homes {
		if cell != p.Blank {
			sum += node(p.tileKey(home)) * cellKey(cell)
		}
	}
	return sum
}

func (p Problem) isSolvedBy(path puzzle.Path) bool {
	homes, blank := slices.Clone(p.Homes), p.Blank
	for _, m := range path {
		next, ok := p.Size.Neighbour(blank, m)
		if !ok {
			return false
		}
		homes[blank], homes[next], blank = homes[next], homes[blank], next
	}
	return slices.IsSorted(homes)
}
