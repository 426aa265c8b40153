package report

import (
	"fmt"

	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/search"
)

// improvement is one answer of an anytime search, as JSON has it.
type improvement struct {
	Moves      string  `json:"moves"`
	Length     int     `json:"length"`
	Cost       float64 `json:"cost"`
	LowerBound float64 `json:"lower_bound"`
	Generated  uint64  `json:"generated"`
	Seconds    float64 `json:"seconds"`
}

func improvementOf(game *rules.Game, r Record, i search.Improvement) improvement {
	cost, bound := rules.Value(game.PathCost(r.Board, i.Moves), game.Scale), rules.Value(i.LowerBound, game.Scale)
	return improvement{i.Moves.String(), len(i.Moves), cost, bound, i.Generated, i.Elapsed.Seconds()}
}

// Improvement describes one answer of an anytime search for the record's board.
func (r Record) Improvement(i search.Improvement) string {
	game := gameOf(r.Question)
	return fmt.Sprintf("board %s: %s, lower bound %s, after %s nodes and %s: %v", text.Printable(r.ID),
		Extent(game, r.Board, i.Moves), rules.Rounded(i.LowerBound, game.Scale), text.Count(i.Generated), text.Duration(i.Elapsed), i.Moves)
}
