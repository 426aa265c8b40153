package data

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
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
	noisy         bool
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
	if !w.noisy {
		return ""
	}
	return w.pick("", "", "", "", "", "\n", "\n", "Homework 3, due 25/12/2026\n", "# made by hand\n", "// seed 12345\n", "----------\n", "Thanks in advance!\n",
		"It took 31 moves and 2.5 seconds\n", "A*\n", "I can't see why (or how) it fails\n", "weights 3, 1, 4\n", "END\n")
}

// problems returns a text of some boards, and what it asks.
func (w writer) problems(t *testing.T) (text string, want []string) {
	last := testutil.Goal(t, "last", 2+w.IntN(4), 2+w.IntN(4))
	kind := w.IntN(4)
	start := w.pick("", "Start:\n", "The initial state is\n", "# start\n", "initial = ", "Puzzle: ")
	label := w.pick("Goal:\n", "The goal state is\n", "// target\n", "goal = ", "Final configuration\n")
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

// asked returns what a text asks, and reports whether any of it is refused.
func asked(text string) (got []string, refused bool) {
	for record, err := range Read(strings.NewReader(text), Options{}) {
		if err != nil || record.Err != nil {
			refused = true
		} else {
			got = append(got, fmt.Sprint(record.Board, ">", record.Goal))
		}
	}
	return got, refused
}

func newWriter(rng *rand.Rand, noisy bool) writer {
	w := writer{Rand: rng, form: rng.IntN(8), noisy: noisy}
	w.blank, w.spacer = w.pick("0", "0", "0", "_", "x", "*", "#", "-1", "B", "."), w.pick(" ", ",", "\t", "  ", ", ")
	if w.form == 0 && w.IntN(4) == 0 {
		w.blank = " "
	}
	return w
}

// isPartOf reports whether every question that is answered is one that was asked.
func isPartOf(got, want []string) bool {
	return !slices.ContainsFunc(got, func(question string) bool { return !slices.Contains(want, question) })
}

func TestNothingIsMisread(t *testing.T) {
	const texts = 2000
	rng, exact := rand.New(rand.NewPCG(*seed, 0)), 0
	for range texts {
		text, want := newWriter(rng, true).problems(t)
		got, refused := asked(text)
		if slices.Equal(got, want) {
			exact++
		} else if !refused || !isPartOf(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
	// Refusing everything would pass so far. Noise after a label, or above every second board, is rightly refused.
	if t.Logf("%d of %d texts are read exactly", exact, texts); exact < texts*2/3 {
		t.Fail()
	}
}

var tile = regexp.MustCompile(`(^|[^-\w])([1-9]\d?)\b`)

// One change to a clean text leaves its questions, or gets a refusal. No other question is ever answered.
func TestOneChangeNeverAsksSomethingElse(t *testing.T) {
	rng := rand.New(rand.NewPCG(*seed, 1))
	for range 4000 {
		w := newWriter(rng, false)
		w.form, w.blank = 2+rng.IntN(6), w.pick("0", "0", "_", "x")
		text, want := w.problems(t)
		if got, refused := asked(text); refused || !slices.Equal(got, want) {
			t.Fatalf("the clean text %q gives %q, want %q", text, got, want)
		}
		mayPass := true
		if rng.IntN(2) == 0 {
			cells := tile.FindAllStringSubmatchIndex(text, -1)
			at, cell := cells[rng.IntN(len(cells))], w.pick("55", "oops", "#", "?", "1.5", "-7", "0", "q", fmt.Sprint(1+rng.IntN(25)))
			if (cell == "#" || cell == "oops") && (at[4] == 0 || text[at[4]-1] == '\n') && w.form%2 == 0 || cell == "0" && w.blank == "_" {
				continue // a whole line becomes a comment or a title, or the tiles count from 0
			}
			text, mayPass = text[:at[4]]+cell+text[at[5]:], cell == text[at[4]:at[5]]
		} else {
			lines := strings.SplitAfter(text, "\n")
			line := w.pick("", "A title", "# a remark", "----", "Thanks in advance!", "blank first", "Black: 3", "1.5", "77", "3 9 4", "goal_type: first", "The goal is snail, I think")
			text, mayPass = strings.Join(slices.Insert(lines, rng.IntN(len(lines)), line+"\n"), ""), !strings.ContainsAny(line, "0123456789") && !strings.Contains(line, "first") && !strings.Contains(line, "snail")
		}
		got, refused := asked(text)
		if !isPartOf(got, want) || !refused && !slices.Equal(got, want) || !refused && !mayPass && strings.HasSuffix(want[0], ">") {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
