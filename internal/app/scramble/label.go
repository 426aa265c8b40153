package scramble

import (
	"context"
	"fmt"

	"taquin/data"
	"taquin/internal/batch"
	"taquin/search"
)

// Given boards are the user's own.
const Given Sampling = "given"

// Label returns a group for each of some solvable boards, in their order. Lengths, PerLength and Seed have no part in it.
func (d *Dataset) Label(ctx context.Context, records []data.Record) ([]Group, error) {
	groups := make([]Group, 0, len(records))
	err := batch.Map(ctx, d.Threads, len(records), func(ctx context.Context, i int) (Group, error) {
		board := Labelled{ID: records[i].ID, Board: records[i].Board}
		best, result, err := d.Solver.BestMoves(ctx, board.Board, d.Goal, d.Options)
		if err == nil && result.Status != search.StatusSolved {
			err = fmt.Errorf("board %s was not labelled: %s", board.ID, result.Message)
		}
		for _, m := range best {
			board.Best[m] = true
		}
		return Group{result.Cost, Given, []Labelled{board}}, err
	}, func(g Group) bool {
		groups = append(groups, g)
		d.Progress("labelling boards", len(groups), len(records))
		return true
	})
	return groups, err
}
