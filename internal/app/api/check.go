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
	if reading.Illegal != nil || j.game.WhyUnsolvable(j.board) != "" {
		return checked, nil
	}
	checked.Verdict = new(review.Verdict)
	if j.stages == nil {
		*checked.Verdict, err = review.Judge(j.ctx, s.solver, j.board, j.goal, reading.Moves, j.options)
	} else {
		*checked.Verdict, err = review.JudgeStages(j.ctx, s.solver, j.question(), j.stages, reading.Moves, j.options)
	}
	return checked, err
}
