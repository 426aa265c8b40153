package api

import (
	"taquin/internal/app/review"
	"taquin/puzzle"
)

type checkRequest struct {
	limitedRequest
	Moves    string          `json:"moves"`
	Notation puzzle.Notation `json:"notation"`
	Stages   string          `json:"stages"`
}

// check replays someone's moves, and judges them as solve check does.
func (s *Service) check(client Client, r checkRequest) (a annotated, err error) {
	if r.Notation != "" {
		if err := checkNames("notation", []puzzle.Notation{r.Notation}, puzzle.Notations()); err != nil {
			return a, err
		}
	}
	j, err := s.readJob(client, searchRequest{limitedRequest: r.limitedRequest}, r.Stages)
	if err != nil {
		return a, err
	}
	reading, err := review.Read(j.board, j.game, r.Moves, r.Notation)
	if err != nil {
		return a, unreadable("moves", err)
	}
	checked := review.Report{Question: j.question(), Game: j.game, Reading: reading}
	if reading.Illegal != nil || j.game.WhyUnsolvable(j.board) != "" {
		return annotated{record: checked}, nil
	}
	a.more = map[string]any{}
	if j.stages != nil {
		if a.more["stages"], err = j.stages.Review(j.ctx, s.solver, j.board, reading.Moves, j.options); err != nil {
			return a, err
		}
	}
	verdict, err := review.Judge(j.ctx, s.solver, j.board, j.goal, reading.Moves, j.options)
	checked.Verdict = &verdict
	a.record = checked
	return a, err
}
