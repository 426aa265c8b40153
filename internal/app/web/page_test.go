package web

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"taquin/puzzle"
)

const solved = "1 2 3/4 5 6/7 8 0"

func TestPage(t *testing.T) {
	chromium := startBrowser(t)
	for _, c := range []struct {
		name string
		test func(*tab)
	}{
		{"solve and step to the goal", solveAndStep},
		{"copy moves", copyMoves},
		{"bad input", badInput},
		{"set up", setUp},
		{"cancel", cancelSearch},
		{"unproven answers", unprovenAnswers},
		{"play with hints", playWithHints},
		{"tables", showTables},
		{"compare and trace", compareAndTrace},
		{"keyboard alone", keyboardAlone},
		{"phone", phone},
	} {
		t.Run(c.name, func(t *testing.T) { c.test(openTab(t, chromium)) })
	}
}

func solveAndStep(p *tab) {
	p.visit("")
	p.selectAll("#start-text")
	p.press(easy)
	p.wantBoard(easy)
	p.wantText("#verdict", "^Solvable$")
	p.click("#solve")
	p.wantText("#solve-headline", `^6 moves\s+Proven optimal$`)
	for left := 5; left >= 0; left-- {
		p.click(part("next"))
		p.wantText(part("position"), fmt.Sprintf("^%d / 6$", 6-left))
		if board := p.board(); distance(board) != left {
			p.t.Fatalf("%v is not %d moves from the goal", board, left)
		}
	}
	p.wantText("#verdict", "At the goal")
	p.click(part("back"))
	p.wantBoard("1 2 3/4 5 6/7 0 8")
	p.choose(part("scrub"), "0")
	p.wantBoard(easy)
	p.choose(part("speed"), "30")
	p.click(part("toggle"))
	p.wantBoard(solved)
}

func copyMoves(p *tab) {
	p.visit("1 2 3/4 5 6/0 7 8")
	p.allowClipboard()
	p.click("#solve")
	p.wantText("#solve-headline", "^2 moves")
	for notation, want := range map[string]string{"blank": "^RR$", "tiles": "^L2$", "numbers": "^7 8$"} {
		p.choose("#notation", notation)
		p.click("#copy-moves")
		p.want("await navigator.clipboard.readText()", want)
	}
	p.click("#share")
	p.want("await navigator.clipboard.readText()", "/#board=1,2,3/4,5,6/0,7,8&goal=last$")
}

func badInput(p *tab) {
	p.visit(easy)
	p.paste("#start-text", unsolvable)
	p.wantText("#verdict", "Unsolvable")
	p.wantText("#input-message", "(?i)^"+regexp.QuoteMeta(puzzle.WhyUnsolvable(parse(unsolvable), parse(solved))))
	p.want(`document.querySelector("#solve").disabled`, "true")

	p.paste("#start-text", "1 2 3/4 5 5/7 8 0")
	p.wantText("#verdict", "Check the input")
	p.wantText("#input-message", "5.*6")
	p.want(`document.querySelector("#solve").disabled`, "true")

	p.paste("#start-text", "4\t1\t3\n7\t2\t6\n_\t5\t8\n")
	p.wantText("#verdict", "^Solvable$")
	p.wantText("#input-message", "^$")

	p.visit(easy + "&size=<i>x</i>")
	p.wantText("#input-message", "<i>x</i>")
	p.click("#scramble")
	p.wantText("#verdict", "^Solvable$")
}

func setUp(p *tab) {
	p.visit(easy)
	p.do(chromedp.DragAndDrop(chromedp.CSS(tile(4)), chromedp.CSS(tile(8))))
	p.wantBoard("8 1 3/7 2 6/0 5 4")
	p.wantText("#verdict", "Unsolvable")
	p.click("label:has(#show-goal)")
	p.wantBoard(solved)
	p.click(tile(1))
	p.click(tile(2))
	p.wantText("#verdict", "^Solvable$")
	p.want("location.hash", "^#board=8,1,3/7,2,6/0,5,4&goal=2,1,3/4,5,6/7,8,0$")

	p.do(chromedp.Reload())
	p.wantBoard("8 1 3/7 2 6/0 5 4")
	p.want(`document.querySelector("#goal-text").value`, "^2 1 3/4 5 6/7 8 0$")
	p.choose("#goal-name", "last")
	p.wantText("#verdict", "Unsolvable")
	p.choose("#scramble-length", "10")
	p.click("#scramble")
	p.wantText("#verdict", "^Solvable$")
	if board := p.board(); distance(board) != 10 {
		p.t.Errorf("%v does not need 10 moves", board)
	}
	p.choose("#width", "7")
	p.want(drawnBoard, `^(\d+ ){20}\d+$`)
}

func cancelSearch(p *tab) {
	p.visit(endless)
	p.choose("#solve-algorithm", "ids")
	p.choose("#solve-timeout", "3600")
	p.click("#solve")
	p.wantText("#solve-progress", `At least \d+ moves`)
	p.wantText("#solve", "Cancel")
	p.click("#solve")
	p.wantText("#solve-message", "cancelled")
	p.wantText("#solve-progress", "^$")
	p.site.waitUntilIdle()
}

func unprovenAnswers(p *tab) {
	p.visit(hardest)
	p.choose("#solve-algorithm", "greedy")
	p.choose("#solve-heuristic", "manhattan")
	p.click("#solve")
	p.wantText("#solve-headline", `^\d+ moves\s+Not proven optimal$`)

	// With no time, the optimal search ends at its limit and falls back on a quick answer.
	p.site = start(p.t, func(c *Config) { c.Limits.Timeout = time.Microsecond })
	p.visit(endless)
	p.click("#solve")
	p.wantText("#solve-headline", `^\d+ moves\s+Not proven optimal$`)
	p.wantText("#solve-message", `time limit.*at least \d+ moves`)
	p.click(part("last"))
	p.wantText("#verdict", "At the goal")
	p.click("#tab-play")
	p.click("#hint")
	p.wantText("#play-message", "not proven optimal")
	p.wantText("#play-left", `^≤ \d+$`)
}

func playWithHints(p *tab) {
	p.visit(easy)
	p.click("#tab-play")
	p.wantText("#play-left", "^6$")
	p.click(tile(5))
	p.wantText("#play-left", "^7$")
	p.wantText("#play-lost", "^2$")
	p.click("#undo")
	p.wantBoard(easy)
	for left := 6; left > 0; left-- {
		p.wantText("#play-left", "^"+strconv.Itoa(left)+"$")
		p.click("#hint")
		number := strings.Fields(p.wantText("#play-message", `^Slide \d`))[1]
		p.wantText(".tile.hinted", number)
		p.click(tile(number))
	}
	p.wantBoard(solved)
	p.wantText("#play-message", "Solved in 6 moves. No solution is shorter.")
}

func showTables(p *tab) {
	want := ask[explanation](p.site, "explain", fields{"board": endless})
	p.visit(endless)
	p.click("#tab-tables")
	p.wantText("#tables-headline", fmt.Sprintf(`^h = %d\s+Manhattan gives %d$`, want.H, want.Manhattan))
	p.want(`document.querySelector("#partition").selectedOptions[0].text`, "^6-6-3 tiles$")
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

func compareAndTrace(p *tab) {
	p.visit(easy)
	p.click("#tab-compare")
	p.choose("#compare-set", "heuristics")
	p.choose("#compare-timeout", "5")
	p.click("#compare")
	p.wantText("#compare-message", "proven optimal")
	p.wantText("#comparison .proven", `^(✓ 6\n){6}✓ 6$`)

	p.click("#tab-trace")
	p.click("#trace")
	p.wantText("#open-title", "^OPEN: 1,")
	p.click(`#trace-player [data-part="next"]`)
	p.wantText("#open-title", "^OPEN: 2,")
	p.wantText("#closed-title", "^CLOSED: 1,")
	p.want(`document.querySelectorAll("#tree g:not(.unborn)").length`, "^3$")
	p.click(`#trace-player [data-part="last"]`)
	p.want(`document.querySelectorAll("#tree .solution").length`, "^7$")
	p.wantBoard(solved)
}

func keyboardAlone(p *tab) {
	tabTo := func(id string) {
		p.t.Helper()
		for range 60 {
			if p.press(kb.Tab); p.want("document.activeElement.id", "") == id {
				return
			}
		}
		p.t.Fatalf("the Tab key does not reach #%s", id)
	}
	p.visit("1 2 3/4 5 6/7 0 8")
	tabTo("board")
	p.press(kb.ArrowDown, kb.ArrowDown, kb.Enter, kb.ArrowRight, kb.Enter)
	p.wantBoard("1 2 3/4 5 6/0 7 8")
	tabTo("solve")
	p.press(kb.Enter)
	p.wantText("#solve-headline", "^2 moves")
	p.press(kb.End)
	p.wantBoard(solved)
	tabTo("tab-solve")
	p.press(kb.ArrowRight)
	p.wantText("#play-left", "^2$")
	tabTo("hint")
	p.press(kb.Enter)
	p.wantText("#play-message", "Slide 7 left")
	p.press(kb.ArrowLeft, kb.ArrowLeft)
	p.wantText("#play-message", "Solved in 2 moves")
}

func phone(p *tab) {
	const width = 360
	fits := func() {
		p.t.Helper()
		p.want("document.documentElement.scrollWidth", "^"+strconv.Itoa(width)+"$")
	}
	tap := func(selector string) {
		p.t.Helper()
		p.do(chromedp.WaitEnabled(chromedp.CSS(selector)), chromedp.Tap(chromedp.CSS(selector)))
	}
	p.do(chromedp.EmulateViewport(width, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.visit("1 2 3/4 5 6/0 7 8")
	for _, c := range [][2]string{{"solve", "#moves"}, {"compare", "#comparison"}, {"trace", "#open-title"}} {
		tap("#tab-" + c[0])
		tap("#" + c[0])
		p.wantText(c[1], ".")
		p.wantText("#"+c[0], "(?i)"+c[0])
		fits()
	}
	tap("#tab-play")
	tap(tile(8))
	p.wantText("#play-message", "Solved in 2 moves")
	fits()

	const background = "getComputedStyle(document.documentElement).backgroundColor"
	before := p.want(background, "rgb")
	tap("#theme")
	changed := fmt.Sprintf("%s !== %q", background, before)
	p.want(changed, "true")
	p.do(chromedp.Reload())
	p.want(changed, "true")
}
