// Package run carries out a study of heuristics: it chooses the boards, runs
// the searches, and checks and samples the values.
package run

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"
	"sync"

	"taquin/data"
	"taquin/internal/batch"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/invalid"
	"taquin/internal/study/findings"
	"taquin/internal/study/predict"
	"taquin/internal/study/render"
	"taquin/internal/version"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

// Config describes a study. One of Count, Boards and All says which boards it takes.
type Config struct {
	Goal       puzzle.Board
	Heuristics []Heuristic

	// Count asks for that many uniform boards: those that "solve scramble" gives for Seed.
	Count int
	// Boards must be able to reach Goal. A record's own Goal is not looked at.
	Boards []data.Record
	// Source names where Boards came from.
	Source string
	// All asks for every board that can reach Goal, which may have up to 10 cells.
	All bool
	// Seed also decides the samples behind the predictions.
	Seed uint64

	// Out, if set, is the folder that gets the report's files. A study that was
	// interrupted goes on from what it left there. Only one may run there at a time.
	Out string
	// TimeBuilds builds even large tables once more, to report how long that takes.
	TimeBuilds bool
	// Threads is the number of searches at a time, each on one core. The default is all cores.
	Threads int
	// Tables is where pattern databases are kept. The default is the user's folder.
	Tables *pdb.Store
	// Progress, if set, is told of each step. Calls never overlap.
	Progress func(stage string, done, total int)
}

// Heuristic is one row of a study.
type Heuristic struct {
	// Name must differ from those of the others. The default is that of the heuristic in Options.
	Name string
	// Options choose the heuristic, the search and its limits. An empty Partition
	// is the recommended one.
	Options search.Options
	// Max lists more heuristics, of which all but the choice of heuristic is ignored.
	// The search takes the greatest of their values and that of Options.
	Max []search.Options
	// Boards, if above 0, confines the searches to that many of the first boards.
	Boards int

	// [Sweep] sets these. variant tells the row from the heuristic's others, and repeats says that the row before has the same heuristic.
	variant []string
	repeats bool
}

// The limits of a study, which keeps all its runs in memory.
const (
	maxHeuristics = 32
	MaxRuns       = 10_000_000
	maxAllCells   = 10
)

// Run carries out a study. If the configuration is at fault, the error is a [search.ErrInvalid].
func Run(ctx context.Context, config Config) (*findings.Findings, error) {
	if config.Threads <= 0 {
		config.Threads = runtime.GOMAXPROCS(0)
	}
	if config.Tables == nil {
		config.Tables = pdb.NewStore(pdb.Config{Threads: config.Threads})
	}
	r := &runner{
		Config: config,
		study:  &findings.Study{Version: version.String(), Goal: config.Goal, Seed: &config.Seed, Exhaustive: config.All},
		// With one thread no search borrows a core, so times can be compared.
		solver: search.NewSolver(search.Config{Threads: 1, Tables: config.Tables}),
	}
	if err := r.chooseRules(); err != nil {
		return nil, err
	}
	if err := r.chooseBoards(); err != nil {
		return nil, err
	}
	if err := r.checkHeuristics(); err != nil {
		return nil, err
	}
	if config.Out != "" {
		release, err := render.Claim(config.Out)
		if err != nil {
			return nil, err
		}
		defer release()
	}
	var err error
	if r.journal, err = openJournal(config.Out); err != nil {
		return nil, err
	}
	defer r.journal.close(false)
	for _, stage := range []func(context.Context) error{r.prepareRows, r.findOptima, r.searchAll, r.checkAll, r.predictAll} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	if resumed := r.journal.resumed(); resumed > 0 {
		r.study.Notes = append(r.study.Notes, fmt.Sprintf("Searches taken over from an interrupted run: %d.", resumed))
	}
	found := r.study.Summarize()
	if config.Out == "" {
		return found, nil
	}
	if err := render.Save(config.Out, found); err != nil {
		return nil, err
	}
	return found, r.journal.close(true)
}

// runner is one call of Run.
type runner struct {
	Config
	study   *findings.Study
	game    *rules.Game
	solver  *search.Solver
	rows    []*row
	journal *journal
	// paths has an optimal solution of each board, where one was found.
	paths []puzzle.Path
}

func (r *runner) chooseBoards() error {
	size, s := r.Goal.Size(), r.study
	if err := grid.Check(size); err != nil {
		return invalid.Errorf("the goal: %w", err)
	}
	var boards []puzzle.Board
	switch sampled, given := r.Count > 0, len(r.Boards) > 0; {
	case len(r.Heuristics) == 0 || len(r.Heuristics) > maxHeuristics:
		return invalid.Errorf("a study takes 1 to %d rows, which is heuristics times algorithms and weights, not %d", maxHeuristics, len(r.Heuristics))
	case max(r.Count, len(r.Boards)) > MaxRuns/len(r.Heuristics):
		return invalid.Errorf("a study takes at most %d runs, which is boards times rows", MaxRuns)
	case r.All && r.game.Has(rules.OpenCells|rules.AlikeTiles):
		return invalid.Mark((r.game.Kind & (rules.OpenCells | rules.AlikeTiles)).Refusal("a study of every board"))
	case r.All && size.Cells() > maxAllCells:
		return invalid.Errorf("a %v board has too many states to take all: the limit is %d cells", size, maxAllCells)
	case r.All && !sampled && !given:
		s.Source, boards = "the whole state space", predict.Space(r.Goal)
	case sampled && !r.All && !given:
		s.Source, boards = "a uniform sample", r.uniform(r.Count)
	case given && !r.All && !sampled:
		s.Source = cmp.Or(r.Source, "a given list")
	default:
		return invalid.Errorf("a study takes one of a count of boards, a list of them, or all")
	}
	for i, board := range boards {
		s.Boards = append(s.Boards, findings.Board{ID: strconv.Itoa(i + 1), Board: board})
	}
	for i, record := range r.Boards {
		record.ID = cmp.Or(record.ID, strconv.Itoa(i+1))
		if record.Err != nil {
			return invalid.Mark(record.Err)
		}
		if record.Board.Size() != size {
			return invalid.Errorf("board %s is %v, but the goal is %v", record.ID, record.Board.Size(), size)
		}
		board := findings.Board{ID: record.ID, Board: record.Board}
		// A program's record has 0 if it was given no length, and a length may be of other rules.
		if record.Length > 0 && r.game.Kind == 0 {
			board.Claimed = r.cost(record.Length)
		}
		if reason := r.game.WhyUnsolvable(record.Board); reason != "" {
			return invalid.Errorf("board %s cannot be studied: %s", record.ID, reason)
		}
		s.Boards = append(s.Boards, board)
	}
	return nil
}

func (r *runner) cost(units int) findings.Cost { return findings.CostOf(units, r.game.Scale) }

func (r *runner) uniform(count int) []puzzle.Board {
	rng, boards := rand.New(rand.NewPCG(r.Seed, 0)), make([]puzzle.Board, count)
	for i := range boards {
		boards[i] = r.game.Random(rng)
	}
	return boards
}

// each calls work for the numbers below count, on all threads, and reports the progress.
func (r *runner) each(ctx context.Context, stage string, count int, work func(ctx context.Context, i int) error) error {
	if r.Progress == nil {
		return batch.Each(ctx, r.Threads, count, work)
	}
	var reporting sync.Mutex
	done := 0
	r.Progress(stage, 0, count)
	return batch.Each(ctx, r.Threads, count, func(ctx context.Context, i int) error {
		if err := work(ctx, i); err != nil {
			return err
		}
		reporting.Lock()
		defer reporting.Unlock()
		done++
		r.Progress(stage, done, count)
		return nil
	})
}
