package api

import (
	"taquin/internal/grid"
	"taquin/search"
)

type hintRequest struct {
	limitedRequest
	Fallback bool   `json:"fallback"`
	Stages   string `json:"stages"`
}

// hint gives the moves that begin an optimal solution or, with stages, the best way through the first that is not finished.
func (s *Service) hint(client Client, r hintRequest) (annotated, error) {
	request := searchRequest{limitedRequest: r.limitedRequest}
	p, err := s.readProblem(r.boardRequest)
	if err != nil {
		return annotated{}, err
	}
	if r.Fallback && p.board.Size().Cells() > grid.MaxCells {
		request.Algorithm = search.Quick
	}
	plan, err := p.plan(r.Stages, r.Partition)
	if err != nil {
		return annotated{}, err
	}
	more := map[string]any{}
	// The first stages of an unsolvable board can be done, but lead nowhere.
	if plan != nil && p.game.WhyUnsolvable(p.board) == "" {
		stage, rules := plan.Next(p.board)
		question := p.question()
		question.Rules = rules
		p, err = problemOf(question)
		if err != nil {
			return annotated{}, err
		}
		more["plan"], more["stage"] = plan.Tiles(), stage+1
	}
	j, err := s.startJob(client, p, request)
	if err != nil {
		return annotated{}, err
	}
	j.options.Fallback = r.Fallback && request.Algorithm != search.Quick
	j.record.BestMoves, j.record.Result, err = s.solver.BestMoves(j.ctx, j.board, j.goal, j.options)
	if len(j.record.Moves) > 0 {
		more["move"] = j.record.Moves[:1].String()
	}
	return annotated{j.record, more}, err
}
