package api

import (
	"taquin/internal/grid"
	"taquin/internal/table/partition"
	"taquin/internal/table/tableset"
)

// Explanation splits the value that the tables give a board.
type Explanation struct {
	Partition string `json:"partition"`
	H         int    `json:"h"`
	Manhattan int    `json:"manhattan"`
	Sums      []Sum  `json:"sums"`
}

// Sum is one division of the tiles, or its mirror image.
type Sum struct {
	Total    int     `json:"total"`
	Mirrored bool    `json:"mirrored"`
	Shares   []share `json:"shares"`
}

type share struct {
	Tiles     []int `json:"tiles"`
	Moves     int   `json:"moves"`
	Manhattan int   `json:"manhattan"`
}

// explain gives each table's share of h, beside the Manhattan distance of its tiles.
func (j *job) explain() (_ any, err error) {
	if j.game.Kind != 0 {
		return nil, Invalidf("%v", j.game.Kind.Refusal("the view of each table's share"))
	}
	if err := j.start(); err != nil {
		return nil, err
	}
	var e Explanation
	board, goal := j.Board, j.Goal
	// The solver keeps the tables that it loads, and Load below then shares them.
	e.H, _, err = j.solver.Estimate(j.ctx, board, goal, j.options)
	if err != nil {
		return nil, err
	}
	tables, err := tableset.Load(j.ctx, j.config.Store, j.game, tableset.Choice{Partition: j.options.Partition, Kind: j.options.Kind}, tableset.Never)
	if err != nil {
		return nil, err
	}
	h := tables.Patterns
	values := make([]uint8, len(h.Slots))
	if err := h.Values(grid.Tiles(board), values); err != nil {
		return nil, err
	}

	e.Partition = tables.Name
	cells, homes := board.Positions(), goal.Positions()
	manhattan := func(tiles []int) (moves int) {
		for _, tile := range tiles {
			if tile != 0 {
				moves += goal.Size().Distance(cells[tile], homes[tile])
			}
		}
		return moves
	}
	e.Manhattan = manhattan(goal.Tiles())
	for _, view := range h.Views {
		sum := Sum{Total: view.Sum(values), Mirrored: view.Mirrored}
		for _, slot := range view.Slots {
			tiles := partition.TilesOn(goal, h.Slots[slot].Cells)
			sum.Shares = append(sum.Shares, share{tiles, int(values[slot]), manhattan(tiles)})
		}
		e.Sums = append(e.Sums, sum)
	}
	return e, nil
}
