package web

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/dustin/go-humanize"

	"taquin/internal/app/api"
	"taquin/internal/dev/testutil"
	"taquin/search"
)

const solved = "1 2 3/4 5 6/7 8 0"

// The jobs are what users do with the page.
var (
	jobs = map[string]func(*tab){
		"solve and step to the goal":  solveAndStep,
		"phone holds still":           phoneHoldsStill,
		"phone on its side":           phoneOnItsSide,
		"start and goal in any order": startAndGoalInAnyOrder,
		"stages":                      solveAndPlayByStages,
		"walls":                       lockTiles,
		"random edits":                randomEdits,
	}
	moreJobs = map[string]func(*tab){
		"pasted questions":              pastedQuestions,
		"picture":                       picture,
		"play with hints":               playWithHints,
		"resizing keeps goal and costs": resizingKeepsTheRest,
		"copy moves":                    copyMoves,
		"bad input":                     badInput,
		"set up":                        setUp,
		"cancel":                        cancelSearch,
		"unproven answers":              unprovenAnswers,
		"compare":                       compareSearches,
		"trace":                         traceSearches,
		"keyboard alone":                keyboardAlone,
		"keys after a click":            keysAfterAClick,
		"phone":                         phone,
		"swipes scroll":                 swipesScroll,
		"half-typed text":               halfTypedText,
		"back and reload":               backAndReload,
		"links without a board":         linksWithoutABoard,
		"shares add up to h":            sharesAddUp,
		"results name what made them":   resultsAreNamed,
		"messages in the page's words":  messagesInThePagesWords,
		"failed requests keep an entry": failedRequestsKeepTheEntry,
		"links at fault":                linksAtFault,
		"swaps before a slow reply":     swapsBeforeAReply,
		"clicks before a slow reply":    clicksBeforeAReply,
		"slides and costs":              slidesAndCosts,
		"open cells and alike tiles":    openCellsAndAlikeTiles,
	}
)

// alikeOnAnyHost are the longer jobs that test the page alone, and so need not wait for the static site's solver at each visit.
var alikeOnAnyHost = []string{
	"half-typed text", "keys after a click", "links at fault", "links without a board", "phone holds still",
	"phone on its side", "random edits", "resizing keeps goal and costs", "start and goal in any order", "swipes scroll",
}

// TestPage runs the jobs against the server. With testutil.All it runs more, and against the static site too.
func TestPage(t *testing.T) {
	t.Parallel()
	hosts := map[string]func(*testing.T) string{"server": func(t *testing.T) string { return start(t).url + "/" }}
	jobs := maps.Clone(jobs)
	if testutil.All() {
		maps.Copy(jobs, moreJobs)
		hosts["static"] = func(t *testing.T) string { return hostSite(t).page }
	}
	for name, host := range hosts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The jobs share its storage, so each table is built once.
			chromium, url := startBrowser(t), host(t)
			for _, job := range slices.Sorted(maps.Keys(jobs)) {
				if name == "server" || !slices.Contains(alikeOnAnyHost, job) {
					t.Run(job, func(t *testing.T) { jobs[job](openTab(t, chromium, url)) })
				}
			}
		})
	}
}

func solveAndStep(p *tab) {
	p.visit("")
	p.selectAll("#start-text")
	p.press(easy)
	p.click("#solve")
	p.wantBoard(easy)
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
	p.click(part("next"))
	p.press(" ") // it plays, and does not press that button again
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
	p.wantText("#unsolvable", "Swap any two tiles.*goal “Snail”")
	p.want(`document.querySelector("#solve").disabled`, "true")

	p.paste("#start-text", "1 2 3/4 5 5/7 8 0")
	p.wantText("#verdict", "Check the input")
	p.wantText("#input-message", "5.*6")
	p.want(`document.querySelector("#solve").disabled`, "true")

	p.paste("#start-text", "4\t1\t3\n7\t2\t6\n_\t5\t8\n")
	p.wantText("#verdict", "^Solvable$")
	p.wantText("#input-message", "^$")

	p.paste("#start-text", "1 2 3 4 5 0")
	if message := p.wantText("#input-message", "size"); strings.Contains(message, "--") {
		p.t.Errorf("the page names a flag: %s", message)
	}
	p.choose("#height", "2")
	p.wantBoard("1 2 3/4 5 0")

	p.visit(easy + "&size=<i>x</i>")
	p.wantText("#input-message", "<i>x</i>")
	p.click("#scramble")
	p.wantText("#verdict", "^Solvable$")
}

func setUp(p *tab) {
	p.visit(easy)
	p.drag(4, 8)
	p.wantBoard("8 1 3/7 2 6/0 5 4")
	p.wantText("#verdict", "Unsolvable")
	p.click("label:has(#show-goal)")
	p.wantBoard(solved)
	p.click(tile(1))
	p.click(tile(2))
	p.wantText("#verdict", "^Solvable$")
	p.want("location.hash", "^#board=8,1,3/7,2,6/0,5,4&goal=2,1,3/4,5,6/7,8,0$")

	p.reload()
	p.wantBoard("8 1 3/7 2 6/0 5 4")
	p.want(`document.querySelector("#goal-text").value`, "^2 1 3/4 5 6/7 8 0$")
	p.choose("#goal-name", "last")
	p.wantText("#verdict", "Unsolvable")
	p.choose("#scramble-length", "10")
	p.click("#scramble")
	p.settle()
	p.want("location.hash", "goal=last")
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
	p.liftLimit()
	x, y := p.centre("#solve")
	p.do(chromedp.MouseClickXY(x, y))
	p.wantText("#solve", "Cancel")
	p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2))) // the second half of a double click
	p.wantText("#solve-progress", `At least \d+ moves`)
	p.wantText("#solve", "Cancel")

	// Other work goes on beside the search.
	p.want(`(await (await import("./js/api.js")).ask("solve", { board: "`+easy+`" })).length`, "^6$")
	p.click("#solve")
	p.wantText("#solve-message", "cancelled")
	p.wantText("#solve-progress", "^$")
}

func unprovenAnswers(p *tab) {
	p.visit(hardest)
	p.choose("#solve-algorithm", "greedy")
	p.choose("#solve-heuristic", "manhattan")
	p.click("#solve")
	p.wantText("#solve-headline", `^\d+ moves\s+Not proven optimal$`)

	// The optimal search ends at its limit, and falls back on a quick answer.
	p.visit(endless)
	p.choose("#solve-heuristic", "misplaced")
	p.choose("#solve-timeout", "1")
	p.click("#solve")
	p.wantText("#solve-headline", `^\d+ moves\s+Not proven optimal$`)
	p.wantText("#solve-message", `time limit.*at least \d+ moves`)
	p.click(part("last"))
	p.wantText("#verdict", "At the goal")

	// This size has no tables.
	p.choose("#width", "8")
	p.wantProperty("#solve-algorithm", "value", "quick")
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

	p.click(tile(7))
	p.wantBoard("1 2 3/4 5 6/0 7 8")
	p.click("#undo") // of the whole tap
	p.wantBoard(solved)
	p.click("#restart")
	p.wantBoard(easy)
	p.click("#undo")
	p.wantBoard(solved)
	p.wantText("#play-made", "^6$")
}

func compareSearches(p *tab) {
	want := ask[struct {
		H0                  int
		Generated, Expanded int64
	}](start(p.t), "solve", fields{"board": hardest, "algorithm": "astar", "heuristic": "manhattan"})
	p.visit(hardest)
	p.allowClipboard()
	p.click("#tab-compare")
	p.choose("#compare-set", "heuristics")
	p.choose("#compare-timeout", "5")
	p.click("#compare")
	p.wantText("#compare-message", "proven optimal")
	p.wantProperty("#comparison tbody", "rows.length", strconv.Itoa(len(search.Heuristics())))
	p.wantText("#comparison tr", fmt.Sprintf(`(?m)^Manhattan distance\s+✓ 31\s+%d\s+%s\s+%s\s+\d,\d{3}\s`, want.H0, humanize.Comma(want.Generated), humanize.Comma(want.Expanded)))
	p.wantText("#compare-label", "tables: 8 tiles")
	p.click("#copy-comparison")
	p.want("await navigator.clipboard.readText()", fmt.Sprintf("astar\tmanhattan\tsolved\t31\t31\ttrue\t%d\t%d\t%d\t", want.H0, want.Generated, want.Expanded))

	p.choose("#compare-algorithm", "ida")
	p.click("#compare")
	p.wantText("#comparison th", `(?m)^Pattern databases \(tuned search\)$`)
	p.wantText("#compare-message", "tuned search.*Trace")
}

func traceSearches(p *tab) {
	const last = `#trace-player [data-part="last"]`
	p.visit(easy)
	p.click("#tab-trace")
	p.click("#trace")
	p.wantText("#open-title", "^OPEN: 1,")
	p.click(`#trace-player [data-part="next"]`)
	p.wantText("#open-title", "^OPEN: 2,")
	p.wantText("#closed-title", "^CLOSED: 1,")
	p.want(`document.querySelectorAll("#tree g:not(.unborn)").length`, "^3$")
	p.click(last)
	p.want(`document.querySelectorAll("#tree .solution").length`, "^7$")
	p.wantBoard(solved)

	p.choose("#trace-heuristic", "none")
	p.click("#trace")
	p.wantText("#trace-label", "None")
	p.click(last)
	p.wantProperty("#open .mini", "ariaLabel", solved)
	waiting := must(strconv.Atoi(strings.TrimSuffix(strings.Fields(p.wantText("#open-title", `^OPEN: \d\d,`))[1], ",")))
	p.wantText("#open .more", fmt.Sprintf("^and %d more$", waiting-api.MaxListed))

	p.choose("#trace-algorithm", "ida-plain")
	p.choose("#trace-heuristic", "manhattan")
	p.click("#trace")
	generated := strings.Fields(p.wantText("#trace-message", `^\d+ nodes generated.*never reached`))[0]
	p.click(last)
	p.want(`document.querySelectorAll("#tree g:not(.unreached)").length`, "^"+generated+"$")

	p.choose("#trace-algorithm", "ida")
	p.choose("#trace-heuristic", "pdb")
	p.click("#trace")
	p.wantText("#trace-message", "Solve and Compare run the tuned search")

	// This search finds shorter ways to boards that wait in OPEN.
	p.visit(hardest)
	p.click("#tab-trace")
	p.click("#trace")
	p.wantText("#trace-message", "first 400")
	p.click(last)
	open := strings.TrimSuffix(strings.Fields(p.wantText("#open-title", `^OPEN: \d{3},`))[1], ",")
	p.want(`document.querySelectorAll("#tree .open").length`, "^"+open+"$")
}

func keysAfterAClick(p *tab) {
	p.visit("1 2 3/4 5 6/0 7 8")
	p.click("#solve")
	p.wantText("#solve-headline", "^2 moves")
	p.click("#tab-tables")
	p.wantText("#tables-headline", "^h = 2")

	// The solution goes on between the two halves of a click.
	x, y := p.centre("#sums label")
	p.do(chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	p.choose(part("scrub"), "1")
	p.wantText("#tables-headline", "^h = 1")
	p.do(chromedp.MouseEvent("mouseReleased", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	p.wantText("#follow-greatest", ".")
	p.press(kb.ArrowRight)
	p.wantBoard(solved)

	p.click("#tab-play")
	p.click("label:has(#show-goal)")
	p.press(kb.ArrowLeft)
	p.wantBoard("1 2 3/4 5 6/7 0 8")
}

func messagesInThePagesWords(p *tab) {
	p.visit("&size=10x10&cost=heavy")
	p.click("#solve")
	p.wantText("#solve-message", "^“Quick answer” does not take tile costs[^;]*$")
	p.visit(easy + "&metric=mtm")
	p.choose("#solve-algorithm", "mm")
	p.click("#solve")
	p.wantText("#solve-message", "^“MM, meeting in the middle” does not take slides$")
}

func keyboardAlone(p *tab) {
	tabTo := func(id string) {
		p.t.Helper()
		for range 60 {
			p.press(kb.Tab)
			if p.want("document.activeElement.id", "") == id {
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
	p.press("h") // the focus is still on the tab
	p.wantText("#play-message", "Slide 7 left")
	p.press(kb.ArrowLeft, kb.ArrowLeft)
	p.wantText("#play-message", "Solved in 2 moves")
	tabTo("restart")
	p.press(kb.ArrowRight)
	p.wantBoard("1 2 3/4 5 6/7 0 8")
}
