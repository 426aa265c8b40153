package web

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

// form is what the page's fields show.
type form struct{ Start, Goal, GoalName, Size, Measure, Costs string }

func (p *tab) form() form {
	p.t.Helper()
	p.settle()
	return decoded[form](p.t, p.want(`((value) => JSON.stringify({
		start: value("start-text"), goal: value("goal-text"), goalName: value("goal-name"),
		size: value("width") + "x" + value("height"), measure: value("measure"), costs: value("costs-text"),
	}))((id) => document.getElementById(id).value)`, "."))
}

// leastCost is Dijkstra's search by buckets, for boards of a few cells. It is -1 if there is no way.
func (f form) leastCost() int {
	cost := func(tile int) int {
		switch f.Measure {
		case "heavy":
			return tile
		case "":
			return must(strconv.Atoi(strings.Split(f.Costs, ",")[tile-1]))
		}
		return 1
	}
	buckets, seen := [][]puzzle.Board{{parse(f.Start)}}, map[string]bool{}
	for g := 0; g < len(buckets); g++ {
		for _, board := range buckets[g] {
			if board.String() == f.Goal {
				return g
			} else if seen[board.String()] {
				continue
			}
			seen[board.String()] = true
			for letter, next := range neighbours(board) {
				at := g + cost(next.Tiles()[board.Positions()[0]])
				for len(buckets) <= at {
					buckets = append(buckets, nil)
				}
				buckets[at] = append(buckets[at], next)
				if farther, slides := neighbours(next)[letter]; slides && f.Measure == "slides" {
					buckets[at] = append(buckets[at], farther)
				}
			}
		}
	}
	return -1
}

// wantSolvedAsShown holds the page's answer to the fields, the board and a search of the test's own.
func (p *tab) wantSolvedAsShown(f form) {
	p.t.Helper()
	start, goal := parse(f.Start), parse(f.Goal)
	if f.GoalName != "" && !goal.Equal(must(puzzle.Goal(f.GoalName, start.Size()))) || f.Size != start.Size().String() {
		p.t.Fatalf("the fields disagree: %+v", f)
	}
	if start.Size() != goal.Size() || f.Measure == "" && strings.Count(f.Costs, ",")+2 != start.Size().Cells() {
		p.wantText("#input-message", "but the goal is|entries")
		p.wantProperty("#solve", "disabled", "true")
		return
	}
	least := f.leastCost()
	if least < 0 {
		p.wantText("#verdict", "Unsolvable")
		p.wantProperty("#solve", "disabled", "true")
		return
	}
	p.script(`document.querySelector("#solve").click()`)
	p.wantText("#solve-headline", fmt.Sprintf(`^(A cost of )?%d\b[a-z ]*\s+Proven optimal$`, least))
	p.wantBoard(f.Start)
	p.script(`document.querySelector(%q).click()`, part("last"))
	p.wantBoard(f.Goal)
	p.script(`document.querySelector(%q).click()`, part("first"))
}

// randomEdits sees that an edit changes only its own part, that Back and Forward restore all parts,
// and that what is solved is what is shown.
func randomEdits(p *tab) {
	rng, edits := rand.New(rand.NewPCG(26, 1)), 25
	if testutil.All() {
		edits = 150
	}
	sizes := []puzzle.Size{{Width: 2, Height: 2}, {Width: 3, Height: 2}, {Width: 3, Height: 2}, {Width: 2, Height: 3}}
	anyBoard := func() puzzle.Board { return puzzle.Random(must(puzzle.Goal("last", sizes[rng.IntN(len(sizes))])), rng) }
	oneOf := func(values ...string) string { return values[rng.IntN(len(values))] }

	p.visit("1 2 3/4 0 5")
	history, at := []form{p.form()}, 0
	for range edits {
		before := history[at]
		want, isDealt, step := before, false, 0
		switch rng.IntN(11) {
		case 0, 1:
			board := anyBoard()
			want.Start, want.Size = board.String(), board.Size().String()
			if want.Start == before.Start {
				continue
			}
			p.selectAll("#start-text")
			p.press(want.Start)
		case 2:
			want.Goal, want.GoalName = anyBoard().String(), ""
			p.paste("#goal-text", want.Goal)
		case 3:
			want.GoalName = oneOf("last", "first", "snail", "")
			p.choose("#goal-name", want.GoalName)
		case 4:
			size := parse(before.Start).Size()
			if size.Width = 5 - size.Width; size.Cells() > 6 {
				size.Width, size.Height = 2, 2
				p.choose("#height", "2")
			} else {
				p.choose("#width", strconv.Itoa(size.Width))
			}
			want.Size, isDealt = size.String(), true
		case 5:
			want.Size, isDealt = parse(before.Goal).Size().String(), true
			p.click("#scramble")
		case 6:
			want.Measure = oneOf("moves", "slides", "heavy", "")
			want.Costs = map[string]string{"heavy": "heavy", "": "1" + strings.Repeat(",1", parse(before.Start).Size().Cells()-2)}[want.Measure]
			p.choose("#measure", want.Measure)
		case 7:
			if before.Measure != "" {
				continue
			}
			want.Costs = oneOf("3,1,2", "5,1,4,1,2")
			p.paste("#costs-text", want.Costs)
		default:
			// A browser keeps only some fifty places.
			if step = []int{-1, -1, 1}[rng.IntN(3)]; at+step < max(0, len(history)-40) || at+step >= len(history) {
				continue
			}
			want = history[at+step]
			p.want(fmt.Sprintf(`await new Promise((gone) => { addEventListener("popstate", gone); history.go(%d) })`, step), ".")
		}
		got := p.form()
		if isDealt {
			want.Start = got.Start
		}
		if want.GoalName != "" {
			want.Goal = got.Goal
		}
		if got != want {
			p.t.Fatalf("from %+v\nthe fields are %+v\nand not %+v", before, got, want)
		}
		if at += step; step == 0 && got != before {
			history, at = append(slices.Clip(history[:at+1]), got), at+1
		}
		p.wantSolvedAsShown(got)
	}
}
