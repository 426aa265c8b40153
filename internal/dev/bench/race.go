package main

import (
	"fmt"
	"slices"
	"time"

	"taquin/internal/text"
)

// race runs the programs in turn, round after round, so that a noisy machine
// slows all alike. Speeds are relative to the first.
func (b *bench) race(title string, boards []instance, rounds int, programs ...program) error {
	programs = present(programs...)
	runs := make([][]run, len(programs))
	for range rounds {
		for i, p := range programs {
			r, err := b.runOnce(p, boards)
			if err == nil {
				err = r.checkLengths(p, boards)
			}
			if err != nil {
				return err
			}
			runs[i] = append(runs[i], r)
		}
	}
	fmt.Printf("\n%s\n\n| Program | Time | Speed | Nodes a board | A node | Ready after | Memory |\n| --- | --- | --- | --- | --- | --- | --- |\n", title)
	solving, ready := func(r run) time.Duration { return r.solving }, func(r run) time.Duration { return r.ready }
	for i, p := range programs {
		took, last := median(runs[i], solving), runs[i][rounds-1]
		nodes, perNode := "", ""
		if generated := sumOf(last.answers, func(a answer) uint64 { return a.Generated }); generated > 0 {
			nodes, perNode = text.Count(generated/uint64(len(boards))), fmt.Sprintf("%.1f ns", float64(took)/float64(generated))
		}
		fmt.Printf("| %s | %s | %.2f | %s | %s | %s | %d MB |\n", p.name, text.Duration(took), float64(median(runs[0], solving))/float64(took),
			nodes, perNode, text.Duration(median(runs[i], ready)), last.memory/1e6)
	}
	return nil
}

func median[T any](samples []T, of func(T) time.Duration) time.Duration {
	times := make([]time.Duration, len(samples))
	for i, sample := range samples {
		times[i] = of(sample)
	}
	slices.Sort(times)
	return times[len(times)/2]
}

func sumOf[T any, N int | uint64](samples []T, of func(T) N) (sum N) {
	for _, sample := range samples {
		sum += of(sample)
	}
	return sum
}
