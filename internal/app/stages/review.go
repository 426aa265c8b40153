package stages

import (
	"context"
	"encoding/json"
	"fmt"

	"taquin/internal/grid/rules"
	"taquin/puzzle"
	"taquin/search"
)

// Judged is one stage of someone's solution.
type Judged struct {
	Tiles []int
	Start puzzle.Board
	// Moves lead to where the stage's tiles, and all earlier ones, are first home together, if Finished.
	Moves    puzzle.Path
	Finished bool
	// Best is the cheapest way from Start, or nil if a limit was reached. It leaves the earlier
	// stages alone, unless Unlocked: then there is no such way, or none as cheap as Moves.
	Best     puzzle.Path
	Unlocked bool

	game *rules.Game
}

// MarshalJSON writes the stage as docs/stages.md describes it.
func (j Judged) MarshalJSON() ([]byte, error) {
	cost := func(moves puzzle.Path) float64 { return rules.Value(j.game.PathCost(j.Start, moves), j.game.Scale) }
	o := struct {
		Tiles         []int    `json:"tiles"`
		Start         []int    `json:"start"`
		Moves         string   `json:"moves"`
		Length        int      `json:"length"`
		Cost          float64  `json:"cost"`
		Finished      bool     `json:"finished"`
		OptimalMoves  *string  `json:"optimal_moves,omitempty"`
		OptimalLength *int     `json:"optimal_length,omitempty"`
		OptimalCost   *float64 `json:"optimal_cost,omitempty"`
		Unlocked      bool     `json:"unlocked,omitempty"`
	}{Tiles: j.Tiles, Start: j.game.Labels(j.Start), Moves: j.Moves.String(), Length: len(j.Moves), Cost: cost(j.Moves), Finished: j.Finished, Unlocked: j.Unlocked}
	if j.Best != nil {
		o.OptimalMoves, o.OptimalLength, o.OptimalCost = new(j.Best.String()), new(len(j.Best)), new(cost(j.Best))
	}
	return json.Marshal(o)
}

// Review cuts legal moves from a solvable board into stages, up to the first that they do not finish,
// and finds the best for each. Of the options it takes Progress, and the limits, which hold for the whole.
func (p *Plan) Review(ctx context.Context, solver *search.Solver, board puzzle.Board, moves puzzle.Path, options search.Options) ([]Judged, error) {
	if _, err := p.game.Apply(board, moves...); err != nil {
		return nil, err
	}
	work := Allowance{solver, search.Options{Limits: options.Limits, Progress: options.Progress}, new(search.Result)}
	var judged []Judged
	for stage, tiles := range p.tiles {
		ending := p.ending(stage)
		j, made := Judged{Tiles: tiles, Start: board, game: p.game}, 0
		for ; !ending.IsGoal(board) && made < len(moves); made++ {
			board, _ = board.Apply(moves[made])
		}
		j.Moves, j.Finished, moves = moves[:made], ending.IsGoal(board), moves[made:]

		best, err := p.search(ctx, work, j.Start, stage, true)
		j.Unlocked = best.Status == search.StatusUnsolvable || j.Finished && best.LowerBound > p.game.PathCost(j.Start, j.Moves)
		if j.Unlocked {
			best, err = p.search(ctx, work, j.Start, stage, false)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", Title(stage, tiles), err)
		}
		if best.Optimal {
			j.Best = best.Moves
		}
		judged = append(judged, j)
		if !j.Finished {
			break
		}
	}
	return judged, nil
}
