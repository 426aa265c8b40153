// Package cluster spreads searches over many machines, on Temporal.
//
// A job is three levels of workflows, so that no history outgrows Temporal's
// limits. The job (flow_job.go) holds all boards and answers, and starts a child
// for each page of boards. A page (flow_page.go) hands its boards out in batches,
// and starts a child for each board that outlasts a unit. That split search
// (flow_search.go) hands out ranges of the board's roots, one bound at a time.
//
// A unit of work is an activity. Temporal repeats one that is lost, and delivers
// one outcome of it, so every board and every root counts exactly once. A board on
// which every attempt fails is given up (failure.go).
//
// Workflows are replayed from their histories, so they must stay deterministic.
// Clients read those histories themselves, and need no worker.
package cluster

import (
	"encoding/json"
	"errors"
	"time"

	"go.temporal.io/sdk/converter"

	"taquin/internal/engine/ida"
	"taquin/pdb"
	"taquin/puzzle"
)

// The names under which the server knows workflows, activities and messages.
const (
	jobWorkflow    = "taquin-job"
	pageWorkflow   = "taquin-page"
	searchWorkflow = "taquin-search"

	digestActivity = "digest"
	batchActivity  = "batch"
	openActivity   = "open"
	sweepActivity  = "sweep"

	pageSignal   = "page"
	progressMemo = "progress"
)

// newConverter compresses payloads, which lets a history hold five times the boards.
func newConverter() converter.DataConverter {
	return converter.NewCodecDataConverter(converter.GetDefaultDataConverter(), converter.NewZlibCodec(converter.ZlibCodecOptions{}))
}

// Settings hold for all boards of a job.
type Settings struct {
	// Unit is how long a unit of work should last.
	Unit time.Duration
	// LostAfter is the silence after which a worker's unit goes to another.
	LostAfter time.Duration
	// ArenaNodes, if above 0, is ida.Job's: most of them become roots.
	ArenaNodes int
	// MaxNodes, if above 0, gives a board up after about that many nodes.
	MaxNodes uint64
}

// shortestUnit is the least time that repays a trip through the server.
func (s Settings) shortestUnit() time.Duration { return s.Unit / 20 }

// settles reports whether an answer is the last word on its board.
func (s Settings) settles(a answer) bool {
	return a.Moves != nil || a.Failure != "" || s.MaxNodes > 0 && a.Generated >= s.MaxNodes
}

// manifest is the input of a job. Its pages follow as signals.
type manifest struct {
	Settings Settings
	Tables   []tableSet
	Boards   int
}

// tableSet names the tables of one goal.
type tableSet struct {
	Goal      board
	Partition string
	Kind      pdb.Kind
	// Digests are those of the first worker to load the tables.
	Digests []string
}

// page is a run of the input's boards.
type page struct {
	First   int // the index of its first board in the job
	Entries []entry
}

// entry is a board as it was submitted.
type entry struct {
	ID          string
	Board       board `json:",omitzero"`
	KnownLength *int  `json:",omitempty"`
	// Tables is an index into the manifest's, unless the board is refused.
	Tables  int      `json:",omitempty"`
	Refusal *refusal `json:",omitempty"`
}

// refusal is why a board needs no search.
type refusal struct {
	Goal       board `json:",omitzero"`
	Unsolvable bool  // or else invalid
	Message    string
}

// task is a board that needs a search.
type task struct {
	Index  int
	Tables int `json:",omitempty"`
	Board  board
}

// answer is the result of a task, or what is known of it so far.
type answer struct {
	Index int
	// Moves is nil if the search reached Settings.MaxNodes, or was given up.
	Moves     puzzle.Path
	H0, Bound int
	ida.Count
	Elapsed time.Duration
	// Failure says why the board was given up.
	Failure string `json:",omitempty"`
}

// add takes in further work on the same board.
func (a *answer) add(more answer) {
	a.Moves, a.H0, a.Bound = more.Moves, max(a.H0, more.H0), max(a.Bound, more.Bound)
	a.Generated += more.Generated
	a.Expanded += more.Expanded
	a.Elapsed += more.Elapsed
}

// outcome is what batches, split searches and pages return.
type outcome struct {
	Answers []answer
	Units   tally
}

func (o *outcome) add(other outcome) {
	o.Answers = append(o.Answers, other.Answers...)
	o.Units.add(other.Units)
}

// tally sums up finished units of work.
type tally struct {
	Count          int
	Total, Longest time.Duration
}

func oneUnit(elapsed time.Duration) tally { return tally{1, elapsed, elapsed} }

func (t *tally) add(other tally) {
	*t = tally{t.Count + other.Count, t.Total + other.Total, max(t.Longest, other.Longest)}
}

// progress is a workflow's memo. It leaves out the children that still run.
type progress struct {
	Boards, Answered int
	Units            tally
	Search           *SearchStatus `json:",omitempty"`
}

// board travels as its width, followed by its tiles.
type board struct{ puzzle.Board }

func (b board) MarshalJSON() ([]byte, error) {
	return json.Marshal(append([]int{b.Size().Width}, b.Tiles()...))
}

func (b *board) UnmarshalJSON(text []byte) (err error) {
	var numbers []int
	if err := json.Unmarshal(text, &numbers); err != nil {
		return err
	}
	if len(numbers) == 0 || numbers[0] <= 0 {
		return errors.New("a board has no width")
	}
	width, tiles := numbers[0], numbers[1:]
	b.Board, err = puzzle.NewBoard(puzzle.Size{Width: width, Height: len(tiles) / width}, tiles)
	return err
}
