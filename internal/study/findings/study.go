// Package findings holds what a study has measured, and sums it up.
package findings

import (
	"cmp"

	"taquin/internal/grid/rules"
	"taquin/internal/stats"
	"taquin/puzzle"
	"taquin/search"
)

// Study is the measurements of some heuristics on the same boards.
type Study struct {
	Version string
	Goal    puzzle.Board
	// Game is nil under the usual rules. Under others a length is a cost.
	Game *rules.Game
	// Stated is those rules as the user gave them.
	Stated string
	// Source says where the boards came from, as in "a uniform sample".
	Source string
	// Seed is nil if nothing was drawn at random.
	Seed *uint64
	// Exhaustive says that the boards are all that can reach the goal.
	Exhaustive bool
	Boards     []Board
	Rows       []*Row
	Notes      []string
}

// Rules returns the study's game.
func (s *Study) Rules() *rules.Game {
	if s.Game == nil {
		return rules.Usual(s.Goal)
	}
	return s.Game
}

// Row is one heuristic, with the search that used it.
type Row struct {
	Setup
	// Runs has one entry for each board.
	Runs []Run
	// These are nil where they could not be found.
	Admissibility, Consistency *Violations
	Prediction                 *Prediction
	// Calls is nil unless the heuristic is external.
	Calls *Calls
}

// Calls sums up what a row's searches asked of external heuristics.
type Calls struct {
	Count   uint64  `json:"calls"`
	Boards  uint64  `json:"boards"`
	Seconds float64 `json:"seconds"`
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

// Run is one search of one board.
type Run struct {
	Status search.Status
	// Length is unknown without a solution.
	H0, Length, LowerBound Cost
	Generated, Expanded    uint64
	Seconds                float64
	Passes                 []Pass
}

// Pass is one iteration of a run.
type Pass struct {
	Bound     Cost
	Generated uint64
}

// RunOf returns the run that a result describes.
func RunOf(r search.Result) Run {
	run := Run{Status: r.Status, H0: CostOf(r.H0, r.Scale), LowerBound: CostOf(r.LowerBound, r.Scale), Generated: r.Generated, Expanded: r.Expanded, Seconds: r.Elapsed.Seconds()}
	if r.Moves != nil {
		run.Length = CostOf(cmp.Or(r.Cost, len(r.Moves)), r.Scale) // the oldest journals have no cost
	}
	run.Passes = passesOf(r.Iterations, r.Scale)
	return run
}

func passesOf(iterations []search.Iteration, scale int) (passes []Pass) {
	for _, iteration := range iterations {
		passes = append(passes, Pass{CostOf(iteration.Bound, scale), iteration.Generated})
	}
	return passes
}

// Solved reports whether the run's effort may enter a mean.
func (r Run) Solved() bool { return r.Status == search.StatusSolved }

// Searched reports whether the run was solved, or hit a limit.
func (r Run) Searched() bool { return r.Solved() || r.Status == search.StatusLimit }

// WithoutLast returns the nodes generated before the last iteration, whose size is a matter of luck.
func (r Run) WithoutLast() (nodes uint64, known bool) {
	if len(r.Passes) == 0 {
		return 0, r.Length.Value() == 0
	}
	return r.Generated - min(r.Passes[len(r.Passes)-1].Generated, r.Generated), true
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
