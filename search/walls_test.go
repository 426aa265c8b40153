package search_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

// cheapestWithinWalls is Dijkstra's search, with none of the product's geometry. It returns -1 if no goal can
// be reached, and gives up, with false, after some boards.
func cheapestWithinWalls(game *rules.Game, start puzzle.Board, most int) (cost int, known bool) {
	done, waiting := map[string]bool{}, map[int][]puzzle.Board{0: {start}}
	for ; len(waiting) > 0 && len(done) <= most; cost++ {
		for _, board := range waiting[cost] {
			if game.IsGoal(board) {
				return cost, true
			}
			if done[board.String()] {
				continue
			}
			done[board.String()] = true
			for m := puzzle.Up; m <= puzzle.Down; m++ {
				for from, more := board, true; more; more = game.Has(rules.Slides) {
					next, err := from.Apply(m)
					tile := next.Tile(from.Blank())
					if err != nil || game.IsLocked(tile) {
						break
					}
					waiting[cost+game.Cost(tile)], from = append(waiting[cost+game.Cost(tile)], next), next
				}
			}
		}
		delete(waiting, cost)
	}
	return -1, len(waiting) == 0
}

// eachOtherRule returns a lock alone, with each other rule, and with several.
func eachOtherRule(cells int, lock []int, rng *rand.Rand) []puzzle.Rules {
	labels, open := make([]int, cells-1), rng.Perm(cells)[:1+rng.IntN(cells/2)]
	for i := range labels {
		if labels[i] = i + 1; !slices.Contains(lock, i+1) && rng.IntN(2) == 0 {
			labels[i] = cells + rng.IntN(2)
		}
	}
	return []puzzle.Rules{
		{Lock: lock}, {Lock: lock, Open: open}, {Lock: lock, Labels: labels}, {Lock: lock, Cost: "heavy"}, {Lock: lock, Metric: puzzle.MultiTile},
		{Lock: lock, Open: open, Labels: labels, Cost: "heavy"}, {Lock: lock, Open: open, Labels: labels, Metric: puzzle.MultiTile},
	}
}

// anotherSearch draws an algorithm that takes all rules, with a heuristic and settings, and reports whether it must prove its answer.
func anotherSearch(r puzzle.Rules, rng *rand.Rand) (options search.Options, proves bool) {
	names := catalog.Names[search.Algorithm](engine.Rules)
	options = search.Options{Rules: r, Algorithm: names[rng.IntN(len(names))], Limits: search.Limits{MaxNodes: 300000}}
	options.Heuristic = []search.Heuristic{search.PDB, search.PDB, search.Manhattan, search.Misplaced}[rng.IntN(4)]
	entry := catalog.Find(options.Algorithm)
	options.NoPruning, options.Batch = rng.IntN(2) == 0, rng.IntN(3)
	proves = entry.Optimal && (entry.Name != "bfs" || r.Cost == "")
	if proves && entry.Takes.Has(engine.AllSolutions) {
		options.MaxSolutions = rng.IntN(3)
	}
	return options, proves
}

// checkWalls holds searches to the truth, and returns how many it could judge.
func checkWalls(t *testing.T, solver *search.Solver, goal puzzle.Board, lock []int, most int, rng *rand.Rand) (judged int) {
	for _, r := range eachOtherRule(goal.Size().Cells(), lock, rng) {
		game, err := rules.New(r, goal)
		if err != nil {
			t.Fatal(err)
		}
		board := game.Random(rng)
		if a, b := rng.IntN(goal.Size().Cells()), rng.IntN(goal.Size().Cells()); rng.IntN(3) == 0 {
			tiles := board.Tiles()
			tiles[a], tiles[b] = tiles[b], tiles[a]
			board, _ = puzzle.NewBoard(goal.Size(), tiles)
		}
		want, known := cheapestWithinWalls(game, board, most)
		if !known {
			continue
		}
		judged++
		other, proves := anotherSearch(r, rng)
		for i, options := range []search.Options{{Rules: r}, other} {
			got, err := solver.Solve(t.Context(), board, goal, options)
			mustProve := want >= 0 && (i == 0 || proves && got.Status != search.StatusLimit)
			if err != nil || (got.Status == search.StatusUnsolvable) != (want < 0) || got.LowerBound > max(want, 0) || got.Optimal && got.Cost != want || mustProve && !got.Optimal {
				t.Fatalf("%v to %v with %+v: got %+v (%v), want the cost %d", board, goal, options, got, err, want)
			}
		}
	}
	return judged
}

func TestWallsAgreeWithAPlainSearch(t *testing.T) {
	dir := t.TempDir()
	solver := search.NewSolver(search.Config{Tables: pdb.NewStore(pdb.Config{Dir: dir})})
	rng, every, most, samples := rand.New(rand.NewPCG(1, 2)), 12, 1500, 10
	if testutil.All() {
		every, most, samples = 1, 25000, 40
	}
	judged := 0
	for _, size := range []puzzle.Size{{Width: 2, Height: 2}, {Width: 3, Height: 2}, {Width: 2, Height: 3}, {Width: 4, Height: 2}, {Width: 2, Height: 4}, {Width: 3, Height: 3}} {
		for walls := 1; walls < 1<<size.Cells()-1; walls += 1 + rng.IntN(2*every-1) {
			tiles := rng.Perm(size.Cells())
			for walls>>slices.Index(tiles, 0)&1 != 0 {
				tiles = rng.Perm(size.Cells())
			}
			var lock []int
			for cell, tile := range tiles {
				if walls>>cell&1 != 0 {
					lock = append(lock, tile)
				}
			}
			goal, _ := puzzle.NewBoard(size, tiles)
			judged += checkWalls(t, solver, goal, lock, most, rng)
		}
	}
	larger := 0
	for range samples {
		size := puzzle.Size{Width: 4 + rng.IntN(2), Height: 3 + rng.IntN(3)}
		goal, _ := puzzle.NewBoard(size, rng.Perm(size.Cells()))
		var lock []int
		for _, tile := range rng.Perm(size.Cells() - 1)[:size.Cells()/3] {
			lock = append(lock, tile+1)
		}
		larger += checkWalls(t, solver, goal, lock, most/2, rng)
	}
	if stored, _ := os.ReadDir(dir); judged < 500 || larger < 3*samples || len(stored) > 0 {
		t.Errorf("%d small boards and %d larger ones were judged, and the folder has %v", judged, larger, stored)
	}
}

func lastGoal(width, height int) puzzle.Board {
	goal, _ := puzzle.Goal("last", puzzle.Size{Width: width, Height: height})
	return goal
}

func randomUnder(r puzzle.Rules, goal puzzle.Board, seed uint64) puzzle.Board {
	game, _ := rules.New(r, goal)
	return game.Random(rand.New(rand.NewPCG(seed, 0)))
}

// These boards are too far from their goals for a plain search, and have tables that do not hold all tiles.
func TestRememberingBoardsLosesNoOptimum(t *testing.T) {
	solver := search.NewSolver(search.Config{NoBuild: true, Threads: 2, Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()})})
	goal := lastGoal(4, 3)
	for i, r := range []puzzle.Rules{{Lock: []int{1}}, {Lock: []int{6}}, {Lock: []int{1, 9}, Cost: "heavy"}, {Lock: []int{2}, Metric: puzzle.MultiTile}, {Open: []int{6, 7, 8, 9, 10, 11}}} {
		board := randomUnder(r, goal, uint64(i))
		got, err := solver.Solve(t.Context(), board, goal, search.Options{Rules: r})
		want, wantErr := solver.Solve(t.Context(), board, goal, search.Options{Rules: r, Algorithm: search.AStar})
		if err != nil || wantErr != nil || !got.Optimal || got.Cost != want.Cost {
			t.Errorf("%v under %+v: got %d (%v), and A* %d (%v)", board, r, got.Cost, err, want.Cost, wantErr)
		}
	}
}

func TestLockedOuterLinesLeaveASmallerBoard(t *testing.T) {
	solver := search.NewSolver(search.Config{Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()})})
	goal := lastGoal(6, 6)
	tiles, r := goal.Tiles(), puzzle.Rules{}
	inner := []int{22, 23, 24, 28, 29, 30, 34, 35, 0}
	for i, tile := range []int{8, 6, 7, 2, 5, 4, 3, 9, 1} { // one of the two hardest 8-puzzles
		tiles[(3+i/3)*6+3+i%3] = inner[tile-1]
	}
	for tile := 1; tile < 36; tile++ {
		if !slices.Contains(inner, tile) {
			r.Lock = append(r.Lock, tile)
		}
	}
	board, _ := puzzle.NewBoard(goal.Size(), tiles)
	if got, err := solver.Solve(t.Context(), board, goal, search.Options{Rules: r}); err != nil || !got.Optimal || len(got.Moves) != 31 {
		t.Errorf("got %d moves (%v), want 31", len(got.Moves), err)
	}
}

func TestQuickAndTheFallbackHeedWallsAndOpenCells(t *testing.T) {
	solver := search.NewSolver(search.Config{NoBuild: true, Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()})})
	solve := func(goal puzzle.Board, options search.Options) search.Result {
		t.Helper()
		result, err := solver.Solve(t.Context(), randomUnder(options.Rules, goal, 1), goal, options)
		if err != nil || result.Moves == nil {
			t.Fatalf("%+v gave no moves (%v)", options, err)
		}
		return result
	}
	few := search.Limits{MaxNodes: 200000}
	solve(lastGoal(6, 6), search.Options{Algorithm: search.Quick, Limits: few, Rules: puzzle.Rules{Lock: []int{8, 10, 21}}})
	if got := solve(lastGoal(3, 3), search.Options{Algorithm: search.Quick, Limits: few, Rules: puzzle.Rules{Lock: []int{1}}}); !got.Optimal {
		t.Error("quick did not prove a board of eight free cells")
	}
	for _, r := range eachOtherRule(25, []int{7, 19}, rand.New(rand.NewPCG(1, 2))) {
		solve(lastGoal(5, 5), search.Options{Fallback: true, Heuristic: search.Manhattan, Limits: search.Limits{MaxNodes: 10}, Rules: r})
	}
	if !testutil.All() {
		return // the optimum below takes seconds
	}
	var topRow puzzle.Rules
	for cell := 5; cell < 25; cell++ {
		topRow.Open = append(topRow.Open, cell)
	}
	best := solve(lastGoal(5, 5), search.Options{Rules: topRow})
	got := solve(lastGoal(5, 5), search.Options{Fallback: true, Heuristic: search.Manhattan, Limits: search.Limits{MaxNodes: 10}, Rules: topRow})
	if got.Optimal || len(got.Moves) > len(best.Moves)*3/2 {
		t.Errorf("the fallback took %d moves for a top row that takes %d", len(got.Moves), len(best.Moves))
	}
}

func TestWhatCannotTakeWallsSaysSo(t *testing.T) {
	solver, locked := search.NewSolver(search.Config{NoBuild: true}), puzzle.Rules{Lock: []int{1}}
	for _, c := range []struct {
		side    int
		options search.Options
		want    string
	}{
		{3, search.Options{Algorithm: "bidirectional", Rules: locked}, "the algorithm bidirectional does not take locked tiles"},
		{3, search.Options{Heuristic: search.LinearConflict, Rules: locked}, "the heuristic linear-conflict does not take locked tiles"},
		{3, search.Options{Partition: "1,2/3,4", Rules: locked}, "tile 1 is locked"},
		{3, search.Options{Algorithm: search.Quick, Rules: puzzle.Rules{Lock: []int{1}, Cost: "heavy"}}, "the algorithm quick does not take tile costs;"},
		{6, search.Options{Rules: locked}, "the algorithm quick takes larger ones"},
		{9, search.Options{Algorithm: search.Quick, Rules: locked}, "with locked tiles the algorithm quick takes at most 64"},
	} {
		goal := lastGoal(c.side, c.side)
		_, err := solver.Solve(t.Context(), randomUnder(c.options.Rules, goal, 1), goal, c.options)
		if !errors.Is(err, search.ErrInvalid) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
