package rules

import (
	"errors"
	"fmt"
	"slices"

	"taquin/internal/grid"
	"taquin/internal/text"
	"taquin/puzzle"
)

// ParseLock reads locked tiles, as in "1..4,9", and returns them in ascending order. [text.Ranges] writes them.
func ParseLock(list string) ([]int, error) {
	tiles, err := text.ParseRanges(list, puzzle.MaxSide*puzzle.MaxSide-1)
	if err == nil && len(tiles) == 0 {
		err = errors.New("it must name tiles, as in 5 or 1..4,9")
	}
	slices.Sort(tiles)
	return tiles, err
}

func (g *Game) setLock(lock []int) error {
	g.locked = make([]bool, g.Goal.Size().Cells())
	for _, label := range lock {
		found := false
		for tile := 1; tile < len(g.locked); tile++ {
			if g.Label(tile) == label {
				g.locked[tile], found = true, true
			}
		}
		if !found {
			return fmt.Errorf("the %v board has no tile %d to lock", g.Goal.Size(), label)
		}
	}
	return nil
}

// IsLocked reports whether a tile may not move.
func (g *Game) IsLocked(tile int) bool { return g.locked != nil && g.locked[tile] }

// Lock returns the numbers on the locked tiles, ascending and each once.
func (g *Game) Lock() []int {
	return g.distinctLabels(slices.DeleteFunc(g.Goal.Tiles(), func(tile int) bool { return !g.IsLocked(tile) }))
}

// IsWall reports whether Goal has a locked tile in a cell. See [Game.For].
func (g *Game) IsWall(cell int) bool { return g.IsLocked(g.Goal.Tile(cell)) }

// Free returns the cells that are no walls, for a game that passes [grid.Check].
func (g *Game) Free() (cells grid.Set) {
	for cell := range g.Goal.Size().Cells() {
		if !g.IsWall(cell) {
			cells |= 1 << cell
		}
	}
	return cells
}

// For returns the game whose Goal has the walls of a solvable board. They differ from
// board to board where a locked tile may lie in an open cell.
func (g *Game) For(board puzzle.Board) *Game {
	for cell := range g.locked {
		if g.IsWall(cell) != g.IsLocked(board.Tile(cell)) {
			own := *g
			own.Goal, _ = g.GoalFor(board)
			return &own
		}
	}
	return g
}

// Apply is [puzzle.Board.Apply], to which the move of a locked tile is illegal too.
func (g *Game) Apply(board puzzle.Board, moves ...puzzle.Move) (puzzle.Board, error) {
	blank := board.Blank()
	for i := 0; g.Has(Walls) && i < len(moves); i++ {
		next, inside := board.Size().Neighbour(blank, moves[i])
		if !inside {
			break
		}
		tile := board.Tile(next)
		if g.IsLocked(tile) {
			reached, _ := board.Apply(moves[:i]...)
			return reached, fmt.Errorf("%w, as tile %d is locked", &puzzle.IllegalMoveError{Index: i, Move: moves[i]}, g.Label(tile))
		}
		blank = next
	}
	return board.Apply(moves...)
}
