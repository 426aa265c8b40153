package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"taquin/puzzle"
)

// firstRowMoves is the length of the first stage of an 8-puzzle by rows, by a plain breadth-first search.
func firstRowMoves(board puzzle.Board) (moves int) {
	seen := map[string]bool{}
	for layer := []puzzle.Board{board}; ; moves++ {
		var next []puzzle.Board
		for _, board := range layer {
			if slices.Equal(board.Tiles()[:3], []int{1, 2, 3}) {
				return moves
			}
			if !seen[board.String()] {
				seen[board.String()] = true
				for _, neighbour := range neighbours(board) {
					next = append(next, neighbour)
				}
			}
		}
		layer = next
	}
}

func TestRoutesTakeStages(t *testing.T) {
	s, request := start(t), fields{"board": hardest, "stages": "rows"}
	type staged struct {
		answer
		Stage  int
		Plan   [][]int
		Stages []struct {
			Tiles, End    []int
			Length        int
			OptimalLength int `json:"optimal_length"`
		}
	}
	first := firstRowMoves(parse(hardest))
	got := ask[staged](s, "solve", request)
	if len(got.Stages) != 2 || got.Stages[0].Length != first || !got.solves(parse(hardest)) {
		t.Fatalf("the first row needs %d moves, but the answer is %+v", first, got)
	}
	if hint := ask[staged](s, "hint", request); hint.Stage != 1 || hint.Length != first || fmt.Sprint(hint.Plan) != "[[1 2 3] [4 5 6 7 8]]" {
		t.Errorf("at the start the hint is %+v", hint)
	}
	if hint := ask[staged](s, "hint", with(request, fields{"board": got.Stages[0].End})); hint.Stage != 2 || hint.Length != got.Stages[1].Length {
		t.Errorf("after the first row the hint is %+v", hint)
	}
	if hint := ask[staged](s, "hint", with(request, fields{"board": "2 1 3/4 5 6/7 8 0"})); hint.Status != "unsolvable" {
		t.Errorf("the hint for an unsolvable board is %+v", hint)
	}
	checked := ask[staged](s, "check", with(request, fields{"moves": "RL" + *got.Moves, "notation": "blank"})).Stages
	if len(checked) != 2 || checked[0].Length != first+2 || checked[0].OptimalLength != first {
		t.Errorf("the check is %+v", checked)
	}
}

func TestScramblesBetweenWallsHaveTheirLength(t *testing.T) {
	s, walls := start(t), fields{"size": "4x4", "lock": []int{1, 6}}
	made := ask[struct{ Board []int }](s, "scramble", with(walls, fields{"length": 14, "seed": 1}))
	if got := ask[answer](s, "solve", with(walls, fields{"board": made.Board, "algorithm": "bfs"})); got.Length != 14 {
		t.Errorf("%+v", got)
	}
}

// The rest are jobs of TestPage.

func solveAndPlayByStages(p *tab) {
	const board = "4 1 3/7 2 6/5 8 0"
	first := firstRowMoves(parse(board))
	p.visit(board)
	p.choose("#solve-stages", "rows")
	p.want("location.hash", "&stages=rows$")
	p.click("#solve")
	p.wantText("#stages tbody", fmt.Sprintf(`^Stage 1\s+1\s+2\s+3\s+%d\nStage 2`, first))
	p.wantProperty("#player .marks", "children.length", "1")
	p.wantText(".tile.dimmed", "^$")
	p.click("#stages tr:nth-child(2) button")
	p.wantText(part("position"), fmt.Sprintf("^%d /", first))
	p.want(`[...document.querySelectorAll(".tile.dimmed")].map((tile) => tile.textContent).sort()`, "^1,2,3$")

	p.reload()
	p.click("#tab-play")
	p.wantProperty("#play-stages", "value", "rows")
	p.wantText("#play-left", fmt.Sprintf("^%d$", first))
	p.wantText("#play-lost", "^1 / 2$")
	p.press(kb.ArrowDown, kb.ArrowUp)
	for made := 2; p.want(drawnBoard, ".") != strings.ReplaceAll(solved, "/", " "); made++ {
		p.click("#hint")
		p.click(tile(strings.Fields(p.wantText("#play-message", `^Slide \d`))[1]))
		p.wantText("#play-made", fmt.Sprintf("^%d$", made+1))
	}
	p.wantText("#review tbody", fmt.Sprintf(`^Stage 1\s+1\s+2\s+3\s+%d\s+%d\nStage 2`, first+2, first))
}

func lockTiles(p *tab) {
	// With the middle locked, the other tiles can only go round it.
	const board = "2 3 6/1 5 8/4 7 0"
	p.visit(board)
	p.click("#lock")
	p.click(tile(2))
	p.wantText("#unsolvable", "2")
	p.click(tile(2))
	p.click(tile(5))
	p.want("location.hash", "&goal=last&lock=5$")
	p.reload()
	p.wantText(".tile.locked", "^5$")
	p.click("#solve")
	p.wantText("#solve-headline", `^8 moves\s+Proven optimal$`)

	p.click("#tab-play")
	p.click(tile(7))
	p.wantBoard("2 3 6/1 5 8/4 0 7")
	p.click(tile(5))
	p.click(tile(3))
	p.press(kb.ArrowDown, kb.ArrowLeft)
	p.wantBoard(board)
	p.wantText("#play-made", "^2$")

	for _, length := range []string{"", "20"} {
		p.choose("#scramble-length", length)
		p.click("#scramble")
		p.settle()
		p.want(drawnBoard, `^(\d ){4}5`)
		p.wantText("#verdict", "^(Solvable|At the goal)$")
	}
	p.paste("#lock-text", "9")
	p.wantProperty("#lock-text", "ariaInvalid", "true")
}
