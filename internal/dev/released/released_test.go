// Package released tests today's code against what releases have left with their users:
// stored files, of which testdata/README.md says how each was made, and programs that follow the docs.
package released

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"taquin/data"
	"taquin/internal/dev/testutil"
	"taquin/internal/grid/rules"
	"taquin/internal/table/store"
	"taquin/internal/table/tableset"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// copyOfTestdata keeps the files from being rebuilt or removed.
func copyOfTestdata(t *testing.T) string {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata")))
	return dir
}

func TestItsTablesOpenAndEqualNewOnes(t *testing.T) {
	s := pdb.NewStore(pdb.Config{Dir: filepath.Join(copyOfTestdata(t), "tables")})
	names, err := s.Backend.Names()
	if err != nil || len(names) != 5 {
		t.Fatalf("the tables are %v (%v)", names, err)
	}
	for _, name := range names {
		spec, ok := tableset.Parse(name)
		if !ok {
			t.Fatalf("%s is no longer a table's name", name)
		}
		must(t, s.Verify(t.Context(), spec, true))
		// Checkpoints and clusters know tables by their digests.
		released, releasedBytes, _ := s.Header(spec)
		_, err = s.Build(t.Context(), []store.Spec{spec}, true)
		must(t, err)
		if rebuilt, bytes, err := s.Header(spec); err != nil || rebuilt.Digest != released.Digest || bytes > releasedBytes {
			t.Errorf("a new build is %+v in %d bytes (%v), and the release's %+v in %d", rebuilt, bytes, err, released, releasedBytes)
		}
	}
}

func TestItsTablesStillServeTheirQuestions(t *testing.T) {
	s := pdb.NewStore(pdb.Config{Dir: filepath.Join(copyOfTestdata(t), "tables")})
	for _, c := range []struct {
		height int
		rules  puzzle.Rules
		choice tableset.Choice
	}{
		{3, puzzle.Rules{}, tableset.Choice{Partition: "1..5"}},
		{3, puzzle.Rules{}, tableset.Choice{Partition: "6..8", Kind: pdb.Classic}},
		{2, puzzle.Rules{Metric: puzzle.MultiTile}, tableset.Choice{}},
		{2, puzzle.Rules{Cost: "inverse"}, tableset.Choice{}},
	} {
		game, err := rules.New(c.rules, testutil.Goal(t, "last", 3, c.height))
		must(t, err)
		_, err = tableset.Load(t.Context(), s, game, c.choice, tableset.Never)
		must(t, err)
	}
}

func TestItsCheckpointsResume(t *testing.T) {
	const fifteen = "0 12 3 1/15 13 9 7/5 14 8 4/10 11 2 6"
	for name, c := range map[string]struct {
		board        string
		options      search.Options
		proven, cost int
	}{
		"format-1": {fifteen, search.Options{Partition: "1,2"}, 54, 56},
		"format-2": {fifteen, search.Options{Partition: "1,2"}, 54, 56},
		"costs":    {"2 3 8 10/6 9 7 1/0 4 11 5", search.Options{Rules: puzzle.Rules{Cost: "inverse"}}, 260794, 263962},
	} {
		board, err := data.Parse(c.board, data.Options{})
		must(t, err)
		resume := func(limits search.Limits) search.Result {
			dir := copyOfTestdata(t)
			var notices []string
			solver := search.NewSolver(search.Config{Tables: pdb.NewStore(pdb.Config{Dir: dir}), Notify: func(notice string) { notices = append(notices, notice) }})
			c.options.Checkpoint, c.options.Limits = filepath.Join(dir, name+".checkpoint"), limits
			result, err := solver.Solve(t.Context(), board, testutil.Goal(t, "last", 4, board.Size().Height), c.options)
			if err != nil || !slices.ContainsFunc(notices, func(notice string) bool { return strings.HasPrefix(notice, "resuming") }) {
				t.Fatalf("%s did not resume: %q (%v)", name, notices, err)
			}
			if name == "format-2" && strings.Contains(strings.Join(notices, "\n"), "begins again") {
				t.Errorf("%s has lost its place: %q", name, notices)
			}
			return result
		}
		if r := resume(search.Limits{MaxNodes: 1}); r.LowerBound < c.proven {
			t.Errorf("%s: the bound fell from %d to %d", name, c.proven, r.LowerBound)
		}
		if c.board == fifteen && !testutil.All() {
			continue // the rest of that search takes seconds
		}
		if r := resume(search.Limits{}); !r.Optimal || r.Cost != c.cost {
			t.Errorf("%s: got %+v, want a cost of %d", name, r, c.cost)
		}
	}
}
