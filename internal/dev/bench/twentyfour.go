package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"taquin/internal/text"
	"taquin/puzzle"
)

const korfFelner = "korf-felner-24.txt"

func (b *bench) build24() { b.timeBuilds(true, 1, "--size 5x5 --threads 2") }

func (b *bench) start24() {
	const moves = 40
	b.store("--size", "5x5")
	boards := b.squares(5, 5, 3, func(goal puzzle.Board, rng *rand.Rand) puzzle.Board { return walked(goal, moves, rng) })
	typed := b.solve("as an argument", 2).withTypedBoard()
	b.timeProcesses(fmt.Sprintf("24-puzzles of at most %d moves", moves), boards, b.inBase(typed), typed)
}

func (b *bench) five24() {
	b.store("--size", "5x5")
	b.race("Korf and Felner's boards 38, 40, 25, 32 and 44", b.publishedBoards(korfFelner, "38", "40", "25", "32", "44"), 1,
		program{name: "peer", path: b.peer24}, b.inBase(b.solve("one thread", 1)), b.solve("one thread", 1), b.solve("two threads", 2), b.portable())
}

// marathon24 solves as many boards as the time allows. A short search of each,
// which counts towards the time, shows how far it is from its published length;
// the nearest go first.
func (b *bench) marathon24() {
	b.store("--size", "5x5")
	boards, started := b.publishedBoards(korfFelner), time.Now()
	probe := b.runBatch(b.solve("probe", 2, "--max-nodes", "2e7", "--fallback=false"), boards)
	gap := map[string]int{}
	for i, a := range probe.answers {
		gap[boards[i].id] = boards[i].length - a.LowerBound
	}
	slices.SortStableFunc(boards, func(x, y instance) int { return cmp.Compare(gap[x.id], gap[y.id]) })

	p := b.solve("two threads", 2)
	p.deadline = started.Add(b.marathonTime)
	r := b.runChecked(p, boards)
	title := fmt.Sprintf("%d of Korf and Felner's %d boards got their published lengths in %s, on two threads.", len(r.answers), len(boards), text.Duration(time.Since(started)))
	heading(title, "Board", "Length", "Nodes", "Seconds")
	for i, a := range r.answers {
		row(boards[i].id, a.Length, text.Count(a.Generated), a.Seconds)
	}
}
