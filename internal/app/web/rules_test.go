package web

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"taquin/internal/app/api"
)

const (
	// twoSlides is four single moves from the goal: those of the tiles 1, 4, 7 and 8.
	twoSlides = "0 2 3/1 5 6/4 7 8"
	topRow    = "1 2 3/* * */* * *"
	alike     = "0 1 1/1 2 2/2 3 3"
)

func TestRoutesFollowTheRules(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		request fields
		cost    float64
	}{
		{fields{"metric": "stm", "cost": "unit"}, 4},
		{fields{"metric": "mtm"}, 2},
		{fields{"cost": "heavy"}, 1 + 4 + 7 + 8},
		{fields{"cost": "inverse"}, 1 + 1./4 + 1./7 + 1./8},
		{fields{"cost": "2,9,9,0.5,9,9,1,1"}, 4.5},
		{fields{"goal": topRow}, 1},
		{fields{"board": alike, "alike": true}, 4},
		{fields{"board": alike, "alike": true, "goal": "1 1 1/* * */* * *", "cost": "3,1,1"}, 3},
	} {
		request := with(fields{"board": twoSlides}, c.request)
		type result struct {
			Cost       float64
			LowerBound float64 `json:"lower_bound"`
			Optimal    bool
			Board      []int
			Iterations []struct {
				Nodes []struct {
					G      float64
					OnPath bool `json:"on_path"`
				}
			}
		}
		results := ask[struct{ Rows []result }](s, "compare", with(request, fields{"algorithms": []string{"ucs", "astar"}, "heuristics": []string{"manhattan"}, "timeout": 600})).Rows
		for _, route := range []string{"solve", "hint", "trace"} {
			got := ask[result](s, route, request)
			if want := ask[api.Description](s, "board", request).Board; !slices.Equal(got.Board, want) {
				t.Errorf("%s %v has the board %v", route, request, got.Board)
			}
			results = append(results, got)
		}
		trees, deepest := results[len(results)-1].Iterations, 0.0
		for _, node := range trees[len(trees)-1].Nodes {
			if node.OnPath {
				deepest = max(deepest, node.G)
			}
		}
		for _, got := range results {
			if !got.Optimal || math.Abs(got.Cost-c.cost)+math.Abs(got.LowerBound-c.cost)+math.Abs(deepest-c.cost) > 1e-9 {
				t.Errorf("%v costs %v, not %v with the bound %v and a traced path of %v", request, c.cost, got.Cost, got.LowerBound, deepest)
			}
		}
	}
}

func TestWhatCannotHonourARuleRefusesIt(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		route   string
		request fields
		cause   string
	}{
		{"explain", fields{"metric": "mtm"}, "does not take slides"},
		{"scramble", fields{"goal": topRow, "length": 3}, "does not take open cells"},
		{"solve", fields{"cost": "heavy", "partition": "8"}, "partition"},
		{"solve", fields{"cost": "heavy", "metric": "mtm"}, "does not take tile costs"},
		{"solve", fields{"cost": "1,2"}, "2 entries"},
		{"solve", fields{"metric": "qtm"}, "unknown metric"},
		{"solve", fields{"board": alike}, "more than once"},
		{"solve", fields{"board": alike, "alike": true, "goal": "1 1 2/2 2 2/3 3 0"}, "do not match"},
		{"solve", fields{"heuristic": "pdb:7-8"}, "is not one of"},
	} {
		s.wantRefusal(s.request(c.route, with(fields{"board": twoSlides}, c.request)), http.StatusBadRequest, "invalid", c.cause)
	}
}

func TestScramblesKeepAlikeTiles(t *testing.T) {
	s := start(t)
	for _, request := range []fields{{"goal": alike}, {"board": alike, "goal": "1 1 1/* * */* * *"}} {
		got := ask[api.Description](s, "scramble", with(request, fields{"alike": true, "seed": 1}))
		if tiles := fmt.Sprint(slices.Sorted(slices.Values(got.Board))); !got.Solvable || tiles != "[0 1 1 1 2 2 2 3 3]" {
			t.Errorf("%v gives %+v", request, got)
		}
	}
}

// The rest are jobs of TestPage.

func slidesAndCosts(p *tab) {
	p.visit(twoSlides)
	p.choose("#measure", "slides")
	p.want("location.hash", "&goal=last&metric=mtm$")
	p.click("#solve")
	p.wantText("#solve-headline", `^2 slides\s+Proven optimal$`)
	p.wantText(part("position"), "^0 / 2$")
	p.click(part("next"))
	p.wantBoard("1 2 3/4 5 6/0 7 8")
	p.click("#tab-tables")
	p.wantText("#tables-message", "does not take slides")
	p.click("#tab-play")
	p.click("#hint")
	p.wantText("#play-message", "^Slide 4 up")
	p.click(tile(4))
	p.wantText("#play-left", "^1$")
	p.click(tile(8))
	p.wantText("#play-message", "^Solved in 2 slides. No solution is shorter")

	p.choose("#measure", "")
	p.wantText("#play-left", "^4$")
	p.paste("#costs-text", "2,9")
	p.wantText("#input-message", "2 entries")
	p.paste("#costs-text", "2,9,9,1/2,9,9,1,1")
	p.wantText("#play-left", `^4\.5$`)
	p.click(tile(2))
	p.wantText("#play-lost", "^18$")
	p.reload()
	p.wantText("#play-made", "^9$")
	p.wantProperty("#costs-text", "value", "2,9,9,1/2,9,9,1,1")
	p.click("#tab-compare")
	p.choose("#compare-set", "heuristics")
	p.choose("#compare-timeout", "5")
	p.click("#compare")
	p.wantText("#comparison", `(?s)Cost.*Manhattan distance\s+✓ 4\.5\s`)
	p.wantText("#comparison .refusal", "does not take tile costs")
	p.script("history.go(-3)")
	p.wantProperty("#measure", "value", "slides")
}

func openCellsAndAlikeTiles(p *tab) {
	p.visit(link(twoSlides, topRow))
	p.click("#solve")
	p.wantText("#solve-headline", `^1 move\s+Proven optimal$`)
	p.click(part("last"))
	p.wantText("#verdict", "At the goal")
	p.click("label:has(#show-goal)")
	p.wantBoard(strings.ReplaceAll(topRow, "*", `\*`))
	p.drag(1, 3)
	p.wantProperty("#goal-text", "value", "3 2 1/* * */* * *")
	p.choose("#goal-name", "last")
	p.click("label:has(#show-start)")

	p.paste("#start-text", alike)
	p.wantText("#input-message", "tick “Alike tiles”")
	p.click("#alike")
	p.wantBoard(alike)
	p.want("location.hash", "&goal=last&alike=true$")
	p.reload()
	p.click("#solve")
	p.wantText("#solve-headline", `^4 moves\s+Proven optimal$`)
	p.click(part("last"))
	p.wantBoard("1 1 1/2 2 2/3 3 0")
	p.click("#alike")
	p.wantText("#input-message", "more than once")
	p.wantProperty("#solve", "disabled", "true")
	p.click("#alike")
	p.choose("#scramble-length", "5")
	p.click("#scramble")
	p.settle()
	p.wantText("#solve-headline", "^$")
	p.click("#solve")
	p.wantText("#solve-headline", `^[135] moves?\s+Proven optimal$`)
}
