package web

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"taquin/internal/app/api"
	"taquin/puzzle"
	"taquin/search"
)

// distances has the length of every solvable 8-puzzle, by a plain breadth-first search.
var distances = sync.OnceValue(func() map[[9]int]int {
	goal := parse("1 2 3/4 5 6/7 8 0")
	found := map[[9]int]int{[9]int(goal.Tiles()): 0}
	for depth, layer := 1, []puzzle.Board{goal}; len(layer) > 0; depth++ {
		var next []puzzle.Board
		for _, board := range layer {
			for _, child := range neighbours(board) {
				if _, seen := found[[9]int(child.Tiles())]; !seen {
					found[[9]int(child.Tiles())], next = depth, append(next, child)
				}
			}
		}
		layer = next
	}
	return found
})

func distance(board puzzle.Board) int { return distances()[[9]int(board.Tiles())] }

func neighbours(board puzzle.Board) map[string]puzzle.Board {
	found := map[string]puzzle.Board{}
	for m := puzzle.Up; m <= puzzle.Down; m++ {
		if next, err := board.Apply(m); err == nil {
			found[m.String()] = next
		}
	}
	return found
}

// solves replays an answer's moves on its board.
func (a answer) solves(board puzzle.Board) bool {
	if a.Moves == nil || len(*a.Moves) != a.Length {
		return false
	}
	for _, letter := range *a.Moves {
		var legal bool
		if board, legal = neighbours(board)[string(letter)]; !legal {
			return false
		}
	}
	return slices.Equal(board.Tiles(), a.Goal)
}

func TestInfo(t *testing.T) {
	_, text := start(t).get("/api/info")
	info := decoded[api.Info](t, text)
	if info.Size != "3x3" || info.Goal != "last" || info.Timeout != 3600 || info.Searches != 4 || info.Memory != 64e6 ||
		!slices.Contains(info.Algorithms, search.BFS) || slices.Contains(info.Informed, search.BFS) || !slices.Contains(info.Heuristics, search.PDB) {
		t.Error(text)
	}
}

func TestBoardReadsEveryForm(t *testing.T) {
	s, want := start(t), parse(easy).Tiles()
	for _, board := range []any{easy, "4 1 3\r\n7 2 6\r\n_ 5 8\r\n", "413726058", "[[4, 1, 3], [7, 2, 6], [0, 5, 8]]", want, [][]int{want[:3], want[3:6], want[6:]}} {
		got := ask[api.Description](s, "board", fields{"board": board})
		if !slices.Equal(got.Board, want) || got.Size != "3x3" || got.GoalName != "last" || !got.Solvable {
			t.Errorf("%q gave %+v", board, got)
		}
	}
	if got := ask[api.Description](s, "board", fields{"board": []int{1, 2, 3, 4, 5, 0}, "size": "2x3"}); got.Size != "2x3" {
		t.Errorf("the size is %s", got.Size)
	}
}

func TestWhichGoalHolds(t *testing.T) {
	s := start(t, func(c *Config) { c.Goal = parse("1 2 3/8 0 4/7 6 5") })
	for _, c := range []struct {
		request fields
		want    string
	}{
		{fields{"board": easy}, "snail"},
		{fields{"board": endless}, "last"},
		{fields{"board": alike, "alike": true}, "snail"},
		{fields{"board": easy, "goal": "first"}, "first"},
		{fields{"board": easy, "goal": []int{1, 2, 3, 4, 5, 6, 7, 8, 0}}, "last"},
		{fields{"board": `{"board": [4,1,3,7,2,6,0,5,8], "goal": [0,1,2,3,4,5,6,7,8]}`}, "first"},
	} {
		if got := ask[api.Description](s, "board", c.request); got.GoalName != c.want {
			t.Errorf("%v has the goal %v, want %s", c.request, got.Goal, c.want)
		}
	}
}

func TestUnsolvableIsAnAnswer(t *testing.T) {
	s, request := start(t), fields{"board": unsolvable}
	if got := ask[api.Description](s, "board", request); got.Solvable || got.Message == "" {
		t.Errorf("board: %+v", got)
	}
	for _, route := range []string{"solve", "hint", "trace"} {
		if got := ask[answer](s, route, request); got.Status != "unsolvable" || got.Message == "" || got.Moves != nil || got.Optimal {
			t.Errorf("%s: %+v", route, got)
		}
	}
	s.wantRefusal(s.request("explain", request), http.StatusBadRequest, "invalid", "unsolvable")
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	s, good := start(t), fields{"board": easy}
	large := must(puzzle.Goal("last", puzzle.Size{Width: 6, Height: 6})).String()
	for _, c := range []struct {
		route string
		body  any
		cause string
	}{
		{"board", "", "one JSON object"},
		{"board", "[1, 2]", "one JSON object"},
		{"board", `{"board": "1 2/3 0"} {}`, "one JSON object"},
		{"board", `{"board": "1 2/3 0"}}`, "one JSON object"},
		{"board", `{"board": `, "JSON"},
		{"board", "null", "one JSON object"},
		{"solve", `{"board": "1 2/3 0", "goal": "first", "goal": "last"}`, "goal: the request gives it two"},
		{"solve", with(good, fields{"goal": "first", "Goal": "last"}), "goal: the request gives it two"},
		{"solve", with(good, fields{"metric": "stm", "rules": fields{"metric": "mtm"}}), "metric: the request gives it two"},
		{"hint", with(good, fields{"cost": "heavy", "rules": fields{"cost": "inverse"}}), "cost: the request gives it two"},
		{"scramble", fields{"goal": "1 2 3 4/5 6 6 0"}, "more than once"},
		{"board", fields{}, "no board"},
		{"board", fields{"board": nil}, "no board"},
		{"board", fields{"board": 7}, "board"},
		{"board", fields{"board": "1 2 3/4 5 5/7 8 0"}, "5"},
		{"board", fields{"board": "1 2 3 4 5 0"}, "give the size"},
		{"board", with(good, fields{"size": "big"}), "size"},
		{"board", with(good, fields{"goal": "1 2/3 0"}), "goal"},
		{"board", with(good, fields{"layout": "rows"}), "layout"},
		{"solve", with(good, fields{"algoritm": "bfs"}), `unknown field "algoritm"`},
		{"solve", with(good, fields{"algorithm": "magic"}), "magic"},
		{"solve", with(good, fields{"heuristic": "magic"}), "magic"},
		{"solve", with(good, fields{"timeout": "2s"}), "timeout"},
		{"solve", with(good, fields{"timeout": -1}), "timeout"},
		{"solve", with(good, fields{"max_nodes": -1}), "max_nodes"},
		{"solve", with(good, fields{"weight": 0.5}), "weight"},
		{"solve", fields{"board": large}, "quick"},
		{"explain", fields{"board": large}, "6x6"},
		{"trace", with(good, fields{"algorithm": "quick"}), "quick"},
		{"compare", with(good, fields{"algorithms": []string{"bfs", "bfs"}}), "more than once"},
		{"compare", with(good, fields{"heuristics": []string{"magic"}}), "magic"},
		{"scramble", fields{"length": 32}, "0 to 31"},
		{"scramble", fields{"size": "5x5", "length": 41}, "0 to 40"},
		{"check", fields{"board": easy, "moves": "UX"}, "X"},
		{"check", fields{"board": easy, "moves": "U", "notation": "rows"}, "notation"},
		{"solve", fields{"board": easy, "stages": "columns"}, "unknown stages"},
		{"hint", fields{"board": easy, "stages": "rows", "partition": "8"}, "partition"},
		{"scramble", fields{"size": "1000x1000"}, "size"},
	} {
		s.wantRefusal(s.request(c.route, c.body), http.StatusBadRequest, "invalid", c.cause)
	}
	ask[answer](s, "solve", with(good, fields{"Board": easy, "cost": "heavy", "rules": fields{"cost": "heavy"}}))
	s.wantRefusal(s.request("solv", good), http.StatusNotFound, "invalid", "/api/solv")
	wrongMethod := must(http.NewRequest(http.MethodGet, s.url+"/api/solve", nil))
	if got := s.wantRefusal(wrongMethod, http.StatusMethodNotAllowed, "invalid", "POST"); got.Header.Get("Allow") != "POST" {
		t.Errorf("Allow is %q", got.Header.Get("Allow"))
	}
	s.waitUntilIdle()
}

func TestSolveAndHintAgreeWithBreadthFirstSearch(t *testing.T) {
	s, rng := start(t), rand.New(rand.NewPCG(7, 7))
	boards := []puzzle.Board{s.config.Goal, parse(hardest), parse("1 2 3/4 5 6/7 0 8")}
	for range 30 {
		boards = append(boards, puzzle.Random(s.config.Goal, rng))
	}
	for _, board := range boards {
		request := fields{"board": board.Tiles()}
		got := ask[answer](s, "solve", request)
		if got.Status != "solved" || !got.Optimal || got.Length != distance(board) || !got.solves(board) {
			t.Fatalf("%v needs %d moves: %+v", board, distance(board), got)
		}
		for _, notation := range puzzle.Notations() {
			if path, err := notation.Parse(board, got.Notations[notation]); got.Length > 0 && (err != nil || path.String() != *got.Moves) {
				t.Errorf("%v: %s is %q for %s", board, notation, got.Notations[notation], *got.Moves)
			}
		}
		var want []string
		for move, next := range neighbours(board) {
			if distance(next) < distance(board) {
				want = append(want, move)
			}
		}
		hint := ask[answer](s, "hint", request)
		slices.Sort(want)
		slices.Sort(hint.BestMoves)
		if !slices.Equal(hint.BestMoves, want) || hint.Length != distance(board) {
			t.Errorf("%v has the best moves %v: %+v", board, want, hint)
		}
	}
}

func TestOnlyTheShortestAnswersAreCalledOptimal(t *testing.T) {
	s, board := start(t), parse(hardest)
	requests := []fields{{"algorithm": "astar", "heuristic": "manhattan", "weight": 5}}
	for _, algorithm := range search.Algorithms() {
		requests = append(requests,
			fields{"algorithm": algorithm, "heuristic": "manhattan", "max_nodes": 1e6},
			fields{"algorithm": algorithm, "heuristic": "manhattan", "max_nodes": 10, "fallback": true})
	}
	longer := 0
	for _, request := range requests {
		got := ask[answer](s, "solve", with(request, fields{"board": hardest}))
		if got.Optimal && got.Length != 31 || got.LowerBound > 31 || got.Moves != nil && !got.solves(board) || got.Optimal && got.LowerBound != 31 {
			t.Errorf("%v: %+v", request, got)
		}
		if got.Length > 31 {
			longer++
		}
	}
	if longer == 0 {
		t.Error("no answer was longer than the optimum, so nothing was tested")
	}
}

func TestAFallbackIsNotCalledOptimal(t *testing.T) {
	got := ask[answer](start(t), "solve", fields{"board": endless, "heuristic": "manhattan", "max_nodes": 1000, "fallback": true})
	if got.Status != "limit" || got.Optimal || !got.solves(parse(endless)) || got.LowerBound >= got.Length {
		t.Errorf("%+v", got)
	}
}

func TestAHintWithFallbackAlwaysHasAMove(t *testing.T) {
	s := start(t)
	large := ask[api.Description](s, "scramble", fields{"size": "7x7", "seed": 1}).Board
	for _, request := range []fields{{"board": endless, "max_nodes": 10}, {"board": large, "timeout": 0.05}, {"board": large, "timeout": 1e-9}, {"board": endless, "timeout": 1e-9}, {"board": hardest, "max_nodes": 1, "cost": "heavy"}} {
		got := ask[answer](s, "hint", with(request, fields{"fallback": true}))
		if got.Optimal || got.BestMoves != nil || got.Moves == nil || got.Move != (*got.Moves)[:1] || !got.solves(parse(string(must(json.Marshal(got.Board))))) {
			t.Errorf("%v gives %+v", request, got)
		}
	}
	if got := ask[answer](s, "hint", fields{"board": easy, "fallback": true}); !got.Optimal || got.Move != "U" {
		t.Errorf("%+v", got)
	}
}

func TestCheck(t *testing.T) {
	s := start(t)
	type report struct {
		Status, Notation string
		Wasted           int
		OptimalLength    int `json:"optimal_length"`
		IllegalMove      int `json:"illegal_move"`
	}
	for moves, want := range map[string]report{
		"UURDDR":      {"solved", "blank", 0, 6, 0},
		"RLUURDDR":    {"solved", "blank", 2, 6, 0},
		"7 4 1 2 5 8": {"solved", "numbers", 0, 6, 0},
		"7 8":         {"invalid", "numbers", 0, 0, 2},
	} {
		if got := ask[report](s, "check", fields{"board": easy, "moves": moves}); got != want {
			t.Errorf("%s gives %+v, want %+v", moves, got, want)
		}
	}
}

func TestScramblesOfLargerBoardsHaveTheirLength(t *testing.T) {
	s := start(t)
	made := ask[api.Description](s, "scramble", fields{"size": "5x4", "length": 12, "seed": 1})
	if got := ask[answer](s, "solve", fields{"size": "5x4", "board": made.Board, "heuristic": "manhattan"}); got.Length != 12 || !got.Optimal {
		t.Errorf("%+v", got)
	}
}

func TestScramble(t *testing.T) {
	s := start(t)
	for _, length := range []int{0, 7, 20} {
		got := ask[api.Description](s, "scramble", fields{"length": length})
		if found := distances()[[9]int(got.Board)]; found != length || !got.Solvable {
			t.Errorf("%v needs %d moves, not %d", got.Board, found, length)
		}
	}
	request := fields{"size": "7x5", "goal": "first"}
	scramble := func(more fields) []int { return ask[api.Description](s, "scramble", with(request, more)).Board }
	seeded := scramble(fields{"seed": 1})
	if len(seeded) != 35 || !slices.Equal(seeded, scramble(fields{"seed": 1})) || slices.Equal(seeded, scramble(fields{"seed": 2})) {
		t.Errorf("the seed does not decide the board %v", seeded)
	}
	if slices.Equal(scramble(nil), scramble(nil)) {
		t.Error("two scrambles without a seed are the same")
	}
}

func TestExplainSplitsH(t *testing.T) {
	got := ask[api.Explanation](start(t), "explain", fields{"board": endless})
	greatest := 0
	for _, sum := range got.Sums {
		var tiles []int
		moves, manhattan := 0, 0
		for _, share := range sum.Shares {
			tiles, moves, manhattan = append(tiles, share.Tiles...), moves+share.Moves, manhattan+share.Manhattan
			if share.Moves < share.Manhattan {
				t.Errorf("%+v is below its Manhattan distance", share)
			}
		}
		slices.Sort(tiles)
		if moves != sum.Total || manhattan != got.Manhattan || len(slices.Compact(tiles)) != 15 {
			t.Errorf("the shares do not add up: %+v", sum)
		}
		greatest = max(greatest, sum.Total)
	}
	// No 15-puzzle needs more than 80 moves.
	if got.H != greatest || got.H <= got.Manhattan || got.H > 80 {
		t.Errorf("h is %d, the greatest sum %d and Manhattan %d", got.H, greatest, got.Manhattan)
	}
}

func TestCompareStreamsItsRows(t *testing.T) {
	type row struct {
		answer
		Algorithm, Heuristic string
	}
	s := start(t)
	response, text := s.do(s.request("compare", fields{
		"board": easy, "algorithms": []string{"bfs", "astar"}, "heuristics": []string{"misplaced", "pdb"}, "timeout": 600, "progress": true,
	}))
	lines := slices.Collect(strings.Lines(text))
	if len(lines) != 4 || response.Header.Get("Content-Type") != "application/x-ndjson" {
		t.Fatalf("%s: %s", response.Header.Get("Content-Type"), text)
	}
	rows := decoded[struct{ Rows []row }](t, lines[3]).Rows
	for i, want := range []string{"bfs none", "astar misplaced", "astar pdb"} {
		early := decoded[struct{ Row row }](t, lines[i]).Row
		for _, got := range []row{early, rows[i]} {
			if got.Algorithm+" "+got.Heuristic != want || !got.Optimal || got.Length != distance(parse(easy)) {
				t.Errorf("want %s: %+v", want, got)
			}
		}
	}
}

type traced struct {
	answer
	Iterations []api.TracedTree
	Omitted    int
}

func TestTraceIsTheSearchTree(t *testing.T) {
	s, size := start(t), parse(easy).Size()
	for _, algorithm := range []string{"astar", "bfs", "ida", "ida-plain"} {
		got := ask[traced](s, "trace", fields{"board": easy, "algorithm": algorithm, "heuristic": "manhattan"})
		if got.Omitted != 0 || len(got.Iterations) == 0 {
			t.Fatalf("%s: %+v", algorithm, got)
		}
		tree, onPath := got.Iterations[len(got.Iterations)-1], 0
		for _, node := range tree.Nodes {
			if node.OnPath {
				onPath++
			}
			var legal []string
			for _, next := range neighbours(must(puzzle.NewBoard(size, node.Board))) {
				legal = append(legal, next.String())
			}
			for _, id := range node.Children {
				if child := tree.Nodes[id]; child.G != node.G+1 || !slices.Contains(legal, must(puzzle.NewBoard(size, child.Board)).String()) {
					t.Errorf("%s: %+v is no child of %+v", algorithm, child, node)
				}
			}
		}
		if first := tree.Steps[0]; onPath != got.Length+1 || first.Node != 0 || first.ClosedCount != 1 {
			t.Errorf("%s: %d nodes on a path of %d moves; the first step is %+v", algorithm, onPath, got.Length, first)
		}
	}

	long := ask[traced](s, "trace", fields{"board": hardest, "algorithm": "bfs", "max_nodes": 5000})
	steps := long.Iterations[0].Steps
	if last := steps[len(steps)-1]; len(steps) != api.MaxTraced || long.Omitted == 0 || len(last.Open) != api.MaxListed || last.ClosedCount != api.MaxTraced {
		t.Errorf("a long trace has %d steps, omits %d and ends with %+v", len(steps), long.Omitted, last)
	}
}
