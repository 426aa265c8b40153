package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"taquin/internal/text"
)

// entrant is a program with its runs.
type entrant struct {
	program
	runs []run
}

// inTurn runs the programs in turn, round after round, so that a noisy machine slows all
// alike. It leaves out the peers and the other build if no flag names them.
func inTurn(programs []program, rounds int, once func(p program, round int) run) (entrants []entrant) {
	for _, p := range programs {
		if p.path != "" {
			entrants = append(entrants, entrant{program: p})
		}
	}
	for round := range rounds {
		for i, e := range entrants {
			entrants[i].runs = append(e.runs, once(e.program, round))
		}
	}
	return entrants
}

// spread returns the median, the least and the greatest of one of the runs' times.
func (e entrant) spread(of func(run) time.Duration) (median, least, greatest time.Duration) {
	sorted := slices.SortedFunc(slices.Values(e.runs), func(x, y run) int { return cmp.Compare(of(x), of(y)) })
	return of(sorted[len(sorted)/2]), of(sorted[0]), of(sorted[len(sorted)-1])
}

func whole(r run) time.Duration { return r.whole }

// race times a batch. Speeds are relative to the first program.
func (b *bench) race(title string, boards []instance, rounds int, programs ...program) {
	heading(title, "Program", "Time", "Speed", "Nodes a board", "A node", "Ready after", "Memory")
	var first time.Duration
	for _, e := range inTurn(programs, rounds, func(p program, _ int) run { return b.runChecked(p, boards) }) {
		took, _, _ := e.spread(func(r run) time.Duration { return r.solving })
		ready, _, _ := e.spread(func(r run) time.Duration { return r.ready })
		first = cmp.Or(first, took)
		last, nodes, perNode := e.runs[rounds-1], "", ""
		if generated := sumOf(last.answers, func(a answer) uint64 { return a.Generated }); generated > 0 {
			nodes, perNode = text.Count(generated/uint64(len(boards))), fmt.Sprintf("%.1f ns", float64(took)/float64(generated))
		}
		row(e.name, took, float64(first)/float64(took), nodes, perNode, ready, megabytes(last.memory))
	}
}

// timeProcesses gives each board a process of its own.
func (b *bench) timeProcesses(what string, boards []instance, programs ...program) {
	heading(fmt.Sprintf("From start to exit, on each of %d %s", len(boards), what), "Program", "Median", "Least", "Greatest")
	for _, e := range inTurn(programs, len(boards), func(p program, i int) run { return b.runOnce(p, line(boards[i].board)) }) {
		median, least, greatest := e.spread(whole)
		row(e.name, median, least, greatest)
	}
}

// timeBuilds times pdbgen with the arguments of each command.
func (b *bench) timeBuilds(withBase bool, rounds int, commands ...string) {
	heading("Building and storing tables", "Command", "Time", "Memory", "Disk")
	for _, command := range commands {
		programs := []program{b.inFolder(emptyFolder, b.pdbgen("first", strings.Fields(command)...))}
		if withBase {
			programs = slices.Insert(programs, 0, b.inBase(programs[0]))
		}
		for _, e := range inTurn(programs, rounds, b.buildOnce) {
			took, _, _ := e.spread(whole)
			row(e.name, took, megabytes(e.runs[0].memory), fmt.Sprintf("%.1f MB", float64(e.runs[0].disk)/1e6))
		}
	}
}

func (b *bench) buildOnce(p program, _ int) run {
	r := b.runOnce(p)
	entries, err := os.ReadDir(p.dir)
	check(err)
	for _, entry := range entries {
		info, err := entry.Info()
		check(err)
		r.disk += info.Size()
	}
	return r
}
