// Package grid holds the geometry of boards that are small enough to search
// exhaustively: adjacency as tables, sets of cells as bit masks, and symmetries.
package grid

import (
	"fmt"

	"taquin/puzzle"
)

// MaxCells is the size of the largest board that tables and optimal searches take.
const MaxCells = 25

// Off stands for the cell beyond an edge.
const Off = 0xff

// Grid is the adjacency of one board size.
type Grid struct {
	puzzle.Size
	// Next gives the cell that the blank reaches by each move, or Off.
	Next [MaxCells][4]uint8
	// Towards gives, for a cell and a move, the cells from which that move leads nearer to it.
	Towards [MaxCells][4]Set
	// Dark holds every other cell, as on a chessboard.
	Dark Set

	all, notLeft, notRight Set
}

// Check reports a size that is invalid or has more than MaxCells cells.
func Check(size puzzle.Size) error {
	if err := size.Validate(); err != nil {
		return err
	}
	if size.Cells() > MaxCells {
		return fmt.Errorf("a %v board has %d cells, and tables and exact searches take at most %d", size, size.Cells(), MaxCells)
	}
	return nil
}

// New returns the grid of a size that passes [Check].
func New(size puzzle.Size) *Grid {
	g := &Grid{Size: size, all: 1<<size.Cells() - 1}
	for cell := range size.Cells() {
		for m := puzzle.Up; m <= puzzle.Down; m++ {
			g.Next[cell][m] = Off
			if next, ok := size.Neighbour(cell, m); ok {
				g.Next[cell][m] = uint8(next)
				g.markTowards(cell, next, m)
			}
		}
		g.Dark |= Set(size.Distance(0, cell)%2) << cell
		if g.Next[cell][puzzle.Left] != Off {
			g.notLeft |= 1 << cell
		}
		if g.Next[cell][puzzle.Right] != Off {
			g.notRight |= 1 << cell
		}
	}
	return g
}

// Within returns the grid on which the blank keeps to some cells. Only Next knows of the walls.
func (g *Grid) Within(free Set) *Grid {
	walled := *g
	for cell := range g.Cells() {
		for m, next := range g.Next[cell] {
			if !free.Has(cell) || !free.Has(int(next)) {
				walled.Next[cell][m] = Off
			}
		}
	}
	return &walled
}

func (g *Grid) markTowards(from, to int, m puzzle.Move) {
	for target := range g.Cells() {
		if g.Distance(to, target) < g.Distance(from, target) {
			g.Towards[target][m] |= 1 << from
		}
	}
}

// Tiles returns a board's tiles, row by row, as bytes.
func Tiles(board puzzle.Board) []uint8 {
	tiles := make([]uint8, board.Size().Cells())
	for cell := range tiles {
		tiles[cell] = uint8(board.Tile(cell))
	}
	return tiles
}

// Board is the inverse of [Tiles].
func Board(size puzzle.Size, tiles []uint8) puzzle.Board {
	numbers := make([]int, len(tiles))
	for cell, tile := range tiles {
		numbers[cell] = int(tile)
	}
	board, _ := puzzle.NewBoard(size, numbers) // they were a board's
	return board
}
