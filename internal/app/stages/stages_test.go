package stages

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"taquin/internal/text"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

func named(name string, width, height int) puzzle.Board {
	goal, _ := puzzle.Goal(name, puzzle.Size{Width: width, Height: height})
	return goal
}

func newSolver(t *testing.T) *search.Solver {
	return search.NewSolver(search.Config{NoBuild: true, Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()})})
}

func mustPlan(t *testing.T, plan string, goal puzzle.Board, r puzzle.Rules) *Plan {
	t.Helper()
	p, err := New(plan, goal, r)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPlans(t *testing.T) {
	for _, c := range []struct {
		plan  string
		goal  puzzle.Board
		rules puzzle.Rules
		want  string
	}{
		{"rows", named("last", 4, 4), puzzle.Rules{}, "1..4/5..8/9..15"},
		{"rows", named("first", 4, 4), puzzle.Rules{}, "12..15/8..11/1..7"},
		{"rows", named("snail", 3, 3), puzzle.Rules{}, "1..3/4..8"},
		{"rows", named("last", 5, 2), puzzle.Rules{}, "1..9"},
		{"fringe", named("last", 5, 5), puzzle.Rules{}, "1..6,11,16,21/7..10,12,17,22/13..15,18..20,23,24"},
		{"fringe", named("first", 4, 4), puzzle.Rules{}, "3,7,11..15/1,2,4..6,8..10"},
		{"fringe", named("last", 4, 3), puzzle.Rules{}, "1,5,9/2..4,6..8,10,11"},
		{"1..4/13,5,9", named("last", 4, 4), puzzle.Rules{}, "1..4/5,9,13/6..8,10..12,14,15"},
		{"1..3/4..8", named("last", 3, 3), puzzle.Rules{}, "1..3/4..8"},
		{"rows", named("last", 3, 3), puzzle.Rules{Lock: []int{1}}, "2,3/4..8"},
		{"rows", named("last", 3, 3), puzzle.Rules{Open: []int{3, 4, 5, 6, 7, 8}}, "1..3"},
		{"rows", named("last", 3, 3), puzzle.Rules{Labels: []int{1, 1, 2, 2, 3, 3, 3, 3}}, "1/2,3"},
		{"1/1", named("last", 3, 3), puzzle.Rules{}, "stage 2 cannot have tile 1: an earlier stage has that number already"},
		{"9", named("last", 3, 3), puzzle.Rules{}, "stage 1 cannot have tile 9: the goal has no cell for it"},
		{"1", named("last", 3, 3), puzzle.Rules{Lock: []int{1}}, "stage 1 cannot have tile 1: it is locked"},
		{"1//2", named("last", 3, 3), puzzle.Rules{}, "stage 2: it must name tiles, as in 5 or 1..4,9"},
		{"row", named("last", 3, 3), puzzle.Rules{}, `unknown stages "row": give rows, fringe, or groups of tiles such as 1..4/5,9,13`},
		{"rows", named("last", 6, 6), puzzle.Rules{}, "a 6x6 board has 36 cells, and stages take at most 25"},
	} {
		p, err := New(c.plan, c.goal, c.rules)
		got := []string{fmt.Sprint(err)}
		if err == nil {
			got = nil
			for _, tiles := range p.Tiles() {
				got = append(got, text.Ranges(tiles))
			}
		}
		if strings.Join(got, "/") != c.want {
			t.Errorf("%s of %v: got %q, want %q", c.plan, c.goal, got, c.want)
		}
	}
}

// shortest is breadth-first search for the fewest moves that bring some tiles home and move none of others.
func shortest(start, goal puzzle.Board, tiles, locked []int) int {
	steps := map[string]int{start.String(): 0}
	for queue := []puzzle.Board{start}; len(queue) > 0; queue = queue[1:] {
		board := queue[0]
		if !slices.ContainsFunc(tiles, func(tile int) bool { return board.Positions()[tile] != goal.Positions()[tile] }) {
			return steps[board.String()]
		}
		for m := puzzle.Up; m <= puzzle.Down; m++ {
			next, err := board.Apply(m)
			if _, seen := steps[next.String()]; err == nil && !seen && !slices.Contains(locked, next.Tile(board.Blank())) {
				steps[next.String()], queue = steps[board.String()]+1, append(queue, next)
			}
		}
	}
	return -1
}

func TestEachStageIsAsShortAsCanBeAndIsJudgedSo(t *testing.T) {
	solver, rng := newSolver(t), rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		plan string
		goal puzzle.Board
	}{{"rows", named("last", 3, 3)}, {"rows", named("first", 2, 4)}, {"1/2,3/4,7", named("last", 3, 3)}, {"rows", named("snail", 3, 3)}} {
		p := mustPlan(t, c.plan, c.goal, puzzle.Rules{})
		for range 2 {
			board := puzzle.Random(c.goal, rng)
			whole, solved, err := p.Solve(t.Context(), solver, board, search.Options{})
			best, _ := solver.Solve(t.Context(), board, c.goal, search.Options{})
			if end, _ := board.Apply(whole.Moves...); err != nil || !end.Equal(c.goal) || whole.LowerBound > best.Cost || whole.Optimal && whole.Cost != best.Cost {
				t.Fatalf("%v: got %+v (%v), and the optimum is %d", board, whole, err, best.Cost)
			}
			judged, err := p.Review(t.Context(), solver, board, whole.Moves, search.Options{})
			if err != nil || len(judged) != len(solved) {
				t.Fatalf("%v: %d stages were judged (%v)", board, len(judged), err)
			}
			for i, s := range solved {
				want := shortest(s.Start, c.goal, s.Tiles, p.before(i))
				if j := judged[i]; len(s.Moves) != want || !s.Optimal || len(j.Moves) != want || len(j.Best) != want || !j.Finished || j.Unlocked {
					t.Errorf("%v, stage %d: got %+v, judged as %+v; want %d moves", board, i+1, s, j, want)
				}
			}
		}
	}
}

func TestStagesTakeOtherRules(t *testing.T) {
	solver, goal := newSolver(t), named("last", 3, 4)
	for _, r := range []puzzle.Rules{{Cost: "inverse"}, {Metric: puzzle.MultiTile}, {Lock: []int{1}}, {Open: []int{9, 10, 11}}, {Labels: []int{1, 1, 1, 2, 2, 3, 4, 4, 5, 5, 5}}} {
		p := mustPlan(t, "rows", goal, r)
		board := p.game.Random(rand.New(rand.NewPCG(1, 2)))
		whole, solved, err := p.Solve(t.Context(), solver, board, search.Options{})
		if end, illegal := p.game.Apply(board, whole.Moves...); err != nil || illegal != nil || !p.game.IsGoal(end) || len(solved) != 3 || whole.Cost < whole.LowerBound {
			t.Errorf("%+v: got %+v in %d stages (%v)", r, whole, len(solved), err)
		}
	}
}

func TestAnImpossibleStageIsNamed(t *testing.T) {
	goal := named("last", 3, 3)
	board, _ := puzzle.NewBoard(goal.Size(), []int{1, 2, 6, 4, 3, 5, 7, 8, 0})
	whole, solved, err := mustPlan(t, "1,2/3", goal, puzzle.Rules{}).Solve(t.Context(), newSolver(t), board, search.Options{})
	const want = "stage 2 (tile 3) is impossible with 1,2 locked: locked tiles leave tile 3 no way to row 1, column 3"
	if err != nil || whole.Status != search.StatusUnsolvable || whole.Message != want || whole.Moves != nil || len(solved) != 1 {
		t.Errorf("got %+v and %d stages (%v)", whole, len(solved), err)
	}
}

func TestAStageAtALimitGetsAQuickAnswer(t *testing.T) {
	goal := named("last", 5, 5)
	board := puzzle.Random(goal, rand.New(rand.NewPCG(1, 2)))
	options := search.Options{Fallback: true, Heuristic: search.Manhattan, Limits: search.Limits{MaxNodes: 1000}}
	whole, solved, err := mustPlan(t, "fringe", goal, puzzle.Rules{}).Solve(t.Context(), newSolver(t), board, options)
	if end, _ := board.Apply(whole.Moves...); err != nil || !end.Equal(goal) || whole.Status != search.StatusLimit || whole.Optimal || solved[0].Optimal {
		t.Fatalf("got %+v (%v)", whole, err)
	}
}

func TestReviewFollowsAPerson(t *testing.T) {
	goal, solver := named("last", 3, 3), newSolver(t)
	review := func(plan, moves string, tiles ...int) string {
		board, _ := puzzle.NewBoard(goal.Size(), tiles)
		path, _ := puzzle.NotationBlank.Parse(board, moves)
		judged, err := mustPlan(t, plan, goal, puzzle.Rules{}).Review(t.Context(), solver, board, path, search.Options{})
		encoded, _ := json.Marshal(judged)
		return fmt.Sprint(string(encoded), err)
	}
	board, _ := puzzle.NewBoard(goal.Size(), []int{1, 2, 6, 4, 3, 5, 7, 8, 0})
	best, _ := solver.Solve(t.Context(), board, goal, search.Options{})
	for _, c := range []struct{ got, want string }{
		{review("rows", "LRDUDD", 1, 2, 0, 4, 5, 3, 7, 8, 6), `"moves":"LRD","length":3,"cost":3,"finished":true,"optimal_moves":"D","optimal_length":1,`},
		{review("rows", "LRDUDD", 1, 2, 0, 4, 5, 3, 7, 8, 6), `"moves":"UDD","length":3,"cost":3,"finished":true,"optimal_moves":"D","optimal_length":1,`},
		{review("rows", "L", 1, 2, 0, 4, 5, 3, 7, 8, 6), `"length":1,"cost":1,"finished":false,"optimal_moves":"D","optimal_length":1,"optimal_cost":1}]`},
		{review("1,2/3", best.Moves.String(), board.Tiles()...), `"unlocked":true`},
	} {
		if !strings.Contains(c.got, c.want) {
			t.Errorf("got %s, want %s in it", c.got, c.want)
		}
	}
}
