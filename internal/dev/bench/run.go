package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"taquin/puzzle"
)

type answer struct {
	Status, Moves string
	Optimal       bool
	// Length is the cost, where solve gives one.
	Length, Cost int
	LowerBound   int `json:"lower_bound"`
	Generated    uint64
	Seconds      float64
}

// run is one process's work.
type run struct {
	answers []answer
	// ready lasts from the start to the answers of the trivial boards, solving from then to the last answer, and whole from start to exit.
	ready, solving, whole time.Duration
	memory, disk          int64
}

// runOnce is how every program is run and timed.
func (b *bench) runOnce(p program, boards ...string) (run, error) {
	var r run
	if err := os.RemoveAll(filepath.Join(b.work, emptyFolder)); err != nil {
		return r, err
	}
	cmd := exec.CommandContext(b.ctx, p.path, p.args...)
	if p.dir != "" {
		cmd.Args = append(cmd.Args, "--dir", p.dir)
	}
	var input, messages bytes.Buffer
	for _, board := range boards {
		if p.typed {
			cmd.Args = append(cmd.Args, board)
		} else {
			fmt.Fprintln(&input, board)
		}
	}
	cmd.Env, cmd.Stderr = append(os.Environ(), p.env...), &messages
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	started := time.Now()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return r, err
	}
	if !p.deadline.IsZero() {
		defer time.AfterFunc(time.Until(p.deadline), func() { _ = cmd.Process.Kill() }).Stop()
	}
	lines := bufio.NewScanner(out)
	// The second board shows that this is a batch, for which solve loads its best tables.
	for i := 0; i < 2 && p.trivial != ""; i++ {
		fmt.Fprintln(in, p.trivial)
		lines.Scan()
	}
	r.ready = time.Since(started)
	go func() {
		_, _ = input.WriteTo(in) // a program that ends early is reported below
		in.Close()
	}()
	// Parsing waits, so as not to take a core from the program.
	var output []string
	for len(output) < len(boards) && lines.Scan() {
		output = append(output, lines.Text())
	}
	r.solving = time.Since(started) - r.ready
	_, _ = io.Copy(io.Discard, out)
	exit := cmd.Wait() // where there are answers they count instead, since a limit is no failure
	r.whole, r.memory = time.Since(started), peakMemory(cmd.ProcessState)
	timeIsUp := !p.deadline.IsZero() && time.Now().After(p.deadline)
	if len(output) < len(boards) && !timeIsUp || len(boards) == 0 && exit != nil {
		return r, cmp.Or(b.ctx.Err(), fmt.Errorf("%s gave %d answers, and ended with %v\n%s", p.name, len(output), cmd.ProcessState, &messages))
	}
	for _, text := range output {
		a, err := answerIn(text)
		if err != nil {
			return r, fmt.Errorf("%s answered %q, not a length", p.name, text)
		}
		r.answers = append(r.answers, a)
	}
	return r, nil
}

func answerIn(text string) (a answer, err error) {
	var into any = &a.Length
	if strings.HasPrefix(text, "{") {
		into = &a
	}
	err = json.Unmarshal([]byte(text), into)
	a.Length = cmp.Or(a.Cost, a.Length)
	return a, err
}

// runBatch starts the clock once the program has loaded its tables.
func (b *bench) runBatch(p program, boards []instance) (run, error) {
	trivial, _ := firstGoal(boards[0].board.Size()).Apply(puzzle.Right)
	p.trivial = line(trivial)
	var lines []string
	for _, known := range boards {
		lines = append(lines, line(known.board))
	}
	return b.runOnce(p, lines...)
}

// runChecked holds a batch to the known lengths, and makes the others known.
func (b *bench) runChecked(p program, boards []instance) (run, error) {
	r, err := b.runBatch(p, boards)
	if err != nil {
		return r, err
	}
	for i, a := range r.answers {
		known := &boards[i]
		known.length = cmp.Or(known.length, a.Length)
		if a.Length != known.length {
			return r, fmt.Errorf("%s gives board %s (%v) %d moves, not %d", p.name, known.id, known.board, a.Length, known.length)
		}
	}
	return r, nil
}
