package fitted

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/engine"
	"taquin/internal/engine/quick/anytime"
	"taquin/puzzle"
)

func TestEveryStoredSetServesItsBoards(t *testing.T) {
	rng, used := rand.New(rand.NewPCG(3, 3)), map[*Score]bool{}
	for _, side := range []int{4, 5, 6, 7, 9, 14} {
		for _, name := range []string{"last", "snail"} {
			goal := testutil.Goal(t, name, side, side)
			board := puzzle.Random(goal, rng)
			p := NewProblem(board, goal)
			used[ScoreFor(p)] = true
			path, outcome := new(Beam).Search(ScoreFor(p), p, math.MaxInt32, 200, fixedWidth(200))
			end, err := board.Apply(path...)
			if err != nil || end.Equal(goal) != (outcome == Solved) {
				t.Fatalf("%v: outcome %d at %v, with error %v", board, outcome, end, err)
			}
			// A large board may be left with a few tiles that have changed places.
			away := 0
			for cell, tile := range end.Tiles() {
				away += anytime.OneIf(tile != goal.Tile(cell))
			}
			if side <= 7 && away > 0 || away > side*side/4 {
				t.Errorf("%v: %d tiles are left away", board, away)
			}
		}
	}
	if files, _ := stored.ReadDir("weights"); len(used) != len(files) {
		t.Errorf("%d sets were used, of %d", len(used), len(files))
	}
}

func TestABeamThatHoldsEveryBoardAgreesWithBFS(t *testing.T) {
	goal := testutil.Goal(t, "snail", 2, 4)
	space, beam := testutil.Space(goal), new(Beam)
	for i := len(space) - 1; i > 0; i -= len(space) / 20 {
		p, length := NewProblem(space[i].Board, goal), space[i].Length
		if path, outcome := beam.Search(ScoreFor(p), p, math.MaxInt32, len(space), fixedWidth(len(space))); outcome != Solved || len(path) != length {
			t.Errorf("%v of length %d: outcome %d after %v", space[i].Board, length, outcome, path)
		}
		if _, outcome := beam.Search(ScoreFor(p), p, length, 100, fixedWidth(100)); outcome != TooLong {
			t.Errorf("%v below its length of %d: outcome %d", space[i].Board, length, outcome)
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	p, _, _ := randomProblem(t, 5, 6, rand.New(rand.NewPCG(4, 4)))
	lent := 0
	helped := Beam{Helpers: func(most int, work func()) {
		lent++
		engine.NewCores(3).Go(most, work)
	}}
	want, _ := new(Beam).Search(ScoreFor(p), p, math.MaxInt32, 1500, fixedWidth(1500))
	if got, _ := helped.Search(ScoreFor(p), p, math.MaxInt32, 1500, fixedWidth(1500)); lent == 0 || !slices.Equal(got, want) {
		t.Errorf("after %d requests for threads: %v, not %v", lent, got, want)
	}
}

func TestBytesPerWidthBoundsWhatASearchAllocates(t *testing.T) {
	const width, limit = 5000, 140
	p, _, _ := randomProblem(t, 5, 5, rand.New(rand.NewPCG(5, 5)))
	Prepare(p)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, outcome := new(Beam).Solve(p, limit, width, fixedWidth(width))
	runtime.ReadMemStats(&after)
	if got, most := int64(after.TotalAlloc-before.TotalAlloc), width*BytesPerWidth(p.Size, limit); outcome != Solved || got > most {
		t.Errorf("outcome %d, and %d bytes against a bound of %d", outcome, got, most)
	}
}

// widths is a budget with a width for each depth in turn, and then 0.
type widths struct {
	fixedWidth
	left []int
}

func (w *widths) Width(int) (width int) {
	if len(w.left) > 0 {
		width, w.left = w.left[0], w.left[1:]
	}
	return width
}

func TestBeamsThatBothStopShortMeet(t *testing.T) {
	const width = 5000
	goal := testutil.Goal(t, "last", 3, 3)
	space, met := testutil.Space(goal), 0
	for i := range 10 {
		known := space[len(space)/2+i*5000]
		budget := &widths{left: slices.Repeat([]int{width}, known.Length+1)}
		budget.left[markEvery] = 0 // which ends the first beam
		path, outcome := new(Beam).Solve(NewProblem(known.Board, goal), known.Length+2, width, budget)
		if outcome != Solved {
			continue
		}
		if end, err := known.Board.Apply(path...); err != nil || !end.Equal(goal) || len(path) != known.Length {
			t.Errorf("%v of length %d: %v", known.Board, known.Length, path)
		}
		met++
	}
	// A mark may have been overwritten.
	if met < 6 {
		t.Errorf("only %d of 10 pairs met", met)
	}
}
