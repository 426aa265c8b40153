package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"taquin/internal/app/scramble"
	"taquin/internal/dev/testutil"
	"taquin/internal/grid/rules"
	"taquin/internal/table/tableset"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

func TestNumPyReadsADataset(t *testing.T) {
	goal := testutil.Goal(t, "last", 3, 2)
	groups, err := (&scramble.Dataset{Goal: goal, Lengths: []int{0, 21}, PerLength: 5}).Make(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var archive bytes.Buffer
	path := filepath.Join(t.TempDir(), "set.npz")
	if err := Dataset(&archive, goal, groups); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, archive.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	got := testutil.NumPy(t, "import sys, numpy\nfor name, a in numpy.load(sys.argv[1]).items(): print(name, a.dtype, a.tolist())", path)
	const want = `best_moves bool [[False, False, False, False], [False, True, False, True]]
board uint8 [[1, 2, 3, 4, 5, 0], [4, 5, 0, 1, 2, 3]]
goal uint8 [[1, 2, 3], [4, 5, 0]]
length int32 [0, 21]
`
	if strings.ReplaceAll(got, "\r", "") != want {
		t.Errorf("got\n%s", got)
	}
}

// The lookup is the one that the manual gives.
func TestExportedValuesEqualTheEstimates(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/data.md")
	if err != nil {
		t.Fatal(err)
	}
	_, program, _ := strings.Cut(string(manual), "```python\n")
	program, _, _ = strings.Cut(program, "```")
	store, rng := pdb.NewStore(pdb.Config{Dir: t.TempDir()}), rand.New(rand.NewPCG(1, 2))
	solver := search.NewSolver(search.Config{Tables: store})
	var want strings.Builder
	for _, c := range []struct {
		goal      puzzle.Board
		partition string
	}{
		{testutil.Goal(t, "last", 3, 3), "1..8"},
		{testutil.Goal(t, "snail", 3, 3), "1,3,5,7/2,4+1..6"},
		{testutil.Goal(t, "first", 5, 2), "1..3,7/4,5,8,9"},
		{testutil.Goal(t, "last", 4, 4), "1,2,5,6/3,4,7,8/9,10,13,14/11,12,15"},
		{testutil.Goal(t, "last", 5, 5), "1,2,6/19,20,24"},
	} {
		for _, kind := range []pdb.Kind{pdb.ZeroAware, pdb.Classic} {
			tables, err := tableset.Load(t.Context(), store, rules.Usual(c.goal), tableset.Choice{Partition: c.partition, Kind: kind}, tableset.InMemory)
			if err != nil {
				t.Fatal(err)
			}
			dir := t.TempDir()
			if err := Tables(t.Context(), dir, tables, 2, func(File) error { return nil }); err != nil {
				t.Fatal(err)
			}
			boards := make([][]int, 100)
			for i := range boards {
				board := puzzle.Random(c.goal, rng)
				value, _, err := solver.Estimate(t.Context(), board, c.goal, search.Options{Partition: c.partition, Kind: kind})
				if err != nil {
					t.Fatal(err)
				}
				boards[i] = board.Tiles()
				fmt.Fprintln(&want, value)
			}
			list, _ := json.Marshal(boards)
			program += fmt.Sprintf("tables = Tables(%q)\nfor board in %s: print(tables.h(board))\n", dir, list)
		}
	}
	if got := strings.ReplaceAll(testutil.NumPy(t, program), "\r", ""); got != want.String() {
		t.Errorf("got %v, want %v", strings.Fields(got), strings.Fields(want.String()))
	}
}
