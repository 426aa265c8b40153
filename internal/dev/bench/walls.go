package main

import (
	"fmt"
	"strings"

	"taquin/puzzle"
)

// contestBudget is how often all answers to walls.txt together may move the blank in each direction.
var contestBudget = [...]int{puzzle.Up: 72303, puzzle.Left: 72187, puzzle.Right: 81749, puzzle.Down: 81778}

// outcomes counts what some runs have answered, and joins all their moves.
func outcomes(runs ...run) (solved, optimal int, moves string) {
	for _, r := range runs {
		for _, a := range r.answers {
			if a.Status == "solved" {
				solved++
			}
			if a.Optimal {
				optimal++
			}
			moves += a.Moves
		}
	}
	return solved, optimal, moves
}

// walls solves the contest's boards, with no tables stored.
func (b *bench) walls() error {
	text, err := b.publishedText("walls.txt")
	if err != nil {
		return err
	}
	var all, small, medium []string
	for line := range strings.Lines(text) {
		fields := strings.Split(strings.TrimSpace(line), ",")
		if strings.HasPrefix(line, "#") || len(fields) != 3 {
			continue
		}
		line, cells := strings.TrimSpace(line), fields[2]
		all = append(all, line)
		switch {
		case len(cells) > 25:
		case len(cells)-strings.Count(cells, "=") <= 16:
			small = append(small, line)
		default:
			medium = append(medium, line)
		}
	}
	heading("The contest's boards with walls, on two threads", "Boards", "Flags", "Count", "Solved", "Optimal", "Time", "Memory", "Budget used")
	for _, set := range []struct {
		name, flags string
		lines       []string
	}{
		{"All", "--algorithm quick --timeout 200ms", everyNth(all, b.every)},
		{"Up to 25 cells, 16 or fewer free", "", small},
		{"Up to 25 cells, more free", "--timeout 10s", everyNth(medium, b.every)},
	} {
		r, err := b.runOnce(b.inFolder("walls", b.solveAsGiven("solve", 2, strings.Fields(set.flags)...)), set.lines...)
		if err != nil {
			return err
		}
		solved, optimal, moves := outcomes(r)
		var used []string
		for m := puzzle.Up; m <= puzzle.Down && set.name == "All"; m++ {
			allowed := float64(contestBudget[m]) * float64(len(set.lines)) / float64(len(all))
			used = append(used, fmt.Sprintf("%v %.0f%%", m, 100*float64(strings.Count(moves, m.String()))/allowed))
		}
		row(set.name, set.flags, len(set.lines), solved, optimal, r.whole, megabytes(r.memory), strings.Join(used, ", "))
	}
	return nil
}

// stages times solve from its start to its exit, for one random board at a time.
func (b *bench) stages() error {
	const count, fringe = 9, "* * * * 4/* * * * 9/* * * * 14/* * * * 19/20 21 22 23 24"
	if _, err := b.runOnce(b.inFolder("stored", b.pdbgen(fringe))); err != nil {
		return err
	}
	heading(fmt.Sprintf("Stages of %d random boards, on two threads, with seed %d", count, b.seed), "Board", "Stages", "Tables", "Within a limit of 10 s", "Median", "Longest", "Mean moves")
	for _, set := range []struct {
		side         int
		plan, folder string
	}{{4, "rows", emptyFolder}, {5, "rows", emptyFolder}, {5, "fringe", "stored"}} {
		e := entrant{program: b.inFolder(set.folder, b.solve("solve", 2, "--stages", set.plan, "--timeout", "10s"))}
		for _, known := range b.squares(set.side, uint64(set.side), count, puzzle.Random) {
			r, err := b.runOnce(e.program, line(known.board))
			if err != nil {
				return err
			}
			e.runs = append(e.runs, r)
		}
		solved, _, moves := outcomes(e.runs...)
		median, _, longest := e.spread(whole)
		row(fmt.Sprintf("%d×%[1]d", set.side), set.plan, set.folder, solved, median, longest, len(moves)/count)
	}
	return nil
}
