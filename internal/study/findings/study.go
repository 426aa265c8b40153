// Package findings holds what a study has measured, and sums it up.
package findings

import (
	"cmp"
	"fmt"
	"time"

	"taquin/internal/grid/rules"
	"taquin/internal/stats"
	"taquin/search"
)

// Study is some heuristics measured on the same boards. It marshals to summary.json,
// whose figures [Study.Summarize] works out.
type Study struct {
	// Under other than the usual rules a length is a cost.
	Game *rules.Game `json:"-"`
	// Stated is those rules as the user gave them.
	Stated string  `json:"-"`
	Boards []Board `json:"-"`

	Version string `json:"version"`
	Size    string `json:"size"`
	Goal    []int  `json:"goal"`
	Rules   string `json:"rules,omitempty"`
	// Source says where the boards came from, as in "a uniform sample".
	Source string `json:"source"`
	// Seed is nil if nothing was drawn at random.
	Seed *uint64 `json:"seed,omitempty"`
	// Exhaustive says that the boards are all that can reach the goal.
	Exhaustive  bool           `json:"exhaustive"`
	Count       int            `json:"boards"`
	Length      stats.Estimate `json:"optimal_length"`
	Lengths     int            `json:"known_lengths"`
	Notes       []string       `json:"notes,omitempty"`
	Best        string         `json:"best"`
	Rows        []*Row         `json:"heuristics"`
	Comparisons []Comparison   `json:"comparisons"`
}

// MaxRows keeps the pairs of a report few enough to read.
const MaxRows = 32

// Note adds a sentence that the report's reader must know.
func (s *Study) Note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

// Row is one heuristic, with the search that used it.
type Row struct {
	Setup
	// Runs has one entry for each board.
	Runs []Run `json:"-"`
	Summary
	// These are nil where they could not be found.
	Admissibility *Violations `json:"admissibility,omitempty"`
	Consistency   *Violations `json:"consistency,omitempty"`
	Prediction    *Prediction `json:"prediction,omitempty"`
	// Calls is nil unless the heuristic is external.
	Calls *Calls `json:"external,omitempty"`
}

// Calls sums up what a row's searches asked of external heuristics.
type Calls struct {
	Count   uint64  `json:"calls"`
	Boards  uint64  `json:"boards"`
	Seconds float64 `json:"seconds"`
}

// Add counts a call that has just ended, unless it had no boards.
func (c *Calls) Add(boards int, began time.Time) {
	if boards > 0 {
		c.Count++
		c.Boards += uint64(boards)
		c.Seconds += time.Since(began).Seconds()
	}
}

// Setup is what it takes to repeat a row's runs.
type Setup struct {
	Heuristic string `json:"heuristic"`
	// Name is unique. It is that of the heuristic, with the algorithm and weight where those vary.
	Name      string           `json:"name"`
	Algorithm search.Algorithm `json:"algorithm,omitempty"`
	// Weight is 0 if it is unknown.
	Weight float64 `json:"weight,omitempty"`
	// Repeats says that the row before has the same heuristic.
	Repeats bool `json:"-"`
	// Settings describes the heuristic and the search in words.
	Settings string `json:"settings"`
	// Admissible says that the heuristic is built in, and known never to overestimate.
	Admissible bool `json:"-"`
	// Digests identify the tables, and each supplied heuristic by its values.
	Digests []string `json:"digests,omitempty"`
	// TableBytes is nil if the memory of a supplied heuristic is unknown.
	TableBytes *int64 `json:"table_bytes"`
	// BuildSeconds is 0 if it was not measured.
	BuildSeconds float64 `json:"build_seconds,omitempty"`
}

// A run's status is that of its search, or one of these.
const (
	// Absent marks a board that a file of results lacks.
	Absent search.Status = ""
	// Skipped marks a board that was evaluated, but not searched.
	Skipped search.Status = "skipped"
)

// Run is one search of one board. It is read from JSON as solve writes that.
type Run struct {
	Status search.Status
	// Length is unknown without a solution.
	H0, Length          Cost
	LowerBound          Cost `json:"lower_bound"`
	Generated, Expanded uint64
	Seconds             float64
	Iterations          []search.Iteration
}

// RunOf returns the run that a result describes.
func RunOf(r search.Result) Run {
	run := Run{
		Status: r.Status, H0: CostOf(r.H0, r.Scale), LowerBound: CostOf(r.LowerBound, r.Scale),
		Generated: r.Generated, Expanded: r.Expanded, Seconds: r.Elapsed.Seconds(), Iterations: r.Iterations,
	}
	if r.Moves != nil {
		run.Length = CostOf(cmp.Or(r.Cost, len(r.Moves)), r.Scale) // the oldest journals have no cost
	}
	return run
}

// Solved reports whether the run's effort may enter a mean.
func (r Run) Solved() bool { return r.Status == search.StatusSolved }

// Searched reports whether the run was solved, or hit a limit.
func (r Run) Searched() bool { return r.Solved() || r.Status == search.StatusLimit }

// WithoutLast returns the nodes generated before the last iteration, whose size is a matter of luck, or NaN.
func (r Run) WithoutLast() float64 {
	if len(r.Iterations) == 0 {
		return where(r.Solved() && r.Length.Value() == 0, 0)
	}
	return where(r.Solved(), max(r.nodes()-r.beforeLast(0), 0))
}

func (r Run) nodes() float64   { return float64(r.Generated) }
func (r Run) seconds() float64 { return r.Seconds }

// beforeLast returns the nodes of the iteration that came so many before the last.
func (r Run) beforeLast(back int) float64 {
	if back >= len(r.Iterations) {
		return 0
	}
	return float64(r.Iterations[len(r.Iterations)-1-back].Generated)
}

// Prediction is what follows from a heuristic's values over all boards.
type Prediction struct {
	// Branching is that of the brute-force tree with parent pruning.
	Branching float64        `json:"branching_factor"`
	Eta       stats.Estimate `json:"eta"`
	// AtMost is the share of all boards whose h is at most 0, 1, and so on.
	AtMost []stats.Estimate `json:"share_at_most"`
	// Iterations are at the greatest bounds that are cheap to measure, which differ from row to row.
	Iterations []PredictedIteration `json:"iterations"`
	// Common is at one bound in all rows.
	Common PredictedIteration `json:"common_iteration"`
}

// PredictedIteration is the nodes expanded by one complete iteration from a uniform start.
type PredictedIteration struct {
	Bound     int            `json:"bound"`
	Predicted stats.Estimate `json:"predicted"`
	Measured  stats.Estimate `json:"measured"`
}
