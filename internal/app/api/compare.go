package api

import (
	"cmp"
	"slices"
	"time"

	"taquin/internal/app/compare"
	"taquin/search"
)

type rowLine struct {
	Status search.Status `json:"status"`
	Row    compare.Row   `json:"row"`
}

func (j *job) compare() (any, error) {
	j.asked.Timeout = cmp.Or(j.asked.Timeout, compare.DefaultLimits().Timeout.Seconds())
	if err := j.start(); err != nil {
		return nil, err
	}
	// The server's limit holds for the entrants together.
	entrants, limits := compare.Entrants(j.asked.Algorithms, j.asked.Heuristics), &j.options.Limits
	limits.Timeout = max(min(limits.Timeout, j.config.Limits.Timeout/time.Duration(len(entrants))), 1)
	if slices.ContainsFunc(entrants, func(e compare.Entrant) bool { return e.Heuristic == search.PDB }) {
		if err := j.warmUp(j.ctx, j.Goal, j.options); err != nil {
			return nil, err
		}
	}
	var finished func(compare.Row)
	if j.asked.Progress {
		send := j.client.Stream()
		finished = func(row compare.Row) { send(rowLine{statusSearching, row}) }
	}
	rows, err := compare.Run(j.ctx, j.solver, j.Board, j.Goal, j.options, entrants, finished)
	return map[string]any{"rows": rows}, err
}
