// Package run carries out a study of heuristics: it chooses the boards, runs
// the searches, and checks and samples the values.
package run

import (
	"context"
	"fmt"
	"runtime"
	"sync"

	"taquin/data"
	"taquin/internal/batch"
	"taquin/internal/grid/rules"
	"taquin/internal/study/findings"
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
	// Notify, if set, is told when the study resumes, and of work that it leaves to another.
	Notify func(message string)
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
		Config: config, buildSeconds: map[string]float64{},
		study: &findings.Study{Version: version.String(), Goal: config.Goal, Seed: &config.Seed, Exhaustive: config.All},
		// With one thread no search borrows a core, so times can be compared.
		solver: search.NewSolver(search.Config{Threads: 1, Tables: config.Tables}),
	}
	if err := r.chooseRules(); err != nil {
		return nil, err
	}
	if err := r.chooseBoards(); err != nil {
		return nil, err
	}
	if err := r.makeRows(); err != nil {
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
	r.journal, err = openJournal(config.Out, config.Notify)
	if err != nil {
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
	// buildSeconds is by the name of a table.
	buildSeconds map[string]float64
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
