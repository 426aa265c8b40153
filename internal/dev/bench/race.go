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
func inTurn(programs []program, rounds int, once func(p program, round int) (run, error)) ([]entrant, error) {
	var entrants []entrant
	for _, p := range programs {
		if p.path != "" {
			entrants = append(entrants, entrant{program: p})
		}
	}
	for round := range rounds {
		for i, e := range entrants {
			r, err := once(e.program, round)
			if err != nil {
				return nil, err
			}
			entrants[i].runs = append(e.runs, r)
		}
	}
	return entrants, nil
}

// spread returns the median, the least and the greatest of one of the runs' times.
func (e entrant) spread(of func(run) time.Duration) (median, least, greatest time.Duration) {
	sorted := slices.SortedFunc(slices.Values(e.runs), func(x, y run) int { return cmp.Compare(of(x), of(y)) })
	return of(sorted[len(sorted)/2]), of(sorted[0]), of(sorted[len(sorted)-1])
}

func whole(r run) time.Duration { return r.whole }

// race times a batch. Speeds are relative to the first program.
func (b *bench) race(title string, boards []instance, rounds int, programs ...program) error {
	heading(title, "Program", "Time", "Speed", "Nodes a board", "A node", "Ready after", "Memory")
	var first time.Duration
	entrants, err := inTurn(programs, rounds, func(p program, _ int) (run, error) { return b.runChecked(p, boards) })
	if err != nil {
		return err
	}
	for _, e := range entrants {
		took, _, _ := e.spread(func(r run) time.Duration { return r.solving })
		ready, _, _ := e.spread(func(r run) time.Duration { return r.ready })
		first = cmp.Or(first, took)
		last, nodes, perNode := e.runs[rounds-1], "", ""
		generated := sumOf(last.answers, func(a answer) uint64 { return a.Generated })
		if generated > 0 {
			nodes, perNode = text.Count(generated/uint64(len(boards))), fmt.Sprintf("%.1f ns", float64(took)/float64(generated))
		}
		row(e.name, took, float64(first)/float64(took), nodes, perNode, ready, megabytes(last.memory))
	}
	return nil
}

// timeProcesses gives each board a process of its own.
func (b *bench) timeProcesses(what string, boards []instance, programs ...program) error {
	heading(fmt.Sprintf("From start to exit, on each of %d %s", len(boards), what), "Program", "Median", "Least", "Greatest")
	entrants, err := inTurn(programs, len(boards), func(p program, i int) (run, error) { return b.runOnce(p, line(boards[i].board)) })
	if err != nil {
		return err
	}
	for _, e := range entrants {
		median, least, greatest := e.spread(whole)
		row(e.name, median, least, greatest)
	}
	return nil
}

// timeBuilds times pdbgen with the arguments of each command.
func (b *bench) timeBuilds(withBase bool, rounds int, commands ...string) error {
	heading("Building and storing tables", "Command", "Time", "Memory", "Disk")
	for _, command := range commands {
		programs := []program{b.inFolder(emptyFolder, b.pdbgen("first", strings.Fields(command)...))}
		if withBase {
			programs = slices.Insert(programs, 0, b.inBase(programs[0]))
		}
		entrants, err := inTurn(programs, rounds, b.buildOnce)
		if err != nil {
			return err
		}
		for _, e := range entrants {
			took, _, _ := e.spread(whole)
			row(e.name, took, megabytes(e.runs[0].memory), fmt.Sprintf("%.1f MB", float64(e.runs[0].disk)/1e6))
		}
	}
	return nil
}

func (b *bench) buildOnce(p program, _ int) (run, error) {
	r, err := b.runOnce(p)
	if err != nil {
		return r, err
	}
	entries, err := os.ReadDir(p.dir)
	if err != nil {
		return r, err
	}
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			return r, err
		}
		r.disk += info.Size()
	}
	return r, nil
}
