package web

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func (p *tab) touch(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
	p.t.Helper()
	params := input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)}
	if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, params); err != nil {
		p.t.Fatal(err)
	}
}

func (p *tab) tap(selector string) {
	p.t.Helper()
	p.settleUnlessHeld()
	element := chromedp.CSS(selector)
	p.do(chromedp.WaitEnabled(element), chromedp.WaitVisible(element), chromedp.ScrollIntoView(element))
	p.tapInPlace(selector)
}

// tapInPlace taps without first scrolling to the element.
func (p *tab) tapInPlace(selector string) {
	p.t.Helper()
	x, y := p.centre(selector)
	p.touch("touchStart", &input.TouchPoint{X: x, Y: y})
	p.touch("touchEnd")
}

// swipe moves one finger from an element to another.
func (p *tab) swipe(from, to string) {
	p.t.Helper()
	x, y := p.centre(from)
	toX, toY := p.centre(to)
	p.touch("touchStart", &input.TouchPoint{X: x, Y: y})
	for _, share := range []float64{0.3, 0.6, 1} {
		p.touch("touchMove", &input.TouchPoint{X: x + share*(toX-x), Y: y + share*(toY-y)})
	}
	p.touch("touchEnd")
}

func (p *tab) holdPhone(width, height int64) {
	p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

func phoneHoldsStill(p *tab) {
	const places = `["#board", "[role=tablist]"].map((part) => Math.round(document.querySelector(part).getBoundingClientRect().top)).join()`
	p.holdPhone(390, 720)
	for _, isSetUpOpen := range []bool{false, true} {
		p.visit(easy)
		p.script(`document.querySelector("#setup").open = %v`, isSetUpOpen)
		p.tap("#solve")
		p.wantText("#solve-headline", "^6 moves")
		p.script(`document.querySelector(".stage").scrollIntoView()`)
		before := p.want(places, ".")
		swap := func(a, b int, verdict string) {
			p.t.Helper()
			p.tapInPlace(tile(a))
			p.tapInPlace(tile(b))
			p.wantText("#verdict", verdict)
			if now := p.want(places, "."); now != before {
				p.t.Fatalf("a swap of %d and %d moved the board and the tabs from %s to %s", a, b, before, now)
			}
		}
		swap(4, 1, "Unsolvable")
		p.wantText("#unsolvable", "Swap any two")
		p.want(`(({ scrollHeight, clientHeight }) => scrollHeight <= clientHeight)(document.querySelector(".desk"))`, "true")
		swap(7, 2, "^Solvable")
		p.tapInPlace("label:has(#show-goal)")
		p.wantBoard(solved)
		swap(1, 2, "Unsolvable")
		swap(7, 8, "^Solvable")
		p.wantProblem("1 4 3/2 7 6/0 5 8", "2 1 3/4 5 6/8 7 0")
		p.wantProperty("#tab-solve", "ariaSelected", "true")
	}
}

// swipesScroll taps nothing after a swipe, as Chromium may take that tap for stopping a fling.
func swipesScroll(p *tab) {
	p.holdPhone(390, 720)
	for tab, kept := range map[string][2]string{"solve": {"#solve-headline", "^6 moves"}, "play": {"#play-made", "^0$"}} {
		p.visit(easy)
		p.script(`document.querySelector("#solve").click()`)
		p.wantText("#solve-headline", "^6 moves")
		p.script(`document.querySelector("#tab-%s").click()`, tab)
		p.script("scrollTo(0, 0)")
		p.wantInView("#board", ".desk")
		p.swipe(tile(5), tile(1))
		p.want("scrollY > 0", "true")
		p.wantBoard(easy)
		p.wantText(kept[0], kept[1])
	}

	// A tile that a tap has lifted follows the finger.
	p.visit("8 2 3/4 5 6/0 7 1")
	p.tapInPlace(tile(1))
	p.wantText(".tile.lifted", "1")
	p.want("await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))", ".")
	p.swipe(tile(1), tile(8))
	p.wantBoard("1 2 3/4 5 6/0 7 8")
	p.want("scrollY", "^0$")
}

func phoneOnItsSide(p *tab) {
	p.holdPhone(720, 390)
	p.visit(easy)
	p.tap("#solve")
	p.wantText("#solve-headline", "^6 moves")
	p.wantInView("#solve-headline", "#board", "#player")
	p.script("scrollTo(0, 1e4)")
	p.wantInView("#board", "#player")
	p.tap("#tab-play")
	p.wantInView("#board", "#counters", "#hint")
	p.want("document.documentElement.scrollWidth", "^720$")
}

func phone(p *tab) {
	fits := func() {
		p.t.Helper()
		p.want("document.documentElement.scrollWidth", "^375$")
	}
	p.holdPhone(375, 553)
	p.visit("1 2 3/4 5 6/0 7 8")
	p.tap("#solve")
	p.wantText("#solve-headline", "^2 moves")
	p.wantInView("#solve-headline", "#board", "#player")
	fits()
	for _, c := range [][2]string{{"compare", "#compare-label"}, {"trace", "#trace-player"}} {
		p.tap("#tab-" + c[0])
		p.tap("#" + c[0])
		p.wantText(c[1], ".")
		p.wantText("#"+c[0], "(?i)"+c[0])
		p.wantInView(c[1])
		fits()
	}
	p.tap("#tab-play")
	p.tap("#hint")
	p.wantText("#play-message", "^Slide 7")
	p.wantInView("#board", "#counters", "#hint", "#play-message")
	p.tap(tile(8))
	p.wantText("#play-message", "Solved in 2 moves")
	fits()

	const background = "getComputedStyle(document.documentElement).backgroundColor"
	before := p.want(background, "rgb")
	p.tap("#theme")
	changed := background + ` !== "` + before + `"`
	p.want(changed, "true")
	p.reload()
	p.want(changed, "true")
}
