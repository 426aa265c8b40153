package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"time"

	"taquin/puzzle"
)

// quickRow is one comparison of quick with an earlier release.
type quickRow struct {
	name    string
	timeout time.Duration
	boards  []instance
}

// quick gives the mean lengths of this build and of the one in --base, on one thread each.
func (b *bench) quick() error {
	if b.base == "" {
		return errors.New("--base must name the folder of the programs to compare with")
	}
	published, err := b.publishedBoards(korfFelner)
	if err != nil {
		return err
	}
	// The rows with short timeouts get more boards. The first needs them most: one board is 0 or 2% off.
	count := max(b.quickBoards, 1)
	rows := []quickRow{
		{"Korf and Felner's 5×5", 3 * time.Second, published[:min(10*count, len(published))]},
		{"Scrambled 6×6", 10 * time.Second, b.squares(6, count, scrambled)},
		{"Scrambled 7×7", 10 * time.Second, b.squares(7, count, scrambled)},
		{"Uniform 10×10", time.Second, b.squares(10, 2*count, puzzle.Random)},
		{"Uniform 20×20", time.Second, b.squares(20, 2*count, puzzle.Random)},
	}
	fmt.Printf("\nMean lengths of quick on one thread, with seed %d.\n\n", b.seed)
	fmt.Print("| Boards | Count | Time | Mean | Against | Its mean | Difference |\n| --- | --- | --- | --- | --- | --- | --- |\n")
	for _, row := range rows {
		if err := b.compareQuick(row); err != nil {
			return err
		}
	}
	return nil
}

// compareQuick compares with the optimum where it is published, and else with the base.
func (b *bench) compareQuick(row quickRow) error {
	// Stored tables would make the figures depend on the folder.
	now := b.solve("this build", 1, "--algorithm", "quick", "--timeout", row.timeout.String(), "--dir", filepath.Join(b.work, "no-tables"))
	mean, err := b.meanLength(now, row.boards)
	if err != nil {
		return err
	}
	against, reference := "the optimum", 0.0
	for _, known := range row.boards {
		reference += float64(known.length) / float64(len(row.boards))
	}
	if reference == 0 {
		base := b.inBase(now)
		against = "the base"
		if reference, err = b.meanLength(base, row.boards); err != nil {
			return err
		}
	}
	fmt.Printf("| %s | %d | %v | %.2f | %s | %.2f | %+.2f%% |\n", row.name, len(row.boards), row.timeout, mean, against, reference, 100*(mean/reference-1))
	return nil
}

func (b *bench) meanLength(p program, boards []instance) (float64, error) {
	r, err := b.runOnce(p, boards)
	sum := 0
	for _, a := range r.answers {
		sum += a.Length
	}
	return float64(sum) / float64(len(boards)), err
}

func (b *bench) squares(side, count int, draw func(puzzle.Board, *rand.Rand) puzzle.Board) []instance {
	goal, rng := firstGoal(puzzle.Size{Width: side, Height: side}), rand.New(rand.NewPCG(b.seed, uint64(side)))
	boards := make([]instance, count)
	for i := range boards {
		boards[i] = instance{id: fmt.Sprint(i + 1), board: draw(goal, rng)}
	}
	return boards
}

// scrambled makes a board as DeepCubeA's were made: by 1,000 to 10,000 random moves.
func scrambled(goal puzzle.Board, rng *rand.Rand) puzzle.Board {
	return walked(goal, 1000+rng.IntN(9001), rng)
}

func walked(goal puzzle.Board, moves int, rng *rand.Rand) puzzle.Board {
	var walk puzzle.Path
	for blank, left := goal.Blank(), moves; left > 0; left-- {
		// A move into the wall counts, and does nothing.
		m := puzzle.Move(rng.IntN(4))
		if next, ok := goal.Size().Neighbour(blank, m); ok {
			walk, blank = append(walk, m), next
		}
	}
	board, _ := goal.Apply(walk...) // every move is legal
	return board
}
