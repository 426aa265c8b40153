package main

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"taquin/internal/text"
)

// start times whole processes that answer one random board each.
func (b *bench) start() error {
	type contestant struct {
		program
		typed bool // the board is an argument
	}
	contestants := []contestant{
		{program{name: "peer", path: b.peer}, false},
		{b.solve("two threads, board as an argument", 2), true},
		{b.solve("one thread, board as an argument", 1), true},
		{b.solve("two threads, board on standard input", 2), false},
	}
	contestants = slices.DeleteFunc(contestants, func(c contestant) bool { return c.path == "" })
	times := make([][]time.Duration, len(contestants))
	for _, known := range b.randomBoards(4*b.rounds + 1) {
		var line strings.Builder
		writeBoard(&line, known.board)
		for i, c := range contestants {
			cmd := exec.CommandContext(b.ctx, c.path, c.args...)
			if c.typed {
				cmd.Args = append(cmd.Args, line.String())
			} else {
				cmd.Stdin = strings.NewReader(line.String())
			}
			started := time.Now()
			if output, err := cmd.CombinedOutput(); err != nil {
				return fmt.Errorf("%s: %w\n%s", c.name, err, output)
			}
			times[i] = append(times[i], time.Since(started))
		}
	}
	fmt.Printf("\nFrom start to exit, on each of %d random boards\n\n| Program | Median | Least | Greatest |\n| --- | --- | --- | --- |\n", len(times[0]))
	for i, c := range contestants {
		slices.Sort(times[i])
		at := func(place int) string { return text.Duration(times[i][place]) }
		fmt.Printf("| %s | %s | %s | %s |\n", c.name, at(len(times[i])/2), at(0), at(len(times[i])-1))
	}
	return nil
}
