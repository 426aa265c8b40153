package main

import (
	"fmt"
	"path/filepath"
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
	fmt.Printf("\nMean lengths of quick on one thread, with seed %d.\n\n", b.seed)
	fmt.Print("| Boards | Count | Time | Program | Mean |\n| --- | --- | --- | --- | --- |\n")
	for _, row := range rows {
		report := func(name string, lengths int) {
			fmt.Printf("| %s | %d | %v | %s | %.2f |\n", row.name, len(row.boards), row.timeout, name, float64(lengths)/float64(len(row.boards)))
		}
		if optimum := sumOf(row.boards, func(known instance) int { return known.length }); optimum > 0 {
			report("the optimum", optimum)
		}
		// Stored tables would make the figures depend on the folder.
		quick := b.solve("quick", 1, "--algorithm", "quick", "--timeout", row.timeout.String(), "--dir", filepath.Join(b.work, "no-tables"))
		for _, p := range present(b.inBase(quick), quick) {
			r, err := b.runOnce(p, row.boards)
			if err != nil {
				return err
			}
			report(p.name, sumOf(r.answers, func(a answer) int { return a.Length }))
		}
	}
	return nil
}
