package web

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/chromedp"

	"taquin/internal/dev/release/contents"
	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

const root = "../../.."

var builtSite = sync.OnceValues(contents.Checkout{Root: root, Version: "test"}.Site)

// fileHost is a plain file server with the static site under a sub-path.
type fileHost struct {
	*httptest.Server
	mux  *http.ServeMux
	page string
}

func hostSite(t testing.TB) fileHost {
	t.Helper()
	files, err := builtSite()
	if err != nil {
		t.Fatal(err)
	}
	folder := fstest.MapFS{}
	for name, file := range files {
		folder["class/taquin/"+name] = &fstest.MapFile{Data: file.Data, ModTime: time.Now()}
	}
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServerFS(folder))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return fileHost{server, mux, server.URL + "/class/taquin/"}
}

func randomBoards(count int) (boards []string) {
	goal, rng := must(puzzle.Goal("last", puzzle.Size{Width: 4, Height: 4})), rand.New(rand.NewPCG(16, 16))
	for range count {
		boards = append(boards, puzzle.Random(goal, rng).String())
	}
	return boards
}

// solveInPage asks as the page does, and gives the answer with the seconds until it came.
func (p *tab) solveInPage(board string) (got answer, seconds float64) {
	p.t.Helper()
	timed := decoded[struct {
		Answer  answer
		Seconds float64
	}](p.t, p.want(fmt.Sprintf(`await import("./js/api.js").then(async ({ ask }) => {
		const began = performance.now();
		const answer = await ask("solve", { board: %q });
		return JSON.stringify({ answer, seconds: (performance.now() - began) / 1000 });
	})`, board), "."))
	return timed.Answer, timed.Seconds
}

// needSite skips a test that would have to compile the solver to WebAssembly.
func needSite(t *testing.T) {
	t.Helper()
	if !testutil.All() {
		t.Skip("skipping the static site without TAQUIN_TEST_ALL=1")
	}
}

func TestStaticSiteIsSmall(t *testing.T) {
	needSite(t)
	hostSite(t)
	if bytes := contents.Bytes(must(builtSite())); bytes > 4e6 {
		t.Errorf("the site has %d bytes", bytes)
	}
}

func TestStaticSite(t *testing.T) {
	needSite(t)
	t.Parallel()
	chromium := startBrowser(t)
	for name, test := range map[string]func(*tab, fileHost){
		"lengths are the command's": sameLengths,
		"offline":                   offline,
		"a stale file":              staleFile,
		"kept tables":               keptTables,
		"larger tables":             largerTables,
		"unknown memory":            unknownMemory,
		"no storage":                noStorage,
		"cancel":                    cancelEndsTheWork,
	} {
		t.Run(name, func(t *testing.T) {
			host := hostSite(t)
			test(openAsNewVisitor(t, chromium, host.page), host)
		})
	}
}

// holdToCommand solves boards in the page and with solve, and returns the seconds of each in the page.
func (p *tab) holdToCommand(boards []string) (seconds []float64, equal int) {
	command := exec.Command("go", "run", "./cmd/solve", "--dir", p.t.TempDir(), "--partition", "6-6-3", "--format", "json")
	command.Dir, command.Stdin = root, strings.NewReader(strings.Join(boards, "\n"))
	lines := slices.Collect(strings.Lines(string(must(command.Output()))))
	if len(lines) != len(boards) {
		p.t.Fatalf("the command gave %d answers", len(lines))
	}
	for i, board := range boards {
		want := decoded[answer](p.t, lines[i])
		got, took := p.solveInPage(board)
		seconds = append(seconds, took)
		if got.Optimal && want.Optimal && got.Length == want.Length && got.solves(parse(board)) {
			equal++
		} else {
			p.t.Errorf("%s needs %d moves, but the site gave %+v", board, want.Length, got)
		}
	}
	return seconds, equal
}

func sameLengths(p *tab, _ fileHost) {
	p.visit(easy)
	p.holdToCommand(randomBoards(100))
}

func offline(p *tab, host fileHost) {
	p.visit("")
	p.want("navigator.serviceWorker.controller?.state", "^activated$")
	host.Close()
	for _, address := range []string{host.page, host.page + "index.html?from=mail"} {
		p.url = address
		p.visit(hardest)
		p.click("#solve")
		p.wantText("#solve-headline", `^31 moves\s+Proven optimal$`)
	}
}

// staleFile has a CDN that gives the page a good script, and the offline install an old one.
func staleFile(p *tab, host fileHost) {
	const script = "js/rules.js"
	var staleForInstall, staleForAll atomic.Bool
	host.mux.HandleFunc("/class/taquin/"+script, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		w.Header().Set("Cache-Control", "no-store")
		if staleForAll.Load() || staleForInstall.Load() && r.Header.Get("Sec-Fetch-Dest") != "script" {
			fmt.Fprint(w, "export const old = true;")
		} else {
			fmt.Fprintf(w, "%s", must(builtSite())[script].Data)
		}
	})
	staleForAll.Store(true)
	p.do(chromedp.Navigate(p.url))
	p.wantText("#loading", "did not load")

	staleForAll.Store(false)
	staleForInstall.Store(true)
	p.visit(easy)
	p.wantText("#notice", "not kept for use offline")

	staleForInstall.Store(false)
	p.visit(easy)
	p.want("navigator.serviceWorker.controller?.state", "^activated$")
	host.Close()
	p.visit(easy)
	p.click("#solve")
	p.wantText("#solve-headline", `^6 moves\s+Proven optimal$`)
}

func keptTables(p *tab, _ fileHost) {
	// builds gives what the page showed of builds while it solved a board.
	builds := func() string {
		p.t.Helper()
		p.visit(hardest)
		p.script(`window.shown = "";
			new MutationObserver(() => (shown += document.querySelector("#building").textContent + " ")).observe(document.querySelector("#building"), { subtree: true, childList: true })`)
		p.click("#solve")
		p.wantText("#solve-headline", `^31 moves\s+Proven optimal$`)
		return p.want("shown", "")
	}
	if shown := builds(); !strings.Contains(shown, "Building") {
		p.t.Errorf("the first visit showed %q", shown)
	}
	if shown := builds(); shown != "" {
		p.t.Errorf("the second visit showed %q", shown)
	}
	p.want(`await import("./js/storage.js").then(async ({ storage }) => {
		const tables = storage("tables");
		const name = (await tables.keys()).find((key) => key.endsWith("/0"));
		const chunk = await tables.get(name);
		chunk[chunk.length >> 1] ^= 4;
		return tables.put(name, chunk);
	})`, "/0$")
	if shown := builds(); !strings.Contains(shown, "damaged") {
		p.t.Errorf("a flipped bit showed %q", shown)
	}
}

func largerTables(p *tab, _ fileHost) {
	const oneMove = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"
	const stored = `(await (await import("./js/storage.js")).storage("tables").keys()).length`
	p.holdPhone(390, 720)
	p.visit(endless)
	p.tap("#tab-tables")
	p.wantText("#tables-headline", "^h = ")
	p.wantText("#build", `^Build 7-8.* MB$`)
	p.tap("#build")
	p.wantInView("#building")

	// A search does not wait for the build.
	p.script(`location.hash = "board=%s"`, oneMove)
	p.wantText("#tables-headline", `^h = 1\s`)
	// The build's messages move this button at any time.
	p.wantInView("#cancel-build")
	p.script(`document.querySelector("#cancel-build").click()`)
	p.wantText("#build-message", "cancelled")
	p.tap("#tab-solve")
	p.tap("#solve")
	p.wantText("#solve-label", "6-6-3")
	p.wantText("#building", "^$")

	p.want(stored, "^[1-9]")
	p.tap("#tab-tables")
	p.tap("#forget-tables")
	p.wantText("#build-message", "deleted")
	p.want(stored, "^0$")

	// These tables are soon built, and then are the default.
	p.visit("&size=7x2")
	p.tap("#tab-tables")
	p.wantText("#tables-headline", "^h = ") // the shares move the button
	offer := p.wantText("#build", "^Build ")
	p.tap("#build")
	p.wantText("#build-message", "ready")
	p.wantProperty("#partition", "selectedOptions[0].text", offer[len("Build "):strings.Index(offer, ":")])
}

// prepend runs a script before any other, in the page and in the worker.
func (host fileHost) prepend(script string) {
	host.mux.HandleFunc("/class/taquin/js/storage.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprintf(w, "%s; %s", script, must(builtSite())["js/storage.js"].Data)
	})
}

func unknownMemory(p *tab, host fileHost) {
	host.prepend("delete Object.getPrototypeOf(navigator).deviceMemory")
	p.visit(easy)
	// The solver has a quarter of 2 GiB, and a search a quarter of that.
	p.want(`(await import("./js/state.js")).state.info.max_memory`, fmt.Sprintf("^%d$", 2<<30/16))
}

func noStorage(p *tab, host fileHost) {
	// This is how a browser that blocks site data behaves.
	host.prepend(`indexedDB.open = () => { throw new DOMException("denied", "SecurityError") }`)
	p.visit(hardest)
	p.click("#solve")
	p.wantText("#solve-headline", `^31 moves\s+Proven optimal$`)
	p.wantText("#notice", "cannot keep the tables")
}

// cancelEndsTheWork listens to the worker itself, since the page ignores what a cancelled search says.
func cancelEndsTheWork(p *tab, _ fileHost) {
	p.visit(easy)
	for _, request := range []fields{
		{"board": endless, "algorithm": "ids"},
		{"board": endless, "algorithm": "quick", "timeout": 600},
		{"board": endless, "partition": "7-8"},
	} {
		p.want(fmt.Sprintf(`await new Promise((resolve) => {
			const worker = (window.solver ??= new Worker("js/worker.js", { type: "module" }));
			worker.onmessage = ({ data }) => (data.isLast ? resolve(data.line.message) : worker.postMessage({ cancel: 1 }));
			worker.postMessage({ id: 1, route: "solve", body: %q });
		})`, must(json.Marshal(with(request, fields{"progress": true})))), "canceled")
	}
}

func TestStaticSiteWithLittleMemory(t *testing.T) {
	needSite(t)
	t.Parallel()
	open := func(t *testing.T, mebibytes int) *tab {
		chromium := startBrowser(t, chromedp.Flag("js-flags", fmt.Sprint("--wasm-max-mem-pages=", mebibytes*16)))
		return openTab(t, chromium, hostSite(t).page)
	}
	t.Run("small tables", func(t *testing.T) {
		p := open(t, 128)
		p.visit(endless)
		p.wantProperty("#build", "textContent.includes('7-8')", "false")
		p.choose("#solve-algorithm", "bfs")
		p.liftLimit()
		p.click("#solve")
		p.wantText("#solve-message", "memory limit")
		if got, _ := p.solveInPage(randomBoards(1)[0]); !got.Optimal {
			t.Errorf("%+v", got)
		}
	})
	t.Run("too little", func(t *testing.T) {
		p := open(t, 32)
		p.do(chromedp.Navigate(p.url))
		p.wantText("#loading", "needs 64 MB of memory")
	})
}

// BenchmarkStaticSite gives the figures of docs/performance.md. Each round is a new visitor.
func BenchmarkStaticSite(b *testing.B) {
	chromium, host, boards := startBrowser(b), hostSite(b), randomBoards(100)
	var first, again []float64
	var p *tab
	// answered gives the seconds from the opening of a link to its proven answer on the screen.
	answered := func(p *tab, board string) float64 {
		p.visit(board)
		p.script(`document.querySelector("#solve").click()`)
		p.wantText("#solve-headline", "Proven optimal")
		return run(p, chromedp.Evaluate[float64]("performance.now() / 1000"))
	}
	for b.Loop() {
		p = openAsNewVisitor(b, chromium, host.page)
		board := boards[len(first)%len(boards)]
		first, again = append(first, answered(p, board)), append(again, answered(p, board))
	}
	proofs, equal := p.holdToCommand(boards)
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(contents.Bytes(must(builtSite())))/1e6, "MB")
	b.ReportMetric(median(first), "s-first-visit")
	b.ReportMetric(median(again), "s-next-visit")
	b.ReportMetric(median(proofs), "s-median-proof")
	b.ReportMetric(slices.Max(proofs), "s-longest-proof")
	b.ReportMetric(float64(equal), "equal-lengths")
}
