package search

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

func TestCheckpoints(t *testing.T) {
	solver, goal := NewSolver(Config{Tables: testTables}), testutil.Goal(t, "last", 4, 4)
	// Weak tables make the search outlast its opening, which is never saved.
	board, path := puzzle.Random(goal, rand.New(rand.NewPCG(21, 23))), filepath.Join(t.TempDir(), "run.ckpt")
	options := Options{Partition: "1", Checkpoint: path, NoPruning: true}
	whole := mustSolve(t, solver, board, goal, options)

	half := options
	half.Limits.MaxNodes = whole.Generated * 3 / 4
	if r := mustSolve(t, solver, board, goal, half); r.Status != StatusLimit {
		t.Fatalf("got %+v", r)
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}

	refused := func(cause string, text []byte, board puzzle.Board, options Options) {
		t.Helper()
		if err := os.WriteFile(path, text, 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := solver.Solve(t.Context(), board, goal, options); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want an error that says %q", err, cause)
		}
		if kept, _ := os.ReadFile(path); !bytes.Equal(kept, text) {
			t.Errorf("the file was changed after %q", cause)
		}
	}
	flipped := bytes.Clone(saved)
	flipped[len(flipped)/2] ^= 1
	other, _ := hardBoard(t)
	refused("damaged", flipped, board, options)
	refused("damaged", saved[:len(saved)-1], board, options)
	refused("not a checkpoint", nil, board, options)
	refused("newer", bytes.Replace(saved, []byte("checkpoint 1"), []byte("checkpoint 2"), 1), board, options)
	refused("of the board", saved, other, options)
	refused("other options", saved, board, Options{Partition: options.Partition, Checkpoint: path, NoPruning: true, NoMirror: true})
	refused("other tables", saved, board, Options{Partition: "5-5-5", Checkpoint: path, NoPruning: true})

	// This file was written in format 1, and must resume in every later release.
	released, err := os.ReadFile(filepath.Join("testdata", "format1.ckpt"))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range [][]byte{saved, released} {
		if err := os.WriteFile(path, text, 0o644); err != nil {
			t.Fatal(err)
		}
		// This limit is too low for a search that starts again.
		resumed := mustSolve(t, solver, board, goal, Options{Checkpoint: path, NoPruning: true, Limits: half.Limits})
		last := len(whole.Iterations) - 1
		if !resumed.Optimal || len(resumed.Moves) != len(whole.Moves) || !reflect.DeepEqual(resumed.Iterations[:last], whole.Iterations[:last]) {
			t.Errorf("got %+v, want %+v", resumed, whole)
		}
		if _, err := os.Stat(path); err == nil {
			t.Error("the checkpoint outlives the search")
		}
	}
}
