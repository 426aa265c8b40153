package web

import (
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// touchDrag moves one finger from an element to another.
func (p *tab) touchDrag(from, to string) {
	p.t.Helper()
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		p.t.Helper()
		params := input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)}
		if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, params); err != nil {
			p.t.Fatal(err)
		}
	}
	x, y := p.centre(from)
	toX, toY := p.centre(to)
	touch("touchStart", &input.TouchPoint{X: x, Y: y})
	for _, share := range []float64{0.3, 0.6, 1} {
		touch("touchMove", &input.TouchPoint{X: x + share*(toX-x), Y: y + share*(toY-y)})
	}
	// A finger that lifts while it moves starts a fling, and Chromium takes the next tap for stopping that.
	time.Sleep(300 * time.Millisecond)
	touch("touchEnd")
}

func phone(p *tab) {
	fits := func() {
		p.t.Helper()
		p.want("document.documentElement.scrollWidth", "^375$")
	}
	p.do(chromedp.EmulateViewport(375, 553, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.visit("8 2 3/4 5 6/0 7 1")
	p.touchDrag(tile(1), tile(8))
	p.wantBoard("1 2 3/4 5 6/0 7 8")
	p.want("scrollY", "^0$")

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
	p.wantInView("#board", "#hint", "#play-message")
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
