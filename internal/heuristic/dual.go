package heuristic

import (
	"slices"
	"sync"

	"taquin/internal/grid"
	"taquin/internal/table/lookup"
	"taquin/internal/table/tableset"
)

// dual looks up the reversed problem, as [lookup.ReversedTurns] explains.
type dual struct {
	home      []int
	reversals [grid.MaxCells][]reversal // by the blank's cell
	scratch   sync.Pool
}

// reversal is one lookup. The board is turned, and its tiles then become those of goal.
type reversal struct {
	turn      lookup.Turn
	goal      []uint8
	evaluator Evaluator
}

// ofVariant returns the estimator of tables that are compressed, or have dual lookups.
func ofVariant(v *tableset.Variant) Estimator {
	read := Tables
	if len(v.Compressed) > 0 {
		read = func(views *lookup.Heuristic) Evaluator { return newCompressed(views, v.Compressed) }
	}
	forward, goal := Infallible(read(v.Forward)), v.Forward.Goal
	if len(v.Reversed) == 0 {
		return forward
	}
	d, memoSize := &dual{home: goal.Positions()}, 0
	for blank := range d.home {
		for _, turn := range lookup.ReversedTurns(goal, blank, v.Mirrored) {
			views := v.Reversed[int(turn[blank])]
			d.reversals[blank] = append(d.reversals[blank], reversal{turn, grid.Tiles(views.Goal), read(views)})
			memoSize = max(memoSize, len(views.Slots))
		}
	}
	d.scratch.New = func() any { return new(make([]byte, len(d.home)+memoSize)) }
	return Greatest(forward, Infallible(Function(d.value)))
}

// value begins afresh for each board, since one move renames two tiles of the reversed problem.
func (d *dual) value(tiles []uint8) (most int) {
	scratch := d.scratch.Get().(*[]byte)
	defer d.scratch.Put(scratch)
	board, memo := (*scratch)[:len(tiles)], (*scratch)[len(tiles):]
	reversals := d.reversals[slices.Index(tiles, 0)]
	for i := range reversals {
		r := &reversals[i]
		for cell, tile := range tiles {
			board[r.turn[d.home[tile]]] = r.goal[r.turn[cell]]
		}
		most = max(most, r.evaluator.Evaluate(board, memo[:r.evaluator.MemoSize()]))
	}
	return most
}
