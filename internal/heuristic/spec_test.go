package heuristic

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/table/tableset"
	"taquin/puzzle"
)

// scaled returns the Manhattan distance times a factor, and counts its calls.
func scaled(name string, factor float64, calls *int) Batch {
	return Batch{Name: name, Estimate: func(_ context.Context, goal puzzle.Board, boards [][]uint8, values []float64) error {
		*calls++
		manhattan := Manhattan(goal)
		for i, tiles := range boards {
			values[i] = factor * float64(manhattan.Evaluate(tiles, nil))
		}
		return nil
	}}
}

func build(t *testing.T, text string, goal puzzle.Board, batches ...Batch) (Spec, Estimator) {
	t.Helper()
	spec, err := Parser{Batches: batches}.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	e, err := spec.New(t.Context(), rules.Usual(goal), nil)
	if err != nil {
		t.Fatal(err)
	}
	return spec, e
}

// children returns the values of a board and of its neighbours, having checked that
// those which follow from the board's are what they are afresh.
func children(t *testing.T, e Estimator, board puzzle.Board) (h int, values []int) {
	t.Helper()
	size := e.MemoSize()
	parent, boards := Parent{Tiles: grid.Tiles(board), Blank: board.Blank(), Memo: make([]byte, size)}, [][]uint8{}
	for m := puzzle.Up; m <= puzzle.Down; m++ {
		if next, err := board.Apply(m); err == nil {
			parent.Targets, boards = append(parent.Targets, uint8(next.Blank())), append(boards, grid.Tiles(next))
		}
	}
	parent.Value, _ = e.Estimate(parent.Tiles, parent.Memo)
	boards = append(boards, boards...)
	values, memos := make([]int, len(boards)), make([]byte, len(boards)*size)
	fresh, freshMemos := slices.Clone(values), slices.Clone(memos)
	for i, tiles := range boards {
		fresh[i], _ = e.Estimate(tiles, freshMemos[i*size:][:size])
	}
	if e.Children([]Parent{parent, parent}, values, memos) != nil || !slices.Equal(values, fresh) || !bytes.Equal(memos, freshMemos) {
		t.Fatalf("the children of %v have %v, but afresh %v, or other memos", board, values, fresh)
	}
	return parent.Value, values
}

func checkConsistent(t *testing.T, name string, e Estimator, target puzzle.Board) {
	t.Helper()
	for _, instance := range testutil.Space(target) {
		h, next := children(t, e, instance.Board)
		if h > instance.Length || slices.Max(next) > h+1 || slices.Min(next) < h-1 {
			t.Fatalf("%s gives %v, which is %d from %v, the value %d, and its neighbours %v", name, instance.Board, instance.Length, target, h, next)
		}
	}
}

func TestAdmissibleEntriesAreConsistent(t *testing.T) {
	for _, goal := range []puzzle.Board{testutil.Goal(t, "last", 3, 2), testutil.Goal(t, "snail", 2, 4)} {
		for _, entry := range Entries() {
			if entry.New != nil && entry.Admissible {
				_, e := build(t, entry.Name, goal)
				checkConsistent(t, entry.Name, e, goal)
			}
		}
	}
}

func TestTowardsTheStart(t *testing.T) {
	goal, rng := testutil.Goal(t, "last", 3, 2), rand.New(rand.NewPCG(1, 2))
	spec, forward := build(t, "net+walking-distance", goal, scaled("net", 1, new(int)))
	for range 20 {
		start := puzzle.Random(goal, rng)
		back, err := spec.Towards(t.Context(), start, goal, forward)
		if err != nil {
			t.Fatal(err)
		}
		checkConsistent(t, "the renamed heuristic", back, start)
		// From a corner nothing is lost, and from elsewhere two moves at most.
		_, direct := build(t, "manhattan+walking-distance", start)
		got, _ := children(t, back, goal)
		if want, _ := children(t, direct, goal); got < want-2*(start.Blank()%3%2) {
			t.Errorf("from the goal to %v: got %d, want %d", start, got, want)
		}
	}
}

func TestGreatestTakesEachTermsValue(t *testing.T) {
	goal, rng, calls := testutil.Goal(t, "last", 4, 4), rand.New(rand.NewPCG(3, 4)), 0
	_, e := build(t, "euclidean+walking-distance+net+linear-conflict", goal, scaled("net", 1.07, &calls))
	walking, _ := WalkingDistance(goal)
	for range 200 {
		board, memo := puzzle.Random(goal, rng), make([]byte, e.MemoSize())
		want := max(1.07*float64(value(Manhattan(goal), board)), float64(max(value(walking, board), value(LinearConflict(goal), board))))
		calls = 0
		// There is one call for the board, one for all its children, and one for each of them afresh.
		if h, next := children(t, e, board); h != int(math.Ceil(want)) || calls != 2+len(next) {
			t.Fatalf("%v: got %d in %d calls, want %v rounded up", board, h, calls, want)
		}
		if h, _ := e.Estimate(grid.Tiles(board), memo); ExactOf(e)(h, memo) != want {
			t.Fatalf("%v: the exact value is %v, want %v", board, ExactOf(e)(h, memo), want)
		}
	}
	if _, whole := build(t, "manhattan+misplaced", goal); ExactOf(whole) != nil {
		t.Error("whole terms have fractions")
	}
}

func TestFractionsAreRoundedUp(t *testing.T) {
	goal := testutil.Goal(t, "last", 2, 2)
	near, _ := goal.Apply(puzzle.Up)
	for given, want := range map[float64]int{-2.5: 0, 0.01: 1, 3: 3, 3.00001: 3, 3.01: 4, 1e300: MaxValue, math.Inf(1): -1, math.NaN(): -1} {
		_, e := build(t, "net", goal, scaled("net", given, new(int)))
		if got, err := e.Estimate(grid.Tiles(near), make([]byte, e.MemoSize())); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("%v became %d (%v), want %d", given, got, err, want)
		}
	}
}

func TestParser(t *testing.T) {
	parser := Parser{Defaults: tableset.Choice{Partition: "6-6-3"}, Batches: []Batch{{Name: "Net.2"}}}
	for text, want := range map[string]string{
		"Manhattan":                        "manhattan",
		"pdb":                              "pdb:6-6-3:zero-aware:mirror",
		"pdb:7-8:min:no-mirror + gaschnig": "pdb:7-8:min:no-mirror+gaschnig",
		"pdb:1..4/5..8+1,2/3..8+net.2":     "pdb:1..4/5..8+1,2/3..8:zero-aware:mirror+Net.2",
	} {
		spec, err := parser.Parse(text)
		again, _ := Parser{Batches: parser.Batches}.Parse(spec.String())
		if err != nil || spec.String() != want || again.String() != want {
			t.Errorf("%q gives %q and then %q (%v), want %q", text, spec, again, err, want)
		}
	}
	for text, want := range map[string]string{
		"": "is not one of", "net": "Net.2", "manhattan+": "is not one of", "manhattan:7-8": "suits only pdb", "net.2:min": "suits only pdb",
		"pdb:fast": "unknown option", strings.Repeat("none+", maxTerms) + "none": "the limit is",
	} {
		if _, err := parser.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v, want %q", text, err, want)
		}
	}
	if got := SplitList("pdb:1,2/3..8, a=manhattan,2=none,net+pdb"); !slices.Equal(got, []string{"pdb:1,2/3..8", "a=manhattan", "2=none", "net+pdb"}) {
		t.Errorf("the list is split into %q", got)
	}
}

func TestNilsson(t *testing.T) {
	goal := testutil.Goal(t, "snail", 3, 3)
	for _, c := range []struct {
		tiles []int
		want  int
	}{
		{goal.Tiles(), 0},
		// The tiles are 5 from home. 2, 8, 5 and 7 lack their successors; 6 is inside.
		{[]int{2, 8, 3, 1, 6, 4, 7, 0, 5}, 5 + 3*(2*4+1)},
		// One move from the goal: 8 is inside, and 7 lacks it.
		{[]int{1, 2, 3, 0, 8, 4, 7, 6, 5}, 1 + 3*(2+1)},
	} {
		if got := value(Nilsson(goal), testutil.Square(t, c.tiles...)); got != c.want {
			t.Errorf("%v: got %d, want %d", c.tiles, got, c.want)
		}
	}
}

// A maximum keeps its terms' values in 16 bits, which these costs pass.
func TestAMaximumOfLargeCosts(t *testing.T) {
	goal := testutil.Goal(t, "last", 3, 2)
	game, err := rules.New(puzzle.Rules{Cost: "1,70000,3,9000000000,5"}, goal)
	if err != nil {
		t.Fatal(err)
	}
	both, _ := append(Only("misplaced"), Only(ManhattanName)...).New(t.Context(), game, nil)
	greater, _ := Only(ManhattanName).New(t.Context(), game, nil)
	for _, instance := range testutil.Space(goal) {
		h, next := children(t, both, instance.Board)
		if want, wantNext := children(t, greater, instance.Board); h != want || !slices.Equal(next, wantNext) {
			t.Fatalf("%v has %d and its neighbours %v, want %d and %v", instance.Board, h, next, want, wantNext)
		}
	}
}
