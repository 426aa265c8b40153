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
	// Game is nil under the usual rules. Under others a length is a cost, in the game's units.
	Game *rules.Game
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

// Value returns what a number of units costs.
func (s *Study) Value(units int) float64 { return rules.Value(units, s.Rules().Scale) }

// Board is one start of the searches.
type Board struct {
	ID string
	puzzle.Board
	// Length is the optimal length, or -1 if it is unknown.
	Length int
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
	Settings   string   `json:"settings"`
	Digests    []string `json:"digests,omitempty"`
	TableBytes int64    `json:"table_bytes"`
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
	// Length is -1 without a solution.
	H0, Length, LowerBound int
	Generated, Expanded    uint64
	Seconds                float64
	Iterations             []search.Iteration
}

// RunOf returns the run that a result describes.
func RunOf(r search.Result) Run {
	run := Run{r.Status, r.H0, -1, r.LowerBound, r.Generated, r.Expanded, r.Elapsed.Seconds(), r.Iterations}
	if r.Moves != nil {
		run.Length = cmp.Or(r.Cost, len(r.Moves))
	}
	return run
}

// Solved reports whether the run's effort may enter a mean.
func (r Run) Solved() bool { return r.Status == search.StatusSolved }

// WithoutLast returns the nodes generated before the last iteration, whose size is a matter of luck.
func (r Run) WithoutLast() (nodes uint64, known bool) {
	if len(r.Iterations) == 0 {
		return 0, r.Length == 0
	}
	return r.Generated - r.Iterations[len(r.Iterations)-1].Generated, true
}

// Violations counts the checks that a heuristic failed.
type Violations struct {
	Checked int `json:"checked"`
	Found   int `json:"found"`
	// Share is that of the study's own boards at which a check fails.
	Share   stats.Estimate `json:"share_of_boards"`
	Example *Example       `json:"example,omitempty"`

	boards, failedBoards int
}

// Example is a board whose H is above its optimal Length, or differs by more
// than 1 from NextH, the value after the blank's Move.
type Example struct {
	Board  string `json:"board"`
	H      int    `json:"h"`
	Length *int   `json:"length,omitempty"`
	Move   string `json:"move,omitempty"`
	NextH  *int   `json:"next_h,omitempty"`
}

// CheckBound checks a board's value against its optimal length.
func (v *Violations) CheckBound(board puzzle.Board, h, length int) {
	if v.count(h > length) {
		v.Example = &Example{Board: board.String(), H: h, Length: new(length)}
	}
}

// CheckMove checks the values before and after a move of some cost.
func (v *Violations) CheckMove(board puzzle.Board, h int, move puzzle.Path, cost, next int) {
	if v.count(max(h-next, next-h) > cost) {
		v.Example = &Example{Board: board.String(), H: h, Move: move.String(), NextH: new(next)}
	}
}

func (v *Violations) count(failed bool) (first bool) {
	v.Checked++
	if failed {
		v.Found++
	}
	return failed && v.Found == 1
}

// EndBoard says that all checks so far were made at one of the study's own boards.
func (v *Violations) EndBoard() { v.boards, v.failedBoards = min(v.Checked, 1), min(v.Found, 1) }

// Add merges the checks of a later board.
func (v *Violations) Add(later Violations) {
	v.Checked, v.Found = v.Checked+later.Checked, v.Found+later.Found
	v.boards, v.failedBoards = v.boards+later.boards, v.failedBoards+later.failedBoards
	if v.Example == nil {
		v.Example = later.Example
	}
}

// Prediction is what follows from a heuristic's values over all boards.
type Prediction struct {
	// Branching is that of the brute-force tree with parent pruning.
	Branching float64        `json:"branching_factor"`
	Eta       stats.Estimate `json:"eta"`
	// AtMost is the share of all boards whose h is at most 0, 1, and so on.
	AtMost     []stats.Estimate     `json:"share_at_most"`
	Iterations []PredictedIteration `json:"iterations"`
}

// PredictedIteration is the nodes expanded by one complete iteration from a uniform start.
type PredictedIteration struct {
	Bound     int            `json:"bound"`
	Predicted stats.Estimate `json:"predicted"`
	Measured  stats.Estimate `json:"measured"`
}
