package report

import (
	"fmt"
	"strconv"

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
	LowerBound int           `json:"lower_bound"`
	Partition  string        `json:"partition"`
	H0         int           `json:"h0"`
	Generated  uint64        `json:"generated"`
	Expanded   uint64        `json:"expanded"`
	Seconds    float64       `json:"seconds"`
}

// OutcomeOf returns the fields of a result.
func OutcomeOf(r search.Result) Outcome {
	o := Outcome{
		Status: r.Status, Message: text.Printable(r.Message), Optimal: r.Optimal, LowerBound: r.LowerBound,
		Partition: r.Partition, H0: r.H0, Generated: r.Generated, Expanded: r.Expanded, Seconds: float64(r.Elapsed) / 1e9,
	}
	if r.Moves != nil {
		o.Moves, o.Length = new(r.Moves.String()), new(len(r.Moves))
	}
	return o
}

// OutcomeHeader names the columns of [Outcome.Cells].
func OutcomeHeader() []string {
	return []string{"status", "message", "moves", "length", "optimal", "lower_bound", "partition", "h0", "generated", "expanded", "seconds"}
}

// Cells returns the fields for a CSV file.
func (o Outcome) Cells() []string {
	return []string{
		string(o.Status), text.Cell(o.Message), optional(o.Moves), optional(o.Length), strconv.FormatBool(o.Optimal),
		strconv.Itoa(o.LowerBound), text.Cell(o.Partition), strconv.Itoa(o.H0), strconv.FormatUint(o.Generated, 10),
		strconv.FormatUint(o.Expanded, 10), strconv.FormatFloat(o.Seconds, 'f', -1, 64),
	}
}

func optional[T any](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}
