package run

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"taquin/internal/heuristic"
	"taquin/puzzle"
	"taquin/search"
)

// interrupt runs a study until 25 searches of its first row are done.
func interrupt(t *testing.T, config Config) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	config.Threads, config.Progress = 1, func(stage string, done, _ int) {
		if strings.HasPrefix(stage, "searching") && done == 25 {
			cancel()
		}
	}
	if _, err := Run(ctx, config); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}

func TestAnInterruptedStudyGoesOn(t *testing.T) {
	config := configOf(t, 3, 3, "manhattan")
	var expansions atomic.Int64
	config.Count, config.Threads, config.Heuristics[0].Options.Observe = 40, 1, func(search.Expansion) { expansions.Add(1) }
	want := must(Run(t.Context(), config))
	all := expansions.Swap(0)

	config.Out = t.TempDir()
	interrupt(t, config)
	journal := filepath.Join(config.Out, journalName)
	if err := os.WriteFile(journal, append(must(os.ReadFile(journal)), "\n12345678 9a {"...), 0o666); err != nil {
		t.Fatal(err)
	}
	got := must(Run(t.Context(), config))
	if expansions.Load() != all {
		t.Errorf("the two parts expanded %d nodes, and the whole %d", expansions.Load(), all)
	}
	a, b := got.Rows[0], want.Rows[0]
	if a.Generated != b.Generated || !reflect.DeepEqual(a.Iterations, b.Iterations) || a.Consistency.Checked != b.Consistency.Checked || len(got.Notes) != 1 {
		t.Errorf("got %+v, want %+v", a, b)
	}
	if _, err := os.Stat(journal); err == nil {
		t.Error("the journal outlived the study")
	}
}

// model is Manhattan distance times a weight, as a program would give it.
func model(t *testing.T, weight float64) Config {
	config := configOf(t, 3, 3, "manhattan")
	manhattan := heuristic.Manhattan(config.Goal)
	config.Count, config.Heuristics = 30, []Heuristic{{Options: search.Options{Heuristic: "net", Algorithm: search.AStar, Supplied: []search.BatchHeuristic{{
		Name: "net", TableBytes: 4096,
		Estimate: func(_ context.Context, _ puzzle.Board, boards [][]uint8, values []float64) error {
			for i, tiles := range boards {
				values[i] = weight * float64(manhattan.Evaluate(tiles, nil))
			}
			return nil
		},
	}}}}}
	return config
}

func TestAResumedStudyKnowsAModelByItsValues(t *testing.T) {
	first, changed := model(t, 1.5), model(t, 2.5)
	want := must(Run(t.Context(), changed)).Rows[0]
	var notices []string
	first.Out, first.Notify = t.TempDir(), func(message string) { notices = append(notices, message) }
	changed.Out, changed.Notify = first.Out, first.Notify
	interrupt(t, first)

	got := must(Run(t.Context(), changed)).Rows[0]
	if got.Generated != want.Generated || *got.TableBytes != 4096 {
		t.Errorf("the changed model has %v nodes and %d bytes, want %v", got.Generated, *got.TableBytes, want.Generated)
	}
	if len(notices) != 2 || !strings.Contains(notices[1], journalName+" is kept") {
		t.Errorf("the notices are %q", notices)
	}

	// The other study has left the first one's searches: 30 optimal lengths, and 25 of its row.
	notices = nil
	found := must(Run(t.Context(), first))
	if !slices.Contains(found.Notes, "Searches taken over from an interrupted run: 55.") || len(notices) != 1 || !strings.HasPrefix(notices[0], "resuming from ") {
		t.Errorf("the notes are %q, and the notices %q", found.Notes, notices)
	}
	if _, err := os.Stat(filepath.Join(first.Out, journalName)); err == nil {
		t.Error("the journal outlived both studies")
	}
}

func TestUndeclaredMemoryIsUnknown(t *testing.T) {
	config := configOf(t, 3, 2, "a=none,b=none")
	config.Count = 5
	for i, bytes := range []int64{0, 500} {
		config.Heuristics[i].Options.Custom = &search.CustomHeuristic{Estimate: func([]uint8) int { return 0 }, TableBytes: bytes}
	}
	rows := must(Run(t.Context(), config)).Rows
	if rows[0].TableBytes != nil || rows[0].Frontier || *rows[1].TableBytes != 500 || !rows[1].Frontier {
		t.Errorf("got %+v and %+v", rows[0].Setup, rows[1].Setup)
	}
}

func TestAModelThatChangedOnlyNearTheGoalIsAnother(t *testing.T) {
	var digests [2][]string
	for i := range digests {
		config := model(t, 1)
		config.Count = 1
		net := &config.Heuristics[0].Options.Supplied[0]
		manhattan := net.Estimate
		net.Estimate = func(ctx context.Context, goal puzzle.Board, boards [][]uint8, values []float64) error {
			err := manhattan(ctx, goal, boards, values)
			for b := range boards {
				if values[b] == 2 {
					values[b] += float64(i)
				}
			}
			return err
		}
		digests[i] = must(Run(t.Context(), config)).Rows[0].Digests
	}
	if slices.Equal(digests[0], digests[1]) {
		t.Errorf("both models have the digests %v", digests[0])
	}
}
