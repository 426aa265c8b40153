package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

type batchAnswer struct {
	Optimal    bool
	Length     int
	LowerBound int `json:"lower_bound"`
}

func TestABatchStoppedAtRandomEndsRightAndNoBoundFalls(t *testing.T) {
	goal, rng, dir := testutil.Goal(t, "last", 4, 3), rand.New(rand.NewPCG(11, 12)), t.TempDir()
	var boards strings.Builder
	const count = 5
	for range count {
		fmt.Fprintln(&boards, puzzle.Random(goal, rng))
	}
	run := func(args ...string) (answers []batchAnswer) {
		cmd := exec.Command("solve", append(args, "--dir", dir, "--format", "json", "--fallback=false")...)
		cmd.Stdin = strings.NewReader(boards.String())
		output, err := cmd.Output()
		for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
			var a batchAnswer
			if err := decoder.Decode(&a); err != nil {
				t.Fatal(err)
			}
			answers = append(answers, a)
		}
		if len(answers) != count {
			t.Fatalf("%v gave %d answers (%v)", args, len(answers), err)
		}
		return answers
	}
	want := run("--algorithm", "astar", "--heuristic", "linear-conflict")

	bounds := make([]int, count)
	for runs, solved := 0, 0; solved < count; runs++ {
		args := []string{
			"--checkpoint", filepath.Join(dir, "c"), "--threads", fmt.Sprint(1 + rng.IntN(3)),
			"--max-nodes", fmt.Sprint(1000 + rng.IntN(8000)), "--partition", []string{"1", "1,2/5,6"}[rng.IntN(2)],
		}
		solved = 0
		for i, got := range run(args...) {
			if got.LowerBound < bounds[i] || got.LowerBound > want[i].Length || got.Optimal && got.Length != want[i].Length {
				t.Fatalf("run %d, %v: board %d of length %d has %+v after the bound %d", runs, args, i+1, want[i].Length, got, bounds[i])
			}
			if bounds[i] = got.LowerBound; got.Optimal {
				solved++
			}
		}
		if runs == 0 && solved == count || runs > 300 {
			t.Fatalf("after %d runs, %d boards are solved", runs+1, solved)
		}
	}
}
