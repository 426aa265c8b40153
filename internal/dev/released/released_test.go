// Package released tests today's code against what the first release, commit 8a40ee4,
// left with its users. testdata/README.md says how each file was made.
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
	"taquin/internal/table/tableset"
	"taquin/pdb"
	"taquin/search"
)

// copyOfTestdata keeps the files from being rebuilt or removed.
func copyOfTestdata(t *testing.T) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestItsTablesOpenAndEqualNewOnes(t *testing.T) {
	store := pdb.NewStore(pdb.Config{Dir: filepath.Join(copyOfTestdata(t), "tables")})
	for kind, tiles := range map[pdb.Kind]string{pdb.ZeroAware: "1..5", pdb.Classic: "6..8"} {
		set, err := tableset.Fix(rules.Usual(testutil.Goal(t, "last", 3, 3)), tableset.Choice{Partition: tiles, Kind: kind})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := set.Load(t.Context(), store, tableset.Never); err != nil {
			t.Fatal(err)
		}
		released, releasedBytes, _ := store.Header(set.Specs[0])
		if err := store.Verify(t.Context(), set.Specs[0], true); err != nil {
			t.Error(err)
		}
		// Checkpoints and clusters know tables by their digests.
		if _, err := store.Build(t.Context(), set.Specs, true); err != nil {
			t.Fatal(err)
		}
		if rebuilt, bytes, err := store.Header(set.Specs[0]); err != nil || rebuilt.Digest != released.Digest || bytes > releasedBytes {
			t.Errorf("a new build is %+v (%v), and the release's %+v", rebuilt, err, released)
		}
	}
}

func TestItsCheckpointResumes(t *testing.T) {
	const proven, length = 54, 56
	board, err := data.Parse("0 12 3 1/15 13 9 7/5 14 8 4/10 11 2 6", data.Options{})
	if err != nil {
		t.Fatal(err)
	}
	resume := func(limits search.Limits) search.Result {
		dir := copyOfTestdata(t)
		var notices []string
		solver := search.NewSolver(search.Config{Tables: pdb.NewStore(pdb.Config{Dir: dir}), Notify: func(notice string) { notices = append(notices, notice) }})
		options := search.Options{Partition: "1,2", Checkpoint: filepath.Join(dir, "format-1.checkpoint"), Limits: limits}
		result, err := solver.Solve(t.Context(), board, testutil.Goal(t, "last", 4, 4), options)
		if err != nil || !slices.ContainsFunc(notices, func(notice string) bool { return strings.HasPrefix(notice, "resuming") }) {
			t.Fatalf("the search did not resume: %q (%v)", notices, err)
		}
		return result
	}
	// A fresh search would need millions of nodes to prove as much.
	if r := resume(search.Limits{MaxNodes: 1000}); r.LowerBound < proven {
		t.Errorf("the bound fell from %d to %d", proven, r.LowerBound)
	}
	if r := resume(search.Limits{}); !r.Optimal || len(r.Moves) != length {
		t.Errorf("got %+v, want %d moves", r, length)
	}
}
