package api

import (
	"taquin/internal/grid/rules"
	"taquin/puzzle"
	"taquin/search"
)

// statusSearching marks every line of an answer but the last.
const statusSearching search.Status = "searching"

type progressLine struct {
	Status    search.Status `json:"status"`
	Bound     float64       `json:"lower_bound"`
	Generated uint64        `json:"generated"`
	Seconds   float64       `json:"seconds"`
	Remaining float64       `json:"remaining,omitempty"`
}

func (j *job) solve() (any, error) {
	err := j.start()
	if err != nil {
		return nil, err
	}
	if j.asked.Progress {
		send := j.client.Stream()
		j.options.Progress = func(p search.Progress) {
			send(progressLine{statusSearching, rules.Value(p.Bound, j.game.Scale), p.Generated, p.Elapsed.Seconds(), p.Remaining.Seconds()})
		}
	}
	a := j.newAnswer()
	if j.plan == nil {
		a.Result, err = j.solver.Solve(j.ctx, j.Board, j.Goal, j.options)
	} else {
		a.Result, a.Stages, err = j.plan.Solve(j.ctx, j.solver, j.Board, j.options)
	}
	if err == nil && a.Moves != nil {
		notations := map[puzzle.Notation]string{}
		for _, notation := range puzzle.Notations() {
			notations[notation] = j.game.Notate(notation, j.Board, a.Moves)
		}
		a.more["notations"] = notations
	}
	return a, err
}
