package search

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"taquin/data"
	"taquin/internal/dev/testutil"
	"taquin/pdb"
	"taquin/puzzle"
)

// eachLongSearch visits searches under other rules that are long enough for threads to share them.
func eachLongSearch(t *testing.T, visit func(t *testing.T, solve func(threads int, change func(*Options)) Result)) {
	tables := pdb.NewStore(pdb.Config{Dir: t.TempDir()})
	for name, c := range map[string]struct {
		board   string
		options Options
	}{
		"slides": {"2 3 8 10/6 9 7 1/0 4 11 5", Options{Rules: puzzle.Rules{Metric: puzzle.MultiTile}, Partition: "1..3/4,8/5..7/9..11"}},
		"costs":  {"8 4 13 3/0 5 15 10/1 14 12 9/2 6 7 11", Options{Rules: puzzle.Rules{Cost: "heavy"}, Partition: "1,2,5/3,4,8/6,7,11/9,10,13/12,14,15"}},
		"open":   {"8 12 14 7/9 0 6 11/2 5 10 13/3 4 15 1", Options{Rules: puzzle.Rules{Open: []int{10, 11, 12, 13, 14, 15}}}},
	} {
		t.Run(name, func(t *testing.T) {
			board, err := data.Parse(c.board, data.Options{})
			if err != nil {
				t.Fatal(err)
			}
			goal, solvers := testutil.Goal(t, "last", 4, board.Size().Height), map[int]*Solver{}
			solve := func(threads int, change func(*Options)) Result {
				options := c.options
				change(&options)
				if solvers[threads] == nil {
					solvers[threads] = NewSolver(Config{Threads: threads, Tables: tables})
				}
				r, err := solvers[threads].Solve(t.Context(), board, goal, options)
				if err != nil {
					t.Fatal(err)
				}
				r.Elapsed = 0
				return r
			}
			// The searches keep to the tables with which the first begins.
			c.options.Partition = solve(1, func(o *Options) { o.Limits.MaxNodes = 1 }).Partition
			visit(t, solve)
		})
	}
}

func TestThreadsChangeNothingUnderOtherRules(t *testing.T) {
	eachLongSearch(t, func(t *testing.T, solve func(int, func(*Options)) Result) {
		for _, nodes := range []uint64{4e5, 1e8} {
			limit := func(o *Options) { o.Limits.MaxNodes = nodes }
			one, three := solve(1, limit), solve(3, limit)
			if one.Generated < 3e5 || !reflect.DeepEqual(one, three) {
				t.Errorf("one thread: %+v\nthree: %+v", one, three)
			}
		}
	})
}

func TestACheckpointKeepsItsPlaceUnderOtherRules(t *testing.T) {
	eachLongSearch(t, func(t *testing.T, solve func(int, func(*Options)) Result) {
		whole, path := solve(1, func(*Options) {}), filepath.Join(t.TempDir(), "saved")
		// No run has the nodes for the last iterations.
		const parts = 12
		var r Result
		for run := 0; r.Status != StatusSolved; run++ {
			before := r
			r = solve(1+run%3, func(o *Options) { o.Checkpoint, o.Limits.MaxNodes = path, whole.Generated/parts })
			if r.LowerBound < before.LowerBound || r.LowerBound > whole.Cost || run > 3*parts {
				t.Fatalf("run %d gave %+v after %+v, and the whole search %+v", run, r, before, whole)
			}
		}
		if _, err := os.Stat(path); !r.Optimal || r.Cost != whole.Cost || err == nil {
			t.Errorf("got %+v, want %+v; the checkpoint: %v", r, whole, err)
		}
	})
}
