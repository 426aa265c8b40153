package api

import (
	"taquin/internal/app/review"
)

// check replays someone's moves, and judges them as solve check does.
func (j *job) check() (any, error) {
	reading, err := review.Read(j.Board, j.game, j.asked.Moves, j.asked.Notation)
	if err != nil {
		return nil, unreadable("moves", err)
	}
	if err := j.start(); err != nil {
		return nil, err
	}
	checked := review.Report{Question: j.Question, Game: j.game, Reading: reading}
	err = checked.Judge(j.ctx, j.solver, j.plan, j.options)
	return checked, err
}
