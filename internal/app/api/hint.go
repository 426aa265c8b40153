package api

import (
	"taquin/internal/grid"
	"taquin/search"
)

// hint gives the moves that begin an optimal solution or, with stages, the best way through the first that is not finished.
func (j *job) hint() (_ any, err error) {
	if j.asked.Fallback && j.Board.Size().Cells() > grid.MaxCells {
		j.asked.Algorithm, j.asked.Fallback = search.Quick, false
	}
	a := j.newAnswer()
	// The first stages of an unsolvable board can be done, but lead nowhere.
	if j.plan != nil && j.game.WhyUnsolvable(j.Board) == "" {
		var stage int
		stage, j.Rules = j.plan.Next(j.Board)
		j.game, err = gameOf(j.Question)
		if err != nil {
			return nil, err
		}
		a.Question, a.more["plan"], a.more["stage"] = j.Question, j.plan.Tiles(), stage+1
	}
	j.plan = nil // one question is left
	if err := j.start(); err != nil {
		return nil, err
	}
	a.BestMoves, a.Result, err = j.solver.BestMoves(j.ctx, j.Board, j.Goal, j.options)
	if len(a.Moves) > 0 {
		a.more["move"] = a.Moves[:1].String()
	}
	return a, err
}
