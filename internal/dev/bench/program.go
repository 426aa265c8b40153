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
	"slices"
	"strings"
	"time"

	"taquin/puzzle"
)

// program answers each line of tiles with a line: a length, or solve's JSON.
type program struct {
	name, path string
	args       []string
	portable   bool
	// typed gives it a lone board as an argument.
	typed bool
	// deadline, if set, ends the program, and the answers that it has given count.
	deadline time.Time
}

func (b *bench) solve(name string, threads int, args ...string) program {
	args = append([]string{"--dir", b.tables, "--goal", "first", "--format", "json", "--checkpoint", "off", "--threads", fmt.Sprint(threads)}, args...)
	return program{name: name, path: filepath.Join(b.work, "solve"), args: args}
}

// inBase returns the same command in the build that --base names. Without one it has no path.
func (b *bench) inBase(p program) program {
	p.name, p.path = "base, "+p.name, ""
	if b.base != "" {
		p.path = filepath.Join(b.base, "solve")
	}
	return p
}

// present leaves out the peers and the other build if no flag names them.
func present(programs ...program) []program {
	return slices.DeleteFunc(programs, func(p program) bool { return p.path == "" })
}

func (p program) withPortableKernel() program {
	p.portable = true
	return p
}

type answer struct {
	// Length is the cost, where solve gives one.
	Length, Cost int
	LowerBound   int `json:"lower_bound"`
	Generated    uint64
	Seconds      float64
}

// run is one process's work on a set of boards.
type run struct {
	answers []answer
	// ready is the time from the start to the answers of two trivial boards, and solving the time from then on.
	ready, solving time.Duration
	memory         int64
}

func (b *bench) runOnce(p program, boards []instance) (r run, err error) {
	cmd := exec.CommandContext(b.ctx, p.path, p.args...)
	if p.portable {
		cmd.Env = append(os.Environ(), "GODEBUG=cpu.avx512f=off,cpu.avx2=off")
	}
	var messages, input bytes.Buffer
	for _, known := range boards {
		writeBoard(&input, known.board)
	}
	cmd.Stderr = &messages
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
	trivial, _ := firstGoal(boards[0].board.Size()).Apply(puzzle.Right)
	// The second board shows that this is a batch, for which solve loads its best tables.
	for range 2 {
		writeBoard(in, trivial)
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
	_ = cmd.Wait() // the answers are checked, whatever the exit status
	timeIsUp := !p.deadline.IsZero() && time.Now().After(p.deadline)
	if len(output) < len(boards) && !timeIsUp {
		return r, fmt.Errorf("%s gave %d answers, and ended with %v\n%s", p.name, len(output), cmd.ProcessState, &messages)
	}
	r.memory, r.answers = peakMemory(cmd.ProcessState), make([]answer, len(output))
	for i, line := range output {
		var into any = &r.answers[i].Length
		if strings.HasPrefix(line, "{") {
			into = &r.answers[i]
		}
		if err := json.Unmarshal([]byte(line), into); err != nil {
			return r, fmt.Errorf("%s answered %q, not a length", p.name, line)
		}
		r.answers[i].Length = cmp.Or(r.answers[i].Cost, r.answers[i].Length)
	}
	return r, nil
}

func writeBoard(w io.Writer, board puzzle.Board) {
	fmt.Fprintln(w, strings.Trim(fmt.Sprint(board.Tiles()), "[]"))
}

// checkLengths holds a run to the known lengths, and makes the others known.
func (r run) checkLengths(p program, boards []instance) error {
	for i, a := range r.answers {
		if known := &boards[i]; known.length == 0 {
			known.length = a.Length
		} else if a.Length != known.length {
			return fmt.Errorf("%s gives board %s (%v) %d moves, not %d", p.name, known.id, known.board, a.Length, known.length)
		}
	}
	return nil
}
