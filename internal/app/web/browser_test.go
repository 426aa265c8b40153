package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"taquin/puzzle"
)

// startBrowser starts a headless Chromium that ends with the test, or skips the test.
func startBrowser(t testing.TB, more ...chromedp.ExecAllocatorOption) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		path, err = exec.LookPath("chromium-browser")
	}
	if err != nil {
		t.Skip("skipping the browser tests: there is no chromium on PATH")
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path), chromedp.WSURLReadTimeout(patience), chromedp.WindowSize(1280, 1000), chromedp.DisableGPU,
		// Chromium's sandbox refuses to run as root.
		chromedp.Flag("no-sandbox", os.Getuid() == 0),
		// Tiles that are clicked must not be on their way elsewhere.
		chromedp.Flag("force-prefers-reduced-motion", true),
		// The page must need no network.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	t.Cleanup(release)
	chromium, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	if err := chromedp.Do(chromium); err != nil {
		t.Fatalf("starting %s: %v", path, err)
	}
	return chromium
}

// tab is the page in a browser. Its checks wait for what they want.
type tab struct {
	t   testing.TB
	url string
	ctx context.Context
}

// openTab fails the test on any script error, or any breach of the content policy.
func openTab(t testing.TB, chromium context.Context, url string, options ...chromedp.ContextOption) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(chromium, options...)
	messages, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for message, err := range messages {
			if err != nil {
				return
			}
			// The network's entries are refusals and stale files, which the page shows.
			if message.IsException() || message.Type == "error" && message.Source != "network" && !strings.Contains(fmt.Sprint(message), "integrity") {
				t.Errorf("the console has: %v", message)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-read
	})
	return &tab{t, url, ctx}
}

// openAsNewVisitor gives the tab storage of its own.
func openAsNewVisitor(t testing.TB, chromium context.Context, url string) *tab {
	t.Helper()
	return openTab(t, chromium, url, chromedp.WithNewBrowserContext())
}

func run[T any](p *tab, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(steps...))
}

// visit loads the page afresh, with a board in its address unless that is empty.
func (p *tab) visit(board string) {
	p.t.Helper()
	address := p.url
	if board != "" {
		address += "#board=" + strings.ReplaceAll(board, " ", ",")
	}
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
	p.wantText("#verdict", ".")
}

// settle waits until the solver has read what was entered.
func (p *tab) settle() {
	p.t.Helper()
	p.wantProperty("#setup", "ariaBusy", "false")
}

// settleUnlessHeld comes before each step that aims at something, since the
// solver's reply can move an element, or rewrite a field and so lose its selection.
func (p *tab) settleUnlessHeld() {
	p.t.Helper()
	p.want(`Boolean(window.held) || document.querySelector("#setup").ariaBusy === "false"`, "^true$")
}

// liftLimit chooses the longest time for Solve.
func (p *tab) liftLimit() {
	p.t.Helper()
	p.choose("#solve-timeout", p.want(`document.querySelector("#solve-timeout option:last-child").value`, "^(600|3600)$"))
}

func (p *tab) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
	p.wantText("#verdict", ".")
}

// intercept lets a test delay or spoil the page's requests, whichever way they go. While
// window.held is a list they wait in it, and while window.spoiled is true they are refused.
func (p *tab) intercept() {
	p.t.Helper()
	p.script(`{
		const turn = () => window.held && new Promise((resolve) => held.push(resolve));
		const [fetchNow, postNow] = [fetch, Worker.prototype.postMessage];
		window.fetch = async (address, options) => {
			await turn();
			return fetchNow(window.spoiled ? "api/spoiled" : address, options);
		};
		Worker.prototype.postMessage = async function (message) {
			await turn();
			postNow.call(this, window.spoiled && message.route ? { ...message, route: "spoiled" } : message);
		};
		window.release = () => {
			held.forEach((resolve) => resolve());
			window.held = null;
		};
	}`)
}

// centre returns the middle of an element, in the window.
func (p *tab) centre(selector string) (x, y float64) {
	p.t.Helper()
	p.settleUnlessHeld()
	point := run(p, chromedp.Evaluate[[2]float64](fmt.Sprintf(
		`(({ x, y, width, height }) => [x + width / 2, y + height / 2])(document.querySelector(%q).getBoundingClientRect())`, selector)))
	return point[0], point[1]
}

func (p *tab) drag(from, to int) {
	p.t.Helper()
	p.settleUnlessHeld()
	p.do(chromedp.DragAndDrop(chromedp.CSS(tile(from)), chromedp.CSS(tile(to))))
}

// wantProperty waits for a property of an element to be exactly some text.
func (p *tab) wantProperty(selector, property, want string) {
	p.t.Helper()
	p.want(fmt.Sprintf("document.querySelector(%q).%s", selector, property), "^"+regexp.QuoteMeta(want)+"$")
}

func (p *tab) wantInView(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.want(fmt.Sprintf(`(({ top, bottom }) => top >= 0 && bottom > top && bottom <= innerHeight || [top, bottom])(document.querySelector(%q).getBoundingClientRect())`, selector), "^true$")
	}
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.settleUnlessHeld()
	p.do(chromedp.WaitEnabled(chromedp.CSS(selector)), chromedp.Click(chromedp.CSS(selector)))
}

func (p *tab) press(keys ...string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

func (p *tab) script(format string, args ...any) {
	p.t.Helper()
	p.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(format, args...)))
}

// selectAll readies a field for text that replaces its own.
func (p *tab) selectAll(selector string) {
	p.t.Helper()
	p.settleUnlessHeld()
	p.do(chromedp.Focus(chromedp.CSS(selector)))
	p.script("document.activeElement.select()")
}

func (p *tab) paste(selector, text string) {
	p.t.Helper()
	p.selectAll(selector)
	if _, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		p.t.Fatal(err)
	}
}

// choose sets a menu or a slider.
func (p *tab) choose(selector, value string) {
	p.t.Helper()
	p.script(`{
		const control = document.querySelector(%q);
		control.value = %q;
		for (const name of ["input", "change"]) control.dispatchEvent(new Event(name, { bubbles: true }));
	}`, selector, value)
}

func (p *tab) allowClipboard() {
	p.t.Helper()
	p.do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.CallBrowser(ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: browser.PermissionSettingGranted,
			BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
		})
		return err
	}))
}

// want waits until an expression, as text, matches a pattern. It returns that text.
func (p *tab) want(expression, pattern string) string {
	p.t.Helper()
	wanted := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		got := run(p, chromedp.Evaluate[string]("(async () => String("+expression+"))()", chromedp.EvalAwaitPromise))
		if wanted.MatchString(got) {
			return got
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("%s is %q, which does not match %q", expression, got, pattern)
		}
	}
}

// wantText takes an element that cannot be seen to have no text.
func (p *tab) wantText(selector, pattern string) string {
	p.t.Helper()
	return p.want(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.innerText).join("\n")`, selector), pattern)
}

// drawnBoard reads the tiles in the order in which they lie on the screen.
const drawnBoard = `[...document.querySelectorAll(".tile")]
	.map((tile) => [tile.getBoundingClientRect(), tile.textContent || 0])
	.sort(([a], [b]) => Math.round(a.y - b.y) || a.x - b.x)
	.map(([, number]) => number).join(" ")`

func (p *tab) wantBoard(board string) {
	p.t.Helper()
	p.want(drawnBoard, "^"+strings.ReplaceAll(board, "/", " ")+"$")
}

func (p *tab) board() puzzle.Board {
	p.t.Helper()
	return parse(p.want(drawnBoard, "."))
}

func tile(number any) string { return fmt.Sprintf(`.tile[data-tile="%v"]`, number) }

func part(name string) string { return fmt.Sprintf(`#player [data-part="%s"]`, name) }
