package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"taquin/puzzle"
)

// contestBudget is how often all answers to walls.txt together may move the blank in each direction.
var contestBudget = [...]int{puzzle.Up: 72303, puzzle.Left: 72187, puzzle.Right: 81749, puzzle.Down: 81778}

// outcomes is what one run of solve gave for some boards.
type outcomes struct {
	solved, optimal int
	moves           string
	took            time.Duration
	memory          int64
}

// solveLines runs solve on two threads, with a folder of tables in the work folder.
func (b *bench) solveLines(lines []string, folder string, args ...string) (o outcomes, err error) {
	args = append(args, "--dir", filepath.Join(b.work, folder), "--format", "json", "--checkpoint", "off", "--threads", "2")
	cmd := exec.CommandContext(b.ctx, filepath.Join(b.work, "solve"), args...)
	var messages bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Join(lines, "\n")), &messages
	started := time.Now()
	output, failure := cmd.Output() // a limit is no failure here, so the answers are counted instead
	if bytes.Count(output, []byte("\n")) != len(lines) {
		return o, fmt.Errorf("solve did not answer %d boards: %v\n%s", len(lines), failure, &messages)
	}
	o.took, o.memory = time.Since(started), peakMemory(cmd.ProcessState)
	var moves strings.Builder
	for line := range bytes.Lines(output) {
		var a struct {
			Status, Moves string
			Optimal       bool
		}
		if err := json.Unmarshal(line, &a); err != nil {
			return o, err
		}
		if a.Status == "solved" {
			o.solved++
		}
		if a.Optimal {
			o.optimal++
		}
		moves.WriteString(a.Moves)
	}
	o.moves = moves.String()
	return o, nil
}

// walls solves the contest's boards, with no tables stored.
func (b *bench) walls() error {
	text, err := os.ReadFile(filepath.Join(b.published, "walls.txt"))
	if err != nil {
		return fmt.Errorf("%w; --boards names the folder", err)
	}
	var all, small, medium []string
	for line := range strings.Lines(string(text)) {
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
	sample := func(lines []string) (some []string) {
		for chunk := range slices.Chunk(lines, max(b.every, 1)) {
			some = append(some, chunk[0])
		}
		return some
	}
	fmt.Print("\nThe contest's boards with walls, on two threads\n\n| Boards | Flags | Count | Solved | Optimal | Time | Memory | Budget used |\n| --- | --- | --- | --- | --- | --- | --- | --- |\n")
	for _, row := range []struct {
		name, flags string
		lines       []string
	}{
		{"All", "--algorithm quick --timeout 200ms", sample(all)},
		{"Up to 25 cells, 16 or fewer free", "", small},
		{"Up to 25 cells, more free", "--timeout 10s", sample(medium)},
	} {
		o, err := b.solveLines(row.lines, "walls", strings.Fields(row.flags)...)
		if err != nil {
			return err
		}
		var used []string
		for m := puzzle.Up; m <= puzzle.Down && row.name == "All"; m++ {
			allowed := float64(contestBudget[m]) * float64(len(row.lines)) / float64(len(all))
			used = append(used, fmt.Sprintf("%v %.0f%%", m, 100*float64(strings.Count(o.moves, m.String()))/allowed))
		}
		fmt.Printf("| %s | %s | %d | %d | %d | %.1f s | %d MB | %s |\n",
			row.name, row.flags, len(row.lines), o.solved, o.optimal, o.took.Seconds(), o.memory/1e6, strings.Join(used, ", "))
	}
	return nil
}

// stages times solve from its start to its exit, for one random board at a time.
func (b *bench) stages() error {
	const boards = 9
	fmt.Printf("\nStages of %d random boards, on two threads, with seed %d\n\n| Board | Stages | Tables | Within a limit of 10 s | Median | Longest | Mean moves |\n| --- | --- | --- | --- | --- | --- | --- |\n", boards, b.seed)
	const fringe = "* * * * 4/* * * * 9/* * * * 14/* * * * 19/20 21 22 23 24"
	if output, err := exec.CommandContext(b.ctx, filepath.Join(b.work, "pdbgen"), "--goal", fringe, "--dir", filepath.Join(b.work, "stored")).CombinedOutput(); err != nil {
		return fmt.Errorf("pdbgen: %w\n%s", err, output)
	}
	for _, row := range []struct {
		side         int
		plan, tables string
	}{{4, "rows", "none"}, {5, "rows", "none"}, {5, "fringe", "stored"}} {
		var times []float64
		moves, proven := 0, 0
		for _, known := range b.squares(row.side, uint64(row.side), boards, puzzle.Random) {
			if err := os.RemoveAll(filepath.Join(b.work, "none")); err != nil {
				return err
			}
			o, err := b.solveLines([]string{known.board.String()}, row.tables, "--goal", "first", "--stages", row.plan, "--timeout", "10s")
			if err != nil {
				return err
			}
			times, moves, proven = append(times, o.took.Seconds()), moves+len(o.moves), proven+o.solved
		}
		slices.Sort(times)
		fmt.Printf("| %d×%d | %s | %s | %d | %.2f s | %.2f s | %d |\n", row.side, row.side, row.plan, row.tables, proven, times[boards/2], times[boards-1], moves/boards)
	}
	return nil
}
