// Package study compares heuristics: which is better, by how much, at what cost,
// and how sure that is. It runs what "solve study" runs, and docs/study.md explains
// the figures. A program adds a heuristic of its own as a [search.CustomHeuristic].
package study

import (
	"context"

	"taquin/internal/stats"
	"taquin/internal/study/run"
)

// Config describes a study. Exactly one of Count, Boards and All says which boards it takes. Its fields are:
//
//	Goal       puzzle.Board
//	Heuristics []Heuristic
//	Count      int           // so many uniform boards: those that "solve scramble" gives for Seed
//	Boards     []data.Record // or these, which must be able to reach Goal
//	All        bool          // or every board, of up to 10 cells
//	Seed       uint64        // also decides the samples behind eta and the predictions
//	Out        string        // the report's folder, from which an interrupted study goes on
//	Threads    int           // the searches at a time; the default is all cores
//	Tables     *pdb.Store    // the default is the user's folder
//	Progress   func(stage string, done, total int)
//	Notify     func(message string)
type Config = run.Config

// Heuristic is one row of a study. Its fields are:
//
//	Name    string         // unique; the default is that of the heuristic in Options
//	Options search.Options // the heuristic, the search and its limits
//	Boards  int            // if above 0, only so many of the first boards are searched
type Heuristic = run.Heuristic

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

// Estimate is a figure, Value, with its 95% confidence interval from Low to High. What is unknown is NaN.
type Estimate = stats.Estimate

// Run carries out a study, and returns one summary for each heuristic, in order.
// If the configuration is at fault, the error is a [search.ErrInvalid].
func Run(ctx context.Context, config Config) ([]Summary, error) {
	found, err := run.Run(ctx, config)
	if err != nil {
		return nil, err
	}
	summaries := make([]Summary, len(found.Rows))
	for i, h := range found.Rows {
		summaries[i] = Summary{
			Name: h.Name, Solved: h.Solved, Limited: h.Limited,
			H0: h.H0.Mean, Generated: h.Generated, Seconds: h.Seconds, Eta: h.Eta(),
			Overestimates: h.Admissibility.Found, Inconsistencies: h.Consistency.Found,
		}
	}
	return summaries, nil
}
