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

func (b *bench) build24() error { return b.timeBuilds(true, 1, "--size 5x5 --threads 2") }

func (b *bench) start24() error {
	const moves = 40
	boards := b.squares(5, 5, 3, func(goal puzzle.Board, rng *rand.Rand) puzzle.Board { return walked(goal, moves, rng) })
	typed := b.solve("as an argument", 2).withTypedBoard()
	return b.timeProcesses(fmt.Sprintf("24-puzzles of at most %d moves", moves), boards, b.inBase(typed), typed)
}

func (b *bench) five24() error {
	boards, err := b.publishedBoards(korfFelner, "38", "40", "25", "32", "44")
	if err != nil {
		return err
	}
	return b.race("Korf and Felner's boards 38, 40, 25, 32 and 44", boards, 1,
		program{name: "peer", path: b.peer24}, b.inBase(b.solve("one thread", 1)), b.solve("one thread", 1), b.solve("two threads", 2), b.portable())
}

// hard24 proves that each board has no shorter solution. Unlike a last iteration, that leaves nothing to luck.
func (b *bench) hard24() error {
	boards, err := b.publishedBoards("hard-24.txt")
	if err != nil {
		return err
	}
	heading("From start to exit, to a depth of 2 below each length, on two threads", "Board", "Program", "Time", "Nodes", "Memory")
	for _, known := range everyNth(boards, b.every) {
		proof := b.solve("solve", 2, "--fallback=false", "--max-depth", fmt.Sprint(known.length-2))
		entrants, err := inTurn([]program{b.inBase(proof), proof}, 1, func(p program, _ int) (run, error) { return b.runOnce(p, line(known.board)) })
		if err != nil {
			return err
		}
		for _, e := range entrants {
			r := e.runs[0]
			if r.answers[0].LowerBound != known.length {
				return fmt.Errorf("%s gives board %s the bound %d, not %d", e.name, known.id, r.answers[0].LowerBound, known.length)
			}
			row(known.id, e.name, fmt.Sprintf("%.1f s", r.whole.Seconds()), text.Count(r.answers[0].Generated), megabytes(r.memory))
		}
	}
	return nil
}

// marathon24 solves as many boards as the time allows. A short search of each,
// which counts towards the time, shows how far it is from its published length;
// the nearest go first.
func (b *bench) marathon24() error {
	boards, err := b.publishedBoards(korfFelner)
	if err != nil {
		return err
	}
	started := time.Now()
	probe, err := b.runBatch(b.solve("probe", 2, "--max-nodes", "2e7", "--fallback=false"), boards)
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
	r, err := b.runChecked(p, boards)
	if err != nil {
		return err
	}
	title := fmt.Sprintf("%d of Korf and Felner's %d boards got their published lengths in %s, on two threads.", len(r.answers), len(boards), text.Duration(time.Since(started)))
	heading(title, "Board", "Length", "Nodes", "Seconds")
	for i, a := range r.answers {
		row(boards[i].id, a.Length, text.Count(a.Generated), a.Seconds)
	}
	return nil
}
