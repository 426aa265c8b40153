package api

import (
	"cmp"
	"slices"
	"time"

	"taquin/internal/app/compare"
	"taquin/search"
)

type compareRequest struct {
	limitedRequest
	Algorithms []search.Algorithm `json:"algorithms"`
	Heuristics []search.Heuristic `json:"heuristics"`
	Progress   bool               `json:"progress"`
}

type comparison struct {
	Rows []compare.Row `json:"rows"`
}

type rowLine struct {
	Status search.Status `json:"status"`
	Row    compare.Row   `json:"row"`
}

func (s *Service) compare(client Client, r compareRequest) (c comparison, err error) {
	if err := cmp.Or(checkNames("algorithms", r.Algorithms, search.Algorithms()), checkNames("heuristics", r.Heuristics, search.Heuristics())); err != nil {
		return c, err
	}
	r.Timeout = cmp.Or(r.Timeout, compare.DefaultLimits().Timeout.Seconds())
	j, err := s.readJob(client, searchRequest{limitedRequest: r.limitedRequest}, "")
	if err != nil {
		return c, err
	}
	// The server's limit holds for the entrants together.
	entrants, limits := compare.Entrants(r.Algorithms, r.Heuristics), &j.options.Limits
	limits.Timeout = max(min(limits.Timeout, s.config.Limits.Timeout/time.Duration(len(entrants))), 1)
	if slices.ContainsFunc(entrants, func(e compare.Entrant) bool { return e.Heuristic == search.PDB }) {
		if err := s.warmUp(j.ctx, j.record.Goal, j.options); err != nil {
			return c, err
		}
	}
	var finished func(compare.Row)
	if r.Progress {
		send := client.Stream()
		finished = func(row compare.Row) { send(rowLine{statusSearching, row}) }
	}
	c.Rows, err = compare.Run(j.ctx, s.solver, j.record.Board, j.record.Goal, j.options, entrants, finished)
	return c, err
}

func checkNames[T ~string](field string, names, known []T) error {
	for i, name := range names {
		if !slices.Contains(known, name) {
			return Invalidf("%s: %q is not one of %v", field, name, known)
		}
		if slices.Contains(names[:i], name) {
			return Invalidf("%s: %s occurs more than once", field, name)
		}
	}
	return nil
}
