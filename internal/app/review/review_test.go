package review

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid/rules"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

func newSolver(t *testing.T) *search.Solver {
	return search.NewSolver(search.Config{Threads: 1, NoBuild: true, Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()})})
}

func judge(t *testing.T, solver *search.Solver, board, goal puzzle.Board, path puzzle.Path, options search.Options) (*Verdict, error) {
	reading, err := Play(board, rules.Usual(goal), path.String(), puzzle.NotationBlank)
	r := Report{Question: puzzle.Question{Board: board, Goal: goal}, Game: rules.Usual(goal), Reading: reading}
	err = errors.Join(err, r.Judge(t.Context(), solver, nil, options))
	return r.Verdict, err
}

func TestReadDetectsTheNotation(t *testing.T) {
	goal := testutil.Goal(t, "last", 3, 3)
	centre, corner := testutil.Square(t, 1, 2, 3, 4, 0, 6, 7, 5, 8), testutil.Square(t, 1, 2, 3, 4, 5, 6, 0, 7, 8)
	for _, c := range []struct {
		board    puzzle.Board
		text     string
		notation puzzle.Notation
		moves    string
	}{
		{centre, "DR", puzzle.NotationBlank, "DR"},
		{centre, "UL", puzzle.NotationTiles, "DR"},
		{centre, "5 8", puzzle.NotationNumbers, "DR"},
		{centre, "5 1", puzzle.NotationNumbers, "D"},
		{centre, " ", puzzle.NotationBlank, ""},
		{corner, "U", puzzle.NotationBlank, "U"},
		{corner, "D", puzzle.NotationTiles, "U"},
	} {
		if got, err := Read(c.board, rules.Usual(goal), c.text, ""); err != nil || got.Notation != c.notation || got.Moves.String() != c.moves {
			t.Errorf("%q: %+v, error %v", c.text, got, err)
		}
	}
	for text, message := range map[string]string{"U": "legal but miss the goal", "ULL": "move 3 is illegal", "5 9": "not a tile", "U?": "not a direction"} {
		_, err := Read(centre, rules.Usual(goal), text, "")
		if err == nil || !strings.Contains(err.Error(), message) || errors.Is(err, ErrAmbiguous) == strings.HasPrefix(message, "not a") {
			t.Errorf("%q: error %v", text, err)
		}
	}
}

func TestMistakesAgreeWithBFS(t *testing.T) {
	goal, solver, rng := testutil.Goal(t, "snail", 4, 2), newSolver(t), rand.New(rand.NewPCG(1, 1))
	space, lengths := testutil.Space(goal), map[string]int{}
	for _, known := range space {
		lengths[known.Board.String()] = known.Length
	}
	for round := range 60 {
		start := space[rng.IntN(len(space)>>(round%13))]
		var path puzzle.Path
		var want []int
		boards := []puzzle.Board{start.Board}
		for len(path) < round {
			m, board := puzzle.Move(rng.IntN(4)), boards[len(path)]
			if next, err := board.Apply(m); err == nil {
				if lengths[next.String()] > lengths[board.String()] {
					want = append(want, len(path))
				}
				path, boards = append(path, m), append(boards, next)
			}
		}
		v, err := judge(t, solver, start.Board, goal, path, search.Options{})
		if err != nil || v.Optimum != start.Length || v.Left != lengths[boards[len(path)].String()] || v.Unjudged != 0 ||
			!slices.EqualFunc(v.Mistakes, want, func(m Mistake, index int) bool { return m.Index == index }) {
			t.Fatalf("%v on %v: %+v, not %v; error %v", path, start.Board, v, want, err)
		}
		for _, m := range v.Mistakes {
			board := boards[m.Index]
			better, _ := board.Apply(m.Better...)
			if m.Distance != lengths[board.String()] || m.Distance > 0 && lengths[better.String()] != m.Distance-1 {
				t.Fatalf("on %v: %+v", board, m)
			}
		}
	}
}

func TestOnlyTheEndOfAHardBoardIsJudged(t *testing.T) {
	solver := newSolver(t)
	for side, tooLarge := range map[int]bool{4: false, 7: true} {
		goal := testutil.Goal(t, "last", side, side)
		board := puzzle.Random(goal, rand.New(rand.NewPCG(2, 2)))
		solved, err := solver.Solve(t.Context(), board, goal, search.Options{Algorithm: search.Quick, Limits: search.Limits{MaxNodes: 1}})
		if err != nil {
			t.Fatal(err)
		}
		v, err := judge(t, solver, board, goal, solved.Moves, search.Options{Limits: search.Limits{MaxNodes: 5000}})
		if err != nil || v.Optimum != -1 || v.Left != 0 || v.LowerBound == 0 || v.TooLarge != tooLarge || v.Unjudged == 0 || v.Unjudged == len(solved.Moves) {
			t.Errorf("%v: %+v, error %v", board, v, err)
		}
	}
}
