package main

import (
	"fmt"
	"time"

	"taquin/puzzle"
)

// quickRow is a set of boards, and the time that quick gets for each.
type quickRow struct {
	name    string
	timeout time.Duration
	boards  []instance
}

// quick gives mean lengths on one thread.
func (b *bench) quick() error {
	published, err := b.publishedBoards(korfFelner)
	if err != nil {
		return err
	}
	// The rows with short timeouts get more boards. The first needs them most: one board is 0 or 2% off.
	count := max(b.quickBoards, 1)
	rows := []quickRow{
		{"Korf and Felner's 5×5", 3 * time.Second, published[:min(10*count, len(published))]},
		{"Scrambled 6×6", 10 * time.Second, b.squares(6, 6, count, scrambled)},
		{"Scrambled 7×7", 10 * time.Second, b.squares(7, 7, count, scrambled)},
		{"Uniform 10×10", time.Second, b.squares(10, 10, 2*count, puzzle.Random)},
		{"Uniform 20×20", time.Second, b.squares(20, 20, 2*count, puzzle.Random)},
	}
	heading(fmt.Sprintf("Mean lengths of quick on one thread, with seed %d.", b.seed), "Boards", "Count", "Time", "Program", "Mean")
	for _, set := range rows {
		report := func(name string, lengths int) {
			row(set.name, len(set.boards), set.timeout.String(), name, float64(lengths)/float64(len(set.boards)))
		}
		optimum := sumOf(set.boards, func(known instance) int { return known.length })
		if optimum > 0 {
			report("the optimum", optimum)
		}
		// Stored tables would make the figures depend on the folder.
		quick := b.inFolder(emptyFolder, b.solve("quick", 1, "--algorithm", "quick", "--timeout", set.timeout.String()))
		entrants, err := inTurn([]program{b.inBase(quick), quick}, 1, func(p program, _ int) (run, error) { return b.runBatch(p, set.boards) })
		if err != nil {
			return err
		}
		for _, e := range entrants {
			report(e.name, sumOf(e.runs[0].answers, func(a answer) int { return a.Length }))
		}
	}
	return nil
}
