package data

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

var seed = flag.Uint64("seed", 13, "of the texts that the property test writes")

// writer writes boards as people might, in one style throughout.
type writer struct {
	*rand.Rand
	form          int
	blank, spacer string
}

func (w writer) pick(texts ...string) string { return texts[w.IntN(len(texts))] }

func (w writer) board(b puzzle.Board) string {
	size, form := b.Size(), w.form
	if form < 2 && (size.Cells() > 16 || len(w.blank) > 1 || w.blank == "B" && size.Cells() > 10) || form == 2 && size.Width != size.Height {
		form = 3
	}
	var rows []string
	for tiles := range slices.Chunk(b.Tiles(), size.Width) {
		cells := make([]string, len(tiles))
		for i, tile := range tiles {
			if cells[i] = strconv.Itoa(tile); tile == 0 {
				cells[i] = w.blank
			} else if form < 2 {
				cells[i] = fmt.Sprintf("%X", tile)
			}
		}
		rows = append(rows, strings.Join(cells, []string{"", "", w.spacer, w.spacer, " ", ", ", " | ", " & "}[form]))
	}
	frame := [][3]string{{"", "\n", ""}, {"", "/", ""}, {"", w.spacer, ""}, {"", "\n", ""}, {"", "/", ""}, {"[[", "],\n [", "]]"}, {"| ", " |\n| ", " |"},
		{"\\begin{bmatrix}\n", " \\\\\n", "\n\\end{bmatrix}"}}[form]
	return frame[0] + strings.Join(rows, frame[1]) + frame[2] + "\n"
}

func (w writer) noise() string {
	return w.pick("", "", "", "", "", "\n", "\n", "Homework 3, due 25/12/2026\n", "# made by hand\n", "// seed 12345\n", "----------\n", "Thanks in advance!\n",
		"It took 31 moves and 2.5 seconds\n", "time limit: 60\n", "1.5\n", "A*\n", "I can't see why (or how) it fails\n", "The goal is hard to reach.\n", "weights 3, 1, 4\n", "END\n")
}

// problems returns a text of some boards, and what it asks.
func (w writer) problems(t *testing.T) (text string, want []string) {
	last := testutil.Goal(t, "last", 2+w.IntN(4), 2+w.IntN(4))
	kind := w.IntN(4)
	start := w.pick("", "Start:\n", "The initial state is\n", "# start\n", "initial = ", "Puzzle: ")
	label := w.pick("Goal:\n", "The goal state is\n", "// target\n", "goal = ", "Final configuration\n", "We would like to end up at this goal:\n")
	goal := puzzle.Board{}
	if kind == 0 {
		goal = puzzle.Random(last, w.Rand)
		text = w.noise() + label + w.board(goal) + w.pick("Boards:\n", "\n")
	}
	for range 1 + w.IntN(3) {
		board := puzzle.Random(last, w.Rand)
		if text += w.noise() + start + w.board(board); kind > 1 {
			goal = puzzle.Random(last, w.Rand)
			text += w.noise() + []string{label, w.pick("->\n", "  ↓\n", "=> ")}[kind-2] + w.board(goal)
		}
		text, want = text+w.pick("", "\n"), append(want, fmt.Sprint(board, ">", goal))
	}
	return text + w.noise(), want
}

func TestNothingIsMisreadInSilence(t *testing.T) {
	const texts = 3000
	rng, exact := rand.New(rand.NewPCG(*seed, 0)), 0
	for range texts {
		w := writer{Rand: rng, form: rng.IntN(8)}
		w.blank, w.spacer = w.pick("0", "0", "0", "_", "x", "*", "#", "-1", "B", "."), w.pick(" ", ",", "\t", "  ", ", ")
		if w.form == 0 && w.IntN(4) == 0 {
			w.blank = " "
		}
		text, want := w.problems(t)
		var got []string
		told := false
		for record, err := range ReadAndWarn(strings.NewReader(text), Options{}, func(*Error) { told = true }) {
			got, told = append(got, fmt.Sprint(record.Board, ">", record.Goal)), told || err != nil || record.Err != nil
		}
		if slices.Equal(got, want) {
			exact++
		} else if !told {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
	// Refusing everything would pass so far.
	if t.Logf("%d of %d texts are read exactly", exact, texts); exact < texts*3/4 {
		t.Fail()
	}
}
