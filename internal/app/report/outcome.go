package report

import (
	"cmp"

	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/search"
)

// Outcome holds the fields by which JSON and CSV describe one search.
type Outcome struct {
	Status     search.Status `json:"status"`
	Message    string        `json:"message,omitempty"`
	Moves      *string       `json:"moves,omitempty"`
	Length     *int          `json:"length,omitempty"`
	Optimal    bool          `json:"optimal"`
	LowerBound float64       `json:"lower_bound"`
	Partition  string        `json:"partition"`
	H0         float64       `json:"h0"`
	Generated  uint64        `json:"generated"`
	Expanded   uint64        `json:"expanded"`
	Seconds    float64       `json:"seconds"`
	Cost       *float64      `json:"cost,omitempty"`
	// ExactCost is a fraction, and is there only where tile costs are.
	ExactCost string `json:"exact_cost,omitempty"`
}

// OutcomeOf returns the fields of a result.
func OutcomeOf(r search.Result) Outcome {
	o := Outcome{
		Status: r.Status, Message: text.Printable(r.Message), Optimal: r.Optimal, LowerBound: rules.Value(r.LowerBound, r.Scale),
		Partition: r.Partition, H0: rules.Value(r.H0, r.Scale), Generated: r.Generated, Expanded: r.Expanded, Seconds: float64(r.Elapsed) / 1e9,
	}
	if r.Moves != nil {
		o.Moves, o.Length = new(r.Moves.String()), new(len(r.Moves))
		o.Cost = new(rules.Value(CostOf(r), r.Scale))
		if r.Scale > 1 {
			o.ExactCost = rules.Exact(r.Cost, r.Scale)
		}
	}
	return o
}

// CostOf returns the cost of a result's moves. One that was put together without a cost is of the usual rules.
func CostOf(r search.Result) int { return cmp.Or(r.Cost, len(r.Moves)) }

// OutcomeHeader names the columns of an outcome, but for its cost.
func OutcomeHeader() []string {
	return []string{"status", "message", "moves", "length", "optimal", "lower_bound", "partition", "h0", "generated", "expanded", "seconds"}
}
