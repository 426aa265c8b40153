package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"taquin/internal/text"
	"taquin/puzzle"
)

// start times whole processes that answer one random 15-puzzle each.
func (b *bench) start() error {
	boards := b.randomBoards(4*b.rounds + 1)
	typed, piped := b.solve("as an argument", 2), b.solve("on a pipe", 2)
	typed.typed = true
	bare := b.solve("as an argument, no tables", 2, "--dir", filepath.Join(b.work, emptyFolder))
	bare.typed = true
	return b.timeProcesses(fmt.Sprintf("on each of %d random boards", len(boards)), boards,
		program{name: "peer", path: b.peer}, b.inBase(typed), typed, b.inBase(piped), piped, b.inBase(bare), bare)
}

// start24 does so for 24-puzzles of a few moves.
func (b *bench) start24() error {
	if _, err := b.pdbgen(b.tables, "--size", "5x5"); err != nil {
		return err
	}
	const moves = 40
	boards := b.squares(5, 5, 3, func(goal puzzle.Board, rng *rand.Rand) puzzle.Board { return walked(goal, moves, rng) })
	typed := b.solve("as an argument", 2)
	typed.typed = true
	return b.timeProcesses(fmt.Sprintf("on each of %d 24-puzzles of at most %d moves", len(boards), moves), boards, b.inBase(typed), typed)
}

// emptyFolder is removed before each process, so that none finds the tables of another.
const emptyFolder = "empty"

func (b *bench) timeProcesses(title string, boards []instance, programs ...program) error {
	programs = present(programs...)
	times := make([][]time.Duration, len(programs))
	for _, known := range boards {
		var line strings.Builder
		writeBoard(&line, known.board)
		for i, p := range programs {
			if err := os.RemoveAll(filepath.Join(b.work, emptyFolder)); err != nil {
				return err
			}
			cmd := exec.CommandContext(b.ctx, p.path, p.args...)
			if p.typed {
				cmd.Args = append(cmd.Args, line.String())
			} else {
				cmd.Stdin = strings.NewReader(line.String())
			}
			started := time.Now()
			if output, err := cmd.CombinedOutput(); err != nil {
				return fmt.Errorf("%s: %w\n%s", p.name, err, output)
			}
			times[i] = append(times[i], time.Since(started))
		}
	}
	fmt.Printf("\nFrom start to exit, %s\n\n| Program | Median | Least | Greatest |\n| --- | --- | --- | --- |\n", title)
	for i, p := range programs {
		slices.Sort(times[i])
		at := func(place int) string { return text.Duration(times[i][place]) }
		fmt.Printf("| %s | %s | %s | %s |\n", p.name, at(len(times[i])/2), at(0), at(len(times[i])-1))
	}
	return nil
}
