package web

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"taquin/internal/app/api"
)

// These jobs of TestPage see that all parts of the page agree, and that the user's work is kept.

const (
	ownGoal     = "8 1 2/0 4 3/7 5 6"
	nearOwnGoal = "1 2 3/4 5 0/7 8 6"
)

func link(board, goal string) string { return board + "&goal=" + strings.ReplaceAll(goal, " ", ",") }

func (p *tab) wantProblem(board, goal string) {
	p.t.Helper()
	p.want("location.hash", "^#board="+regexp.QuoteMeta(strings.ReplaceAll(link(board, goal), " ", ","))+"$")
	p.settle()
	p.wantProperty("#start-text", "value", board)
}

func halfTypedText(p *tab) {
	p.visit(link(nearOwnGoal, ownGoal))
	p.selectAll("#start-text")
	p.press("1 2 3/4 5 0")
	p.wantText("#input-message", "start is 3 × 2, but the goal is 3 × 3")
	p.wantProperty("#goal-text", "value", ownGoal)
	p.press("/7 8 6")
	p.click("#solve")
	p.wantText("#solve-headline", `^14 moves\s+Proven optimal$`)
	p.wantProblem(nearOwnGoal, ownGoal)

	p.selectAll("#goal-text")
	p.press(kb.Backspace)
	p.wantProperty("#goal-text", "ariaInvalid", "true")
	p.press(ownGoal)
	p.wantText("#solve-headline", "^14 moves")

	// The sizes that a text has on its way do not replace the one that was chosen.
	p.visit("&size=2x8")
	p.selectAll("#start-text")
	p.press("1 2 3 0")
	p.wantBoard("1 2/3 0")
	p.press(" 4 5 6 7 8 9 10 11 12 13 14 15")
	p.want("location.hash", "^#board=1,2/3,0/4,5/.*/14,15&")
}

func startAndGoalInAnyOrder(p *tab) {
	const board, goal = "1 2 3/4 5 6/0 7 8", "8 7 6/5 4 3/2 1 0"
	enterStart := func() {
		p.selectAll("#start-text")
		p.press(board)
	}
	enterGoal := func() {
		p.choose("#goal-name", "")
		p.paste("#goal-text", goal)
	}
	p.visit("&size=4x4")
	enterStart()
	enterGoal()
	p.click("#solve")
	p.wantText("#solve-headline", `^28 moves\s+Proven optimal$`)

	p.visit("&size=4x4")
	enterGoal()
	p.wantText("#input-message", "start is 4 × 4, but the goal is 3 × 3")
	p.wantProperty("#solve", "disabled", "true")
	p.reload()
	p.wantProperty("#goal-text", "value", goal)
	enterStart()
	p.wantBoard(board)
	p.click("#solve")
	p.wantText("#solve-headline", `^28 moves\s+Proven optimal$`)

	p.selectAll("#start-text")
	p.press(easy)
	p.wantProblem(easy, goal)
	p.script("history.back()")
	p.wantProblem(board, goal)
}

func pastedQuestions(p *tab) {
	p.visit(easy + "&goal=snail")
	p.paste("#start-text", "Start:\n1 2 3\n4 5 0\n7 8 6")
	p.settle()
	p.wantProperty("#goal-name", "value", "snail")
	p.paste("#start-text", `{"board": [0,2,3,1,5,6,4,7,8], "goal": [1,2,3,4,5,6,7,8,0], "rules": {"metric": "mtm"}}`)
	p.wantText("#input-message", "goal of its own")
	p.wantProperty("#goal-name", "value", "last")
	p.click("#solve")
	p.wantText("#solve-headline", "^2 slides")
	p.choose("#measure", "moves")
	p.choose("#goal-name", "first")
	p.wantProblem(twoSlides, "first")
}

func resizingKeepsTheRest(p *tab) {
	const costs = "1,2,3,4,5,6,7,8"
	p.visit(link(nearOwnGoal, ownGoal) + "&cost=" + costs)
	p.choose("#width", "4")
	p.choose("#height", "4")
	p.wantText("#input-message", "start is 4 × 4, but the goal is 3 × 3")
	p.want(drawnBoard, `^(\d+ ){15}\d+$`)
	p.wantProperty("#solve", "disabled", "true")
	p.click("#scramble")
	p.wantText("#verdict", "^Solvable$")
	p.want("location.hash", link("", ownGoal)+"&cost="+costs+"$")

	p.choose("#goal-name", "last")
	p.choose("#width", "2")
	p.wantText("#input-message", "8 entries")
	p.want(drawnBoard, `^(\d ){5}\d$`)
	for _, side := range []string{"1", "65"} {
		p.choose("#measure", "moves")
		p.choose("#width", side)
		p.wantText("#input-message", "from 2 to 64")
		p.wantProperty("#width", "value", "2")
	}
}

func linksWithoutABoard(p *tab) {
	for address, want := range map[string]string{
		"goal=snail":           `^#board=[\d,/]+&goal=snail$`,
		"size=2x3&metric=mtm":  `^#board=(\d,\d/?){3}&goal=last&metric=mtm$`,
		"goal=0,1,2,3/4,5,7,6": `^#board=(\d,\d,\d,\d/?){2}&goal=0,1,2,3/4,5,7,6$`,
	} {
		p.visit("&" + address)
		p.want("location.hash", want)
		p.wantText("#verdict", "^(Solvable|At the goal)$")
	}
}

func backAndReload(p *tab) {
	const played = "1 2 3/0 4 5/7 8 6"
	p.visit(link(nearOwnGoal, ownGoal))
	p.click("#tab-play")
	p.click(tile(4))
	p.wantBoard(played)
	p.reload()
	p.wantBoard(played)
	p.wantText("#play-made", "^2$")

	p.click("#scramble")
	p.wantText("#play-made", "^0$")
	scrambled := p.board().String()
	p.choose("#width", "4")
	p.wantText("#input-message", "start is 4 × 3")
	p.script("history.back()")
	p.wantProblem(scrambled, ownGoal)
	p.script("history.back()")
	p.wantProblem(nearOwnGoal, ownGoal)
	p.wantProperty("#width", "value", "3")
	p.wantBoard(played)
	p.click("#undo")
	p.wantBoard(nearOwnGoal)
	p.script("history.forward()")
	p.wantProblem(scrambled, ownGoal)
}

// overtaken finds a board whose first greatest sum is no longer the greatest after one step of its solution.
func overtaken(s *site) (board string, sum int, before, after api.Explanation) {
	for _, board := range randomBoards(100) {
		next := neighbours(parse(board))[(*ask[answer](s, "solve", fields{"board": board}).Moves)[:1]]
		before, after = ask[api.Explanation](s, "explain", fields{"board": board}), ask[api.Explanation](s, "explain", fields{"board": next.String()})
		if sum = slices.IndexFunc(before.Sums, func(sum api.Sum) bool { return sum.Total == before.H }); after.Sums[sum].Total < after.H {
			return board, sum, before, after
		}
	}
	s.t.Fatal("no sum is overtaken")
	return
}

func sharesAddUp(p *tab) {
	board, first, want, later := overtaken(start(p.t))
	p.visit(board)
	p.liftLimit()
	p.click("#solve")
	p.wantText("#solve-headline", "Proven optimal")
	p.click("#tab-tables")
	p.wantText("#tables-headline", fmt.Sprintf(`^h = %d\s+Manhattan gives %d$`, want.H, want.Manhattan))
	p.wantProperty("#partition", "selectedOptions[0].text", "6-6-3 tiles")

	const shown = `[...document.querySelectorAll("#shares tbody b")].reduce((sum, share) => sum + Number(share.textContent), 0)`
	p.click(part("next"))
	greatest := fmt.Sprintf("^%d$", later.H)
	p.wantText("#shares tfoot", fmt.Sprintf(`is h\s+%d\s+%d$`, later.Manhattan, later.H))
	p.want(shown, greatest)
	p.click(fmt.Sprintf("#sums label:nth-child(%d)", first+1))
	p.wantText("#shares tfoot", fmt.Sprintf(`%d below h\s+\d+\s+%d$`, later.H-later.Sums[first].Total, later.Sums[first].Total))
	p.click("#follow-greatest")
	p.want(shown, greatest)

	p.click(part("first"))
	p.wantText("#tables-headline", fmt.Sprintf(`^h = %d\s`, want.H))
	for i, sum := range want.Sums {
		p.click(fmt.Sprintf("#sums label:nth-child(%d)", i+1))
		colours := map[string]bool{}
		for j, share := range sum.Shares {
			p.wantText(fmt.Sprintf("#shares tbody tr:nth-child(%d) b", j+1), fmt.Sprintf("^%d$", share.Moves))
			hue := func(number int) string {
				return fmt.Sprintf(`document.querySelector(%q).style.getPropertyValue("--hue")`, tile(number))
			}
			first := p.want(hue(share.Tiles[0]), ".")
			for _, number := range share.Tiles {
				p.want(hue(number), "^"+first+"$")
			}
			colours[first] = true
		}
		if len(colours) != len(sum.Shares) {
			p.t.Errorf("%d patterns have the colours %v", len(sum.Shares), colours)
		}
	}
}

func resultsAreNamed(p *tab) {
	p.visit(easy)
	for _, panel := range []string{"solve", "compare", "trace"} {
		menu, label := "#"+panel+"-heuristic", "#"+panel+"-label"
		p.click("#tab-" + panel)
		for _, c := range [][2]string{{"manhattan", "misplaced"}, {"misplaced", "manhattan"}} {
			p.choose(menu, c[0])
			p.click("#" + panel)
			p.wantText(label, "(?i)heuristic: "+c[0])
			p.wantText("#"+panel, "(?i)"+panel)
			p.choose(menu, c[1])
			p.wantText(label, "(?i)heuristic: "+c[0])
		}
	}
}

func failedRequestsKeepTheEntry(p *tab) {
	p.visit(unsolvable)
	p.intercept()
	p.script("window.spoiled = true")
	p.choose("#goal-name", "snail")
	p.wantText("#input-message", "no route")
	p.wantProperty("#goal-name", "value", "snail")
	p.script("window.spoiled = false")
	p.click("#solve")
	p.wantText("#solve-headline", "Proven optimal")
	p.wantProblem(unsolvable, "snail")

	p.choose("#goal-name", "last")
	p.paste("#start-text", "1 2 3/4 5 5/7 8 0")
	p.wantProperty("#share", "disabled", "true")
	p.paste("#start-text", hardest)
	p.allowClipboard()
	p.click("#share")
	p.want("await navigator.clipboard.readText()", "#board=8,6,7/2,5,4/3,0,1&goal=last$")
}

func linksAtFault(p *tab) {
	const bad = "8,1,2/0,4,4/7,5,6"
	p.visit(link(nearOwnGoal, bad))
	p.wantProperty("#goal-text", "ariaInvalid", "true")
	p.wantProperty("#start-text", "ariaInvalid", "false")
	p.wantProperty("#goal-text", "value", bad)
	p.wantProperty("#solve", "disabled", "true")
	p.wantBoard(nearOwnGoal)
	p.want("location.hash", bad)
	p.paste("#goal-text", ownGoal)
	p.wantProblem(nearOwnGoal, ownGoal)

	// A bad start does not lose the goal.
	p.visit(link("1 2 3/4 5 0/7 8 8", ownGoal))
	p.wantProperty("#start-text", "ariaInvalid", "true")
	p.paste("#start-text", nearOwnGoal)
	p.wantProblem(nearOwnGoal, ownGoal)
}

func swapsBeforeAReply(p *tab) {
	p.visit(easy)
	p.intercept()
	p.script("window.held = []")
	p.drag(4, 1)
	p.drag(5, 8)
	p.script("release()")
	p.wantText("#verdict", "^Solvable$")
	p.wantProblem("1 4 3/7 2 6/0 8 5", "last")
	p.wantBoard("1 4 3/7 2 6/0 8 5")
}

// clicksBeforeAReply sees that a button serves the board that was entered, not the one that is still shown.
func clicksBeforeAReply(p *tab) {
	p.visit(easy)
	p.intercept()
	enterAndClick := func(board, button string) {
		p.t.Helper()
		p.script("window.held = []")
		p.paste("#start-text", board)
		p.click(button)
		p.script("release()")
	}
	enterAndClick(hardest, "#solve")
	p.wantText("#solve-headline", "^31 moves")
	p.click("#tab-play")
	enterAndClick("1 2 3/4 5 6/0 7 8", "#hint")
	p.wantText("#play-message", "^Slide 7 left")
}
