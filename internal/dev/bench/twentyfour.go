package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"taquin/internal/text"
)

const korfFelner = "korf-felner-24.txt"

func (b *bench) prepare24(ids ...string) ([]instance, error) {
	if _, err := b.pdbgen(b.tables, "--size", "5x5"); err != nil {
		return nil, err
	}
	return b.publishedBoards(korfFelner, ids...)
}

func (b *bench) five24() error {
	boards, err := b.prepare24("38", "40", "25", "32", "44")
	if err != nil {
		return err
	}
	return b.race("Korf and Felner's boards 38, 40, 25, 32 and 44", boards, 1,
		program{name: "peer", path: b.peer24}, b.inBase(b.solve("one thread", 1)), b.solve("one thread", 1), b.solve("two threads", 2), b.portable())
}

// marathon24 solves as many boards as the time allows. A short search of each,
// which counts towards the time, shows how far it is from its published length;
// the nearest go first.
func (b *bench) marathon24() error {
	boards, err := b.prepare24()
	if err != nil {
		return err
	}
	started := time.Now()
	probe, err := b.runOnce(b.solve("probe", 2, "--max-nodes", "2e7", "--fallback=false"), boards)
	if err != nil {
		return err
	}
	gap := map[string]int{}
	for i, a := range probe.answers {
		gap[boards[i].id] = boards[i].length - a.LowerBound
	}
	slices.SortStableFunc(boards, func(x, y instance) int { return cmp.Compare(gap[x.id], gap[y.id]) })

	p := b.solve("two threads", 2)
	p.deadline = started.Add(b.marathonTime)
	r, err := b.runOnce(p, boards)
	if err == nil {
		err = r.checkLengths(p, boards)
	}
	if err != nil {
		return err
	}
	fmt.Printf("\n%d of Korf and Felner's %d boards got their published lengths in %s, on two threads.\n\n", len(r.answers), len(boards), text.Duration(time.Since(started)))
	fmt.Print("| Board | Length | Nodes | Seconds |\n| --- | --- | --- | --- |\n")
	for i, a := range r.answers {
		fmt.Printf("| %s | %d | %s | %.1f |\n", boards[i].id, a.Length, text.Count(a.Generated), a.Seconds)
	}
	return nil
}
