package search

import (
	"container/heap"
	"errors"
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"taquin/data"
	"taquin/internal/dev/testutil"
	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/pdb"
	"taquin/puzzle"
)

// variant is rules as a user writes them. Its methods know nothing of the product's own account of them.
type variant struct {
	size         puzzle.Size
	metric, cost string
	// goal has a digit or * for each cell, and tiles a digit for each tile.
	goal, tiles string
}

var exhaustive = flag.Bool("exhaustive", false, "hold every board of up to 8 cells, and every variant of larger ones, to Dijkstra's algorithm")

// units counts in 2520ths, which makes the reciprocal of any digit whole.
const units = 2520

func (v variant) price(tile byte) int {
	number := int(tile - '0')
	switch v.cost {
	case "":
		return units
	case "heavy":
		return units * number
	case "inverse":
		return units / number
	}
	cost, _ := new(big.Rat).SetString(strings.Split(v.cost, ",")[number-1])
	return int(cost.Mul(cost, big.NewRat(units, 1)).Num().Int64())
}

// neighbours yields the boards that are one move or slide away, with its direction and cost.
func (v variant) neighbours(board string, yield func(next string, m puzzle.Move, cost int)) {
	for m := puzzle.Up; m <= puzzle.Down; m++ {
		cells, blank := []byte(board), strings.IndexByte(board, '0')
		for next, ok := v.size.Neighbour(blank, m); ok; next, ok = v.size.Neighbour(blank, m) {
			cost := v.price(cells[next])
			cells[blank], cells[next], blank = cells[next], '0', next
			if yield(string(cells), m, cost); v.metric == "" {
				break
			}
		}
	}
}

// arrangements calls found with each way to fill the cells of a pattern that have * with some tiles.
func arrangements(pattern, tiles string, found func(string)) {
	if tiles == "" {
		found(pattern)
	}
	for i := range tiles {
		if strings.IndexByte(tiles, tiles[i]) == i {
			arrangements(strings.Replace(pattern, "*", tiles[i:i+1], 1), tiles[:i]+tiles[i+1:], found)
		}
	}
}

type reached struct {
	board string
	cost  int
}

type reachedQueue []reached

func (q reachedQueue) Len() int           { return len(q) }
func (q reachedQueue) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q reachedQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *reachedQueue) Push(r any)        { *q = append(*q, r.(reached)) }
func (q *reachedQueue) Pop() (r any)      { r, *q = (*q)[len(*q)-1], (*q)[:len(*q)-1]; return r }

// dijkstra returns the least cost of the boards that can reach a goal, up to about most of them, and those in order.
func (v variant) dijkstra(most int) (least map[string]int, order []string) {
	spare, queue := "0"+v.tiles, new(reachedQueue)
	for _, wanted := range v.goal {
		spare = strings.Replace(spare, string(wanted), "", 1)
	}
	arrangements(v.goal, spare, func(goal string) { heap.Push(queue, reached{goal, 0}) })
	for least = map[string]int{}; queue.Len() > 0 && len(order) < most; {
		r := heap.Pop(queue).(reached)
		if _, settled := least[r.board]; settled {
			continue
		}
		least[r.board], order = r.cost, append(order, r.board)
		v.neighbours(r.board, func(next string, _ puzzle.Move, cost int) {
			if _, settled := least[next]; !settled {
				heap.Push(queue, reached{next, r.cost + cost})
			}
		})
	}
	return least, order
}

// problem reads a board and the goal as the commands do.
func (v variant) problem(t *testing.T, board string) (start, goal puzzle.Board, rules puzzle.Rules) {
	spaced := func(cells string) string { return strings.Join(strings.Split(cells, ""), " ") }
	options := data.Options{Size: v.size, Alike: true, Goal: spaced(v.goal), Metric: puzzle.Metric(v.metric), Cost: v.cost}
	record, err := data.ParseQuestion(spaced(board), options)
	if err != nil {
		t.Fatal(err)
	}
	return record.Board, record.Goal, record.Rules
}

// place returns the board of the same tiles as start that is written as given.
func place(start puzzle.Board, from, written string) puzzle.Board {
	left, tiles := []byte(from), make([]int, len(written))
	for cell := range written {
		i := slices.Index(left, written[cell])
		tiles[cell], left[i] = start.Tile(i), '-'
	}
	board, _ := puzzle.NewBoard(start.Size(), tiles)
	return board
}

// variants returns every allowed combination of rules for a size, over several goals.
func variants(width, height int) (all []variant) {
	n := width*height - 1
	distinct, alike := "123456789"[:n], "112321314"[:n]
	open := func(goal string, cells ...int) string {
		text := []byte(goal)
		for _, cell := range cells {
			text[cell] = '*'
		}
		return string(text)
	}
	goals := [][2]string{
		{distinct + "0", distinct}, {distinct[n-1:] + "0" + distinct[:n-1], distinct}, {"0" + alike, alike},
		{distinct[:2] + strings.Repeat("*", n-1), distinct}, {open(distinct+"0", 0, 1), distinct}, {open(alike+"0", 1, 2, n), alike},
		// With just the blank and one tile in the open cells, solvability turns on their distance.
		{open(distinct+"0", n-1, n), distinct}, {open(distinct+"0", n-1-width, n), distinct},
	}
	list := strings.Join([]string{"3", "1/2", "70", "1", "0.25", "9", "2", "6", "5"}[:n], ",")
	for _, goal := range goals {
		for _, rule := range [][2]string{{"", ""}, {"mtm", ""}, {"", "heavy"}, {"", "inverse"}, {"", list}} {
			all = append(all, variant{puzzle.Size{Width: width, Height: height}, rule[0], rule[1], goal[0], goal[1]})
		}
	}
	return slices.DeleteFunc(all, func(v variant) bool {
		return v.metric+v.cost == "" && v.tiles == distinct && !strings.Contains(v.goal, "*")
	})
}

func rulesSolver(t *testing.T) *Solver {
	return NewSolver(Config{Threads: 2, Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()})})
}

// agree holds one search to the least cost, which is missing if the board is unsolvable.
func (v variant) agree(t *testing.T, r Result, err error, board string, least map[string]int, proves bool) {
	t.Helper()
	want, solvable := least[board]
	inUnits := func(cost int) int { return cost * units / r.Scale }
	switch {
	case err != nil, !solvable && r.Status != StatusUnsolvable:
	case !solvable:
		return
	case r.Status != StatusSolved, proves && !r.Optimal, inUnits(r.LowerBound) > want, inUnits(r.H0) > want:
	case inUnits(r.Cost) == want || !r.Optimal && inUnits(r.Cost) > want:
		return
	}
	t.Fatalf("%+v: %s costs %d/%d (solvable: %t), but got %+v (%v)", v, board, want, units, solvable, r, err)
}

// TestRulesAgreeWithDijkstra takes every board of up to 6 cells. With -exhaustive it does so up to 8.
func TestRulesAgreeWithDijkstra(t *testing.T) {
	solver, rng := rulesSolver(t), rand.New(rand.NewPCG(1, 2))
	for _, size := range amount([][2]int{{2, 2}, {3, 2}}, [][2]int{{2, 2}, {3, 2}, {2, 3}, {4, 2}, {2, 4}, {3, 3}, {2, 5}}) {
		t.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(t *testing.T) {
			cells := size[0] * size[1]
			for i, v := range sample(variants(size[0], size[1]), 13) {
				if !*exhaustive && cells > 6 && (i+size[0])%map[int]int{8: 3, 9: 13, 10: 13}[cells] != 0 {
					continue
				}
				most := 1 << 30
				if !*exhaustive && cells > 8 {
					most = 50_000
				}
				least, order := v.dijkstra(most)
				start, goal, rules := v.problem(t, order[0])
				try := func(board string) {
					r, err := solver.Solve(t.Context(), place(start, order[0], board), goal, Options{Rules: rules})
					v.agree(t, r, err, board, least, true)
				}
				if cells <= 6 || cells == 8 && *exhaustive {
					arrangements(strings.Repeat("*", cells), "0"+v.tiles, try)
					continue
				}
				for range 50 {
					board := []byte(order[rng.IntN(len(order))])
					if len(order) < most {
						rng.Shuffle(cells, func(a, b int) { board[a], board[b] = board[b], board[a] })
					}
					try(string(board))
				}
			}
		})
	}
}

func TestEveryAlgorithmHonoursOrRefusesRules(t *testing.T) {
	solver, rng := rulesSolver(t), rand.New(rand.NewPCG(3, 4))
	for _, v := range sample(slices.Concat(variants(3, 2), variants(2, 3)), 12) {
		least, order := v.dijkstra(1 << 30)
		for _, entry := range catalog.Algorithms() {
			for _, name := range []Heuristic{PDB, Manhattan, "misplaced+pdb", LinearConflict} {
				board := order[rng.IntN(len(order))]
				start, goal, rules := v.problem(t, board)
				options := Options{Rules: rules, Algorithm: Algorithm(entry.Name), Heuristic: name}
				if entry.Takes.Has(engine.Batch) {
					options.Batch = rng.IntN(4)
				}
				r, err := solver.Solve(t.Context(), start, goal, options)
				refuser := entry.Name
				if entry.Refused(kindOf(rules)) == 0 {
					if refuser = string(name); name != LinearConflict || !entry.Takes.Has(engine.Heuristic) {
						v.agree(t, r, err, board, least, entry.Optimal && (entry.Name != "bfs" || v.cost == ""))
						continue
					}
				}
				if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), refuser+" does not take") {
					t.Fatalf("%+v: %s with %s gave %+v (%v)", v, entry.Name, name, r, err)
				}
			}
		}
	}
}

var kindOf = rules.KindOf

func TestRulesWithListsLimitsAndWeights(t *testing.T) {
	solver, rng := rulesSolver(t), rand.New(rand.NewPCG(5, 6))
	for _, v := range variants(3, 2) {
		least, order := v.dijkstra(1 << 30)
		var count func(board string) int
		count = func(board string) (paths int) {
			v.neighbours(board, func(next string, _ puzzle.Move, cost int) {
				if least[next]+cost == least[board] {
					paths += count(next)
				}
			})
			return max(paths, 1)
		}
		board := order[len(order)-1-rng.IntN(len(order)/2)]
		var wantBest []puzzle.Move
		v.neighbours(board, func(next string, m puzzle.Move, cost int) {
			if least[next]+cost == least[board] && !slices.Contains(wantBest, m) {
				wantBest = append(wantBest, m)
			}
		})
		start, goal, rules := v.problem(t, board)
		best, r, err := solver.BestMoves(t.Context(), start, goal, Options{Rules: rules, MaxSolutions: 1000})
		if v.agree(t, r, err, board, least, true); !slices.Equal(best, wantBest) || len(r.Solutions) != count(board) {
			t.Errorf("%+v: %s has the best moves %v and %d solutions, but got %v and %d", v, board, wantBest, count(board), best, len(r.Solutions))
		}
		for _, algorithm := range []Algorithm{IDA, PlainIDA, AStar} {
			options := Options{Rules: rules, Algorithm: algorithm, Limits: Limits{MaxDepth: (least[board] - 1) / units}, Fallback: true}
			if r, err := solver.Solve(t.Context(), start, goal, options); options.Limits.MaxDepth > 0 && (err != nil || r.Status != StatusLimit || r.Moves != nil) {
				t.Errorf("%+v: %s passes the depth limit with %+v (%v)", v, algorithm, r, err)
			}
			r, err := solver.Solve(t.Context(), start, goal, Options{Rules: rules, Algorithm: algorithm, Heuristic: Manhattan, Weight: 1.5})
			if v.agree(t, r, err, board, least, false); 2*r.Cost*units > 3*least[board]*r.Scale {
				t.Errorf("%+v: weighted %s gives %+v", v, algorithm, r)
			}
		}
	}
}

// On these sizes no table is exact, so sums, colourings and the implied 25th cell all have their part.
func TestTablesAgreeWithManhattanOnLargerBoards(t *testing.T) {
	solver, rng := rulesSolver(t), rand.New(rand.NewPCG(7, 8))
	for _, size := range amount([][2]int{{5, 5}}, [][2]int{{4, 3}, {5, 5}}) {
		goal, tiles := testutil.Goal(t, "last", size[0], size[1]), size[0]*size[1]-1
		labels, open := make([]int, tiles), make([]int, tiles-size[0])
		for i := range labels {
			labels[i] = 1 + i/3
		}
		for i := range open {
			open[i] = tiles - i
		}
		for _, rules := range []puzzle.Rules{{Metric: puzzle.MultiTile}, {Cost: "inverse"}, {Labels: labels}, {Open: open, Cost: "heavy"}} {
			for range amount(1, 3) {
				board := walked(goal, amount(24, 36), rng)
				want, err := solver.Solve(t.Context(), board, goal, Options{Rules: rules, Algorithm: AStar, Heuristic: Manhattan})
				got, gotErr := solver.Solve(t.Context(), board, goal, Options{Rules: rules})
				if err = errors.Join(err, gotErr); err != nil || !got.Optimal || got.Cost != want.Cost {
					t.Errorf("%v under %+v costs %d, but got %+v (%v)", board, rules, want.Cost, got, err)
				}
			}
		}
	}
}

func TestACheckpointIsOfItsRules(t *testing.T) {
	solver, goal := rulesSolver(t), testutil.Goal(t, "last", 4, 3)
	board, path := puzzle.Random(goal, rand.New(rand.NewPCG(9, 1))), filepath.Join(t.TempDir(), "saved")
	solve := func(cost string, nodes uint64) (Result, error) {
		return solver.Solve(t.Context(), board, goal, Options{Rules: puzzle.Rules{Cost: cost}, Checkpoint: path, Limits: Limits{MaxNodes: nodes}})
	}
	whole, err := solve("heavy", 0)
	stopped, stopErr := solve("heavy", whole.Generated/4)
	if err = errors.Join(err, stopErr); err != nil || stopped.Status != StatusLimit || stopped.LowerBound <= stopped.H0 {
		t.Fatalf("got %+v (%v)", stopped, err)
	}
	for _, cost := range []string{"unit", "inverse"} {
		if _, err := solve(cost, 0); !strings.Contains(fmt.Sprint(err), "under other rules") {
			t.Errorf("under %s the checkpoint gave %v", cost, err)
		}
	}
	if r, err := solve("heavy", 0); err != nil || r.Cost != whole.Cost || !slices.Equal(r.Iterations[:len(stopped.Iterations)-1], stopped.Iterations[:len(stopped.Iterations)-1]) {
		t.Errorf("the cost is %d, but resuming at %d gave %+v (%v)", whole.Cost, stopped.LowerBound, r, err)
	}
}

func TestPublishedSlides(t *testing.T) {
	skipUnlessAll(t, "the easiest board takes a second")
	solver, goal := rulesSolver(t), testutil.Goal(t, "last", 4, 4)
	for _, row := range testutil.Rows(t, "boards/multi-tile-4x4.txt") {
		numbers := testutil.Ints(t, row)
		if want := numbers[17]; want <= 28 || *exhaustive {
			r, err := solver.Solve(t.Context(), testutil.Square(t, numbers[1:17]...), goal, Options{Rules: puzzle.Rules{Metric: puzzle.MultiTile}})
			if err != nil || !r.Optimal || r.Cost != want {
				t.Errorf("board %s takes %d slides, but got %+v (%v)", row[0], want, r, err)
			}
		}
	}
}
