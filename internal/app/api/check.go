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
func (s *Service) check(client Client, r checkRequest) (checked review.Report, err error) {
	if r.Notation != "" {
		if err := checkNames("notation", []puzzle.Notation{r.Notation}, puzzle.Notations()); err != nil {
			return checked, err
		}
	}
	j, err := s.readJob(client, searchRequest{limitedRequest: r.limitedRequest}, r.Stages)
	if err != nil {
		return checked, err
	}
	reading, err := review.Read(j.board, j.game, r.Moves, r.Notation)
	if err != nil {
		return checked, unreadable("moves", err)
	}
	checked = review.Report{Question: j.question(), Game: j.game, Reading: reading}
	err = checked.Judge(j.ctx, s.solver, j.stages, j.options)
	return checked, err
}
