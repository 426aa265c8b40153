package web

import (
	"strings"
	"testing"
)

func TestPageRecoversWhenTheServerReturns(t *testing.T) {
	t.Parallel()
	s := start(t)
	p := openTab(t, startBrowser(t), s.url+"/")
	during := func(outage func()) {
		t.Helper()
		p.settle()
		if err := s.stop(); err != nil {
			t.Fatal(err)
		}
		outage()
		p.wantText("#notice", "does not answer")
		s = serveAt(t, s.Server, strings.TrimPrefix(s.url, "http://"))
		p.wantText("#notice", "^$")
	}
	p.visit(hardest)
	during(func() {
		p.click("#tab-tables")
		p.wantText("#tables-message", "does not answer")
	})
	p.wantText("#tables-headline", "^h = 31")
	p.wantText("#tables-message", "^$")

	during(func() {
		p.paste("#start-text", easy)
		p.wantText("#input-message", "does not answer")
	})
	p.wantBoard(easy)
	p.click("#tab-solve")
	p.click("#solve")
	p.wantText("#solve-headline", "^6 moves")
}
