package heuristic

import (
	"context"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// Towards returns the heuristic for a search that goes back from the goal to the
// start. Tables and supplied heuristics are made for one goal, so they are not made
// again: forward, which is the spec's for the goal, is asked about renamed boards.
func (s Spec) Towards(ctx context.Context, start, goal puzzle.Board, forward Estimator) (Estimator, error) {
	if s.IsComputed() {
		return s.New(ctx, rules.Usual(start), nil)
	}
	return newRenamed(forward, start, goal), nil
}

// renamed estimates the distance to a start with a heuristic for another goal.
//
// Turning a board and renaming its tiles keep all distances, and make the start
// into the goal if a turn brings their blanks together. If none does, they make
// the goal of a board that is a few moves from the start, and those moves are taken
// off each value. That keeps it admissible and consistent.
//
// The inner estimator is not told a parent's value: tables, supplied heuristics and maxima all do without.
type renamed struct {
	Estimator
	cell, name [grid.MaxCells]uint8
	moves      int
}

func newRenamed(inner Estimator, start, goal puzzle.Board) *renamed {
	size := goal.Size()
	r := &renamed{Estimator: inner, moves: size.Cells()}
	for _, turn := range grid.Symmetries(size) {
		if turn.Image != size {
			continue
		}
		moves := size.Distance(int(turn.Cell[start.Blank()]), goal.Blank())
		if moves < r.moves {
			r.cell, r.moves = turn.Cell, moves
		}
	}
	near, blank := make([]uint8, size.Cells()), int(r.cell[start.Blank()])
	for cell, tile := range grid.Tiles(start) {
		near[r.cell[cell]] = tile
	}
	for m := puzzle.Up; blank != goal.Blank(); m = (m + 1) % 4 {
		next, ok := size.Neighbour(blank, m)
		if ok && size.Distance(next, goal.Blank()) < size.Distance(blank, goal.Blank()) {
			near[blank], near[next], blank = near[next], 0, next
		}
	}
	for cell, tile := range near {
		r.name[tile] = uint8(goal.Tile(cell))
	}
	return r
}

func (r *renamed) board(tiles []uint8) []uint8 {
	board := make([]uint8, len(tiles))
	for cell, tile := range tiles {
		board[r.cell[cell]] = r.name[tile]
	}
	return board
}

func (r *renamed) Estimate(tiles []uint8, memo []byte) (int, error) {
	value, err := r.Estimator.Estimate(r.board(tiles), memo)
	return max(value-r.moves, 0), err
}

func (r *renamed) Children(parents []Parent, values []int, memos []byte) error {
	inner, count := make([]Parent, len(parents)), 0
	for i, p := range parents {
		inner[i] = Parent{Tiles: r.board(p.Tiles), Blank: int(r.cell[p.Blank]), Memo: p.Memo}
		for _, target := range p.Targets {
			inner[i].Targets = append(inner[i].Targets, r.cell[target])
		}
		count += len(p.Targets)
	}
	err := r.Estimator.Children(inner, values, memos)
	for i := range count {
		values[i] = max(values[i]-r.moves, 0)
	}
	return err
}
