// Package run carries out a study of heuristics: it chooses the boards, runs
// the searches, and checks and samples the values.
package run

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"taquin/data"
	"taquin/internal/batch"
	"taquin/internal/grid/rules"
	"taquin/internal/invalid"
	"taquin/internal/study/findings"
	"taquin/internal/study/render"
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
	// Notify, if set, is told when the study resumes, and of work that it leaves to another.
	Notify func(message string)
}

// The limits of a study, which keeps all its runs in memory.
const (
	MaxRuns     = 10_000_000
	maxAllCells = 10
)

// Run carries out a study. If the configuration is at fault, the error is a [search.ErrInvalid].
func Run(ctx context.Context, config Config) (*findings.Study, error) {
	r, err := newRunner(config)
	if err != nil {
		return nil, invalid.Mark(err)
	}
	if r.Out == "" {
		return r.measure(ctx)
	}
	release, err := render.Claim(r.Out)
	if err != nil {
		return nil, err
	}
	defer release()
	r.journal, err = openJournal(r.Out)
	if err != nil {
		return nil, err
	}
	found, err := r.measure(ctx)
	if err == nil {
		err = render.Save(r.Out, found)
	}
	// A finished study removes its journal, unless that holds another's searches.
	shared, closing := r.journal.Close(err == nil)
	if shared {
		r.Notify(r.journal.Path() + " is kept: it holds searches of another study, or of a heuristic whose values have changed")
	}
	return found, cmp.Or(err, closing)
}

// newRunner finds what is wrong before the first table is built.
func newRunner(config Config) (*runner, error) {
	game, err := gameOf(config)
	if err != nil {
		return nil, err
	}
	if config.Threads <= 0 {
		config.Threads = runtime.GOMAXPROCS(0)
	}
	if config.Tables == nil {
		config.Tables = pdb.NewStore(pdb.Config{Threads: config.Threads})
	}
	if config.Progress == nil {
		config.Progress = func(string, int, int) {}
	}
	if config.Notify == nil {
		config.Notify = func(string) {}
	}
	r := &runner{
		Config: config, game: game, buildSeconds: map[string]float64{},
		study: &findings.Study{Game: game, Seed: &config.Seed, Exhaustive: config.All},
		// With one thread no search borrows a core, so times can be compared.
		solver: search.NewSolver(search.Config{Threads: 1, Tables: config.Tables}),
	}
	if game.Kind != 0 {
		r.study.Stated = rules.StatedOf(r.Heuristics[0].Options.Rules).String()
		r.study.Note("Every length is a cost under these rules, as is every value, and no effort is predicted.")
	}
	return r, cmp.Or(r.chooseBoards(), r.makeRows())
}

func (r *runner) measure(ctx context.Context) (*findings.Study, error) {
	for _, stage := range []func(context.Context) error{r.prepareRows, r.findOptima, r.searchAll, r.checkAll, r.predictAll} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	if r.journal != nil && r.journal.Resumed() > 0 {
		r.study.Note("Searches taken over from an interrupted run: %d.", r.journal.Resumed())
	}
	r.study.Summarize()
	return r.study, nil
}

// runner is one call of Run.
type runner struct {
	Config
	study  *findings.Study
	game   *rules.Game
	solver *search.Solver
	rows   []*row
	// journal keeps each finished search. It is nil if the study has no folder.
	journal  *batch.Journal[search.Result]
	resuming sync.Once
	// drawn are the boards, unless those were given.
	drawn []puzzle.Board
	// paths has an optimal solution of each board, where one was found.
	paths []puzzle.Path
	// buildSeconds is by the name of a table.
	buildSeconds map[string]float64
}

// each calls work for the numbers below count, on some threads, and reports the progress.
func (r *runner) each(ctx context.Context, threads int, stage string, count int, work func(ctx context.Context, i int) error) error {
	var reporting sync.Mutex
	done := 0
	r.Progress(stage, 0, count)
	return batch.Each(ctx, threads, count, func(ctx context.Context, i int) error {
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
