package catalog

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

func newTask(t *testing.T, entry *engine.Algorithm, start, goal puzzle.Board, costs []int) *engine.Task {
	spec := heuristic.Only(heuristic.None)
	if entry.Takes.Has(engine.Heuristic) {
		spec[0].Name = "linear-conflict"
	}
	estimator, err := spec.New(t.Context(), rules.Usual(goal), nil)
	if err != nil {
		t.Fatal(err)
	}
	game, err := rules.New(puzzle.Rules{Cost: strings.ReplaceAll(strings.Trim(fmt.Sprint(costs), "[]"), " ", ",")}, goal)
	if err != nil {
		t.Fatal(err)
	}
	order := puzzle.Path{puzzle.Up, puzzle.Left, puzzle.Right, puzzle.Down}
	return &engine.Task{
		Problem: engine.NewProblem(grid.New(goal.Size()), start, game, order), Meter: &engine.Meter{Context: t.Context()},
		Spec: spec, Estimator: estimator, Stores: new(nodestore.Pool), Improved: func(*engine.Result) {}, Report: func(engine.Standing) {},
	}
}

func runnable() []*engine.Algorithm {
	return slices.DeleteFunc(Algorithms(), func(a *engine.Algorithm) bool { return a.Anytime })
}

// dijkstra returns the least cost from each board to the goal. Its queue is a list for each cost.
func dijkstra(goal puzzle.Board, costs []int) map[string]int {
	least, waiting := map[string]int{}, map[int][]puzzle.Board{0: {goal}}
	for cost := 0; len(waiting) > 0; cost++ {
		for _, board := range waiting[cost] {
			if _, settled := least[board.String()]; settled {
				continue
			}
			least[board.String()] = cost
			for m := puzzle.Up; m <= puzzle.Down; m++ {
				if next, err := board.Apply(m); err == nil {
					further := cost + costs[next.Tile(board.Blank())-1]
					waiting[further] = append(waiting[further], next)
				}
			}
		}
		delete(waiting, cost)
	}
	return least
}

func TestTileCostsAgreeWithDijkstra(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, size := range [][2]int{{2, 2}, {3, 2}, {2, 3}, {4, 2}} {
		goal := puzzle.Random(testutil.Goal(t, "last", size[0], size[1]), rng)
		costs := []int{3, 1, 4, 1, 5, 2, 2}[:goal.Size().Cells()-1]
		least, space := dijkstra(goal, costs), testutil.Space(goal)
		for range 25 {
			start := space[rng.IntN(min(len(space), 1000))].Board
			want := least[start.String()]
			for _, entry := range runnable() {
				task, r := newTask(t, entry, start, goal, costs), new(engine.Result)
				if entry.Takes.Has(engine.Batch) {
					task.Batch = rng.IntN(6)
				}
				err := entry.Run(task, r)
				end, _ := start.Apply(r.Moves...)
				// Breadth-first search finds the fewest moves, whatever they cost.
				mustProve := entry.Optimal && entry.Name != "bfs"
				if err != nil || !end.Equal(goal) || r.LowerBound > want || mustProve && !r.Optimal || r.Optimal && task.PathCost(r.Moves) != want {
					t.Fatalf("%s: %v to %v costs %d, but got %+v (%v)", entry.Name, start, goal, want, r, err)
				}
			}
		}
	}
}

// failing gives an error after some calls.
type failing struct {
	heuristic.Estimator
	calls int
}

var errBroken = errors.New("broken")

func (f *failing) Estimate(tiles []uint8, memo []byte) (int, error) {
	if f.calls--; f.calls < 0 {
		return 0, errBroken
	}
	return f.Estimator.Estimate(tiles, memo)
}

func (f *failing) Children(parents []heuristic.Parent, values []int, memos []byte) error {
	if f.calls--; f.calls < 0 {
		return errBroken
	}
	return f.Estimator.Children(parents, values, memos)
}

func TestAFailingEstimatorEndsTheSearch(t *testing.T) {
	start, goal := testutil.Square(t, 8, 6, 7, 2, 5, 4, 3, 0, 1), testutil.Goal(t, "last", 3, 3)
	for _, entry := range runnable() {
		for _, calls := range []int{0, 1, 2, 3, 9} {
			task, r := newTask(t, entry, start, goal, nil), new(engine.Result)
			if entry.Takes.Has(engine.Weight) {
				task.Weight = 2
			}
			if entry.Takes.Has(engine.Batch) {
				task.Batch = calls
			}
			estimator := &failing{task.Estimator, calls}
			task.Estimator = estimator
			if err := entry.Run(task, r); !errors.Is(err, errBroken) || r.Moves != nil || r.LowerBound > 31 || estimator.calls != -1 {
				t.Errorf("%s, failing after %d calls: %+v (%v)", entry.Name, calls, r, err)
			}
		}
	}
}
