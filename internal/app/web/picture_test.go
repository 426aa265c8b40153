package web

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"taquin/puzzle"
)

// patch is the colour of a cell of a 3×3 goal.
func patch(cell int) color.RGBA {
	return color.RGBA{uint8(cell%3*100 + 20), uint8(cell/3*100 + 20), 128, 255}
}

// widePicture has the nine patches between white margins, which a square board must cut off.
func widePicture() []byte {
	const side = 40
	picture := image.NewRGBA(image.Rect(0, 0, 5*side, 3*side))
	for y := range 3 * side {
		for x := range 5 * side {
			picture.Set(x, y, color.White)
			if x >= side && x < 4*side {
				picture.Set(x, y, patch(y/side*3+x/side-1))
			}
		}
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, picture) // to memory
	return encoded.Bytes()
}

// wantPatches holds the pixels on the screen to the patch of each tile's cell in the goal.
func (p *tab) wantPatches(board, goal puzzle.Board) {
	p.t.Helper()
	p.wantBoard(board.String())
	// The picture is painted some time after it is set.
	for deadline := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		wrong := p.wrongPatches(goal)
		if len(wrong) == 0 {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatal(wrong)
		}
	}
}

func (p *tab) wrongPatches(goal puzzle.Board) (wrong []string) {
	p.t.Helper()
	screen := must(png.Decode(bytes.NewReader(run(p, chromedp.CaptureScreenshot()))))
	for number := 1; number < 9; number++ {
		x, y := p.centre(tile(number))
		got, want := color.RGBAModel.Convert(screen.At(int(x), int(y))).(color.RGBA), patch(goal.Positions()[number])
		near := func(a, b uint8) bool { return max(a, b)-min(a, b) < 12 }
		if !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) {
			wrong = append(wrong, fmt.Sprintf("tile %d is %v, want %v", number, got, want))
		}
	}
	return wrong
}

func picture(p *tab) {
	const isKept = `(await (await import("./js/storage.js")).storage("picture").keys()).includes("picture")`
	upload := func(name string, content []byte) {
		p.t.Helper()
		path := filepath.Join(p.t.TempDir(), name)
		if err := os.WriteFile(path, content, 0o600); err != nil {
			p.t.Fatal(err)
		}
		p.do(chromedp.SetUploadFiles(chromedp.CSS("#picture-file"), []string{path}))
	}
	p.visit(link(nearOwnGoal, ownGoal))
	upload("notes.png", []byte("no picture"))
	p.wantText("#input-message", "cannot read “notes.png”")

	p.intercept()
	p.script("window.held = []")
	upload("wide.png", widePicture())
	p.wantPatches(parse(nearOwnGoal), parse(ownGoal))
	p.want("held.length", "^0$") // nothing was sent
	p.script("release()")
	p.wantText(tile(4), "^4$")
	p.click("#numbers")
	p.wantText(tile(4), "^$")

	p.click("#solve")
	p.wantText("#solve-headline", "^14 moves")
	p.click(part("last"))
	p.wantPatches(parse(ownGoal), parse(ownGoal))

	// Tiles keep their pieces under another goal, be its cells open, until the user has them cut anew.
	p.paste("#goal-text", topRow)
	p.wantProblem(nearOwnGoal, topRow)
	p.want(isKept, "^true$")
	p.want(`await (await import("./js/storage.js")).storage("picture").get("numbers")`, "^false$")
	p.reload()
	p.wantPatches(parse(nearOwnGoal), parse(ownGoal))
	p.click("#cut-picture")
	p.wantPatches(parse(nearOwnGoal), parse(solved))

	if _, err := chromedp.Call(p.ctx, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: p.want("location.origin", "."), StorageTypes: "indexeddb"}); err != nil {
		p.t.Fatal(err)
	}
	p.want(isKept, "^false$")
	upload("wide.png", widePicture())
	p.want(isKept, "^true$")

	p.choose("#goal-name", "last")
	p.click("#tab-play")
	p.click("#hint")
	p.wantText("#play-message", "^Slide the marked tile")
	p.click("#remove-picture")
	p.wantText(tile(4), "^4$")
	// A tab that closes sooner may leave the picture to the next job.
	p.want(isKept, "^false$")
}
