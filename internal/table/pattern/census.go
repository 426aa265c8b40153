package pattern

import (
	"context"
	"fmt"

	"taquin/internal/grid"
	"taquin/internal/table"
	"taquin/puzzle"
)

// MaxCensusCells is the size of the largest board whose distances can be counted.
const MaxCensusCells = MaxTiles + 2

// Census counts the boards at each distance from a goal whose blank is in the given cell.
//
// It is the search of a build, for the pattern of all the tiles. That is one tile more than a
// bitmap can order, so one tile is kept apart: a cohort is the blank's cell and that tile's.
func Census(ctx context.Context, size puzzle.Size, goalBlank, threads int, progress table.Progress) ([]uint64, error) {
	cells := size.Cells()
	if cells > MaxCensusCells {
		return nil, fmt.Errorf("a %v board has %d cells, and a census takes at most %d", size, cells, MaxCensusCells)
	}
	// The counts are those of any turn of the board, and of any order of the goal's tiles.
	id, frame := Identify(size, grid.New(size).All()&^grid.SetOf(goalBlank), goalBlank, false)
	g, blank := grid.New(id.Size), int(frame.Cell[goalBlank])
	s := newSearch(censusGraph(g), cells*cells, cells-2, g.Width)
	s.goal = node{cohort: uint32(blank*cells + id.Cells.First())}
	s.parity = parityOf(g, grid.SetOf(blank))
	s.entries = uint64(cells*(cells-1)) * uint64(factorial(cells-2)) / 2
	return s.run(ctx, threads, progress)
}

func censusGraph(g *grid.Grid) (moves graph) {
	cells := g.Cells()
	for blank := range cells {
		nodes := &moves.nodes[parityOf(g, grid.SetOf(blank))]
		for apart := range (g.All() &^ grid.SetOf(blank)).Each {
			set, first := g.All()&^grid.SetOf(blank, apart), len(moves.edges)
			for from := range (g.Around(grid.SetOf(blank)) &^ grid.SetOf(blank)).Each {
				if from == apart {
					moves.edges = append(moves.edges, newEdge(from*cells+blank, span{}))
				} else {
					moves.edges = append(moves.edges, newEdge(from*cells+apart, spanOf(set, from, blank)))
				}
			}
			*nodes = append(*nodes, node{set, uint32(blank*cells + apart), uint32(first), uint32(len(moves.edges))})
		}
	}
	return moves
}
