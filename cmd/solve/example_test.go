package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"taquin/internal/dev/testutil"
)

// This is the example of docs/external.md, on 3x2.
func TestALearnedHeuristicFromDataToAStudy(t *testing.T) {
	python, dir := testutil.Python(t), t.TempDir()
	script, _ := filepath.Abs(filepath.Join("..", "..", "docs", "model.py"))
	for _, words := range [][]string{
		{"solve", "dataset", "--size", "3x2", "--lengths", "1..21", "--out", "train.npz"},
		{python, script, "fit", "train.npz", "model.npz"},
		{"solve", "study", "--size", "3x2", "--external", fmt.Sprintf("net=%s '%s' serve model.npz", python, script),
			"--heuristic", "manhattan,pdb,net:first-10", "--algorithm", "astar", "--batch", "10", "--all", "--out", "."},
	} {
		cmd := exec.Command(words[0], words[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "TAQUIN_DIR="+dir)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", words, err, output)
		}
	}

	var summary struct {
		Heuristics []struct {
			Solved        int
			MeanH0        float64 `json:"mean_h0"`
			Admissibility struct{ Found int }
			External      struct{ Calls, Boards int }
		}
	}
	text, err := os.ReadFile(filepath.Join(dir, "summary.json"))
	if err != nil || json.Unmarshal(text, &summary) != nil || len(summary.Heuristics) != 3 {
		t.Fatalf("%v\n%s", err, text)
	}
	// A fitted model aims at the distance itself, so it lies above Manhattan, and often too high.
	manhattan, net := summary.Heuristics[0], summary.Heuristics[2]
	if net.Solved != 10 || net.MeanH0 < manhattan.MeanH0+3 || net.Admissibility.Found == 0 || net.External.Calls == 0 || net.External.Boards < 2*net.External.Calls {
		t.Errorf("got %+v", summary)
	}
}
