package report

import (
	"fmt"

	"taquin/internal/text"
	"taquin/search"
)

// improvement is one answer of an anytime search, as JSON has it.
type improvement struct {
	Moves      string  `json:"moves"`
	Length     int     `json:"length"`
	LowerBound int     `json:"lower_bound"`
	Generated  uint64  `json:"generated"`
	Seconds    float64 `json:"seconds"`
}

func improvementOf(i search.Improvement) improvement {
	return improvement{i.Moves.String(), len(i.Moves), i.LowerBound, i.Generated, i.Elapsed.Seconds()}
}

// Improvement describes one answer of an anytime search.
func Improvement(i search.Improvement) string {
	return fmt.Sprintf("%s, lower bound %d, after %s nodes and %s: %v",
		text.Plural(len(i.Moves), "move"), i.LowerBound, text.Count(i.Generated), text.Duration(i.Elapsed), i.Moves)
}
