// Package study compares heuristics: which is better, by how much, at what cost,
// and how sure that is. It runs what "solve study" runs, and docs/study.md explains
// the figures. A program adds a heuristic of its own as a [search.CustomHeuristic].
package study

import (
	"context"

	"taquin/data"
	"taquin/internal/study/run"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

// Config describes a study. Exactly one of Count, Boards and All says which boards it takes.
type Config struct {
	Goal       puzzle.Board
	Heuristics []Heuristic

	// Count asks for that many uniform boards: those that "solve scramble" gives for Seed.
	Count int
	// Boards must be able to reach Goal. A record's own Goal is not looked at.
	Boards []data.Record
	// All asks for every board that can reach Goal, which may have up to 10 cells.
	All bool
	// Seed also decides the samples behind eta and the predictions.
	Seed uint64

	// Out, if set, is the folder that gets report.html and the other files. A study
	// that was interrupted goes on from what it left there, and knows a custom
	// heuristic by its name alone.
	Out string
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
}

// Summary is the main findings on one heuristic. The file summary.json has them all.
type Summary struct {
	Name string
	// Solved and Limited count the searches by how they ended.
	Solved, Limited int
	// H0 is the mean value at the start.
	H0 Estimate
	// Generated and Seconds are means over the solved boards.
	Generated, Seconds Estimate
	// Eta is proportional to the effort of IDA* at large bounds.
	Eta Estimate
	// Overestimates counts the boards found whose value exceeds their distance, and
	// Inconsistencies the moves found that change the value by more than 1.
	Overestimates, Inconsistencies int
}

// Estimate is a figure with its 95% confidence interval. What is unknown is NaN.
type Estimate struct {
	Value, Low, High float64
}

// Run carries out a study, and returns one summary for each heuristic, in order.
// If the configuration is at fault, the error is a [search.ErrInvalid].
func Run(ctx context.Context, config Config) ([]Summary, error) {
	plan := run.Config{
		Goal: config.Goal, Count: config.Count, Boards: config.Boards, All: config.All, Seed: config.Seed,
		Dir: config.Out, Threads: config.Threads, Tables: config.Tables, Progress: config.Progress,
	}
	for _, h := range config.Heuristics {
		plan.Heuristics = append(plan.Heuristics, run.Heuristic{Name: h.Name, Options: h.Options})
	}
	found, err := run.Run(ctx, plan)
	if err != nil {
		return nil, err
	}
	summaries := make([]Summary, len(found.Heuristics))
	for i, h := range found.Heuristics {
		summaries[i] = Summary{
			Name: h.Name, Solved: h.Solved, Limited: h.Limited,
			H0: Estimate(h.H0.Mean), Generated: Estimate(h.Generated), Seconds: Estimate(h.Seconds), Eta: Estimate(h.Eta()),
			Overestimates: h.Admissibility.Found, Inconsistencies: h.Consistency.Found,
		}
	}
	return summaries, nil
}
