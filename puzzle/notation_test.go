package puzzle_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

const (
	blank   = puzzle.NotationBlank
	tiles   = puzzle.NotationTiles
	numbers = puzzle.NotationNumbers
)

func randomWalk(start puzzle.Board, length int, rng *rand.Rand) puzzle.Path {
	path := puzzle.Path{}
	for len(path) < length {
		m := puzzle.Move(rng.IntN(4))
		if next, err := start.Apply(m); err == nil {
			start, path = next, append(path, m)
		}
	}
	return path
}

func TestFormat(t *testing.T) {
	start := testutil.Goal(t, "last", 3, 3)
	path := puzzle.Path{puzzle.Left, puzzle.Left, puzzle.Up}
	for notation, want := range map[puzzle.Notation]string{blank: "LLU", tiles: "R2D", numbers: "8 7 4"} {
		if got := notation.Format(start, path); got != want {
			t.Errorf("%s: %q, not %q", notation, got, want)
		}
	}
	if got := numbers.Format(start, puzzle.Path{puzzle.Up, puzzle.Right, puzzle.Up}); got != "6 ?" {
		t.Errorf("an illegal path is %q", got)
	}
}

func TestNotationsRoundTrip(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		start := puzzle.Random(testutil.Goal(t, "last", 2+rng.IntN(12), 2+rng.IntN(5)), rng)
		path := randomWalk(start, rng.IntN(60), rng)
		for _, notation := range puzzle.Notations() {
			text := notation.Format(start, path)
			if got, err := notation.Parse(start, text); err != nil || got == nil || !slices.Equal(got, path) {
				t.Fatalf("%s %q on %v: %v, error %v", notation, text, start, got, err)
			}
		}
	}
}

func TestParseTakesWhatPeopleWrite(t *testing.T) {
	start := testutil.Goal(t, "last", 3, 3)
	for notation, texts := range map[puzzle.Notation][]string{
		blank:   {"llu", "L, L, U.", "Left left UP", "leftleftup", "L2U", "left 2; up", "Lx2 U1", "←←↑", "\ufeffL\r\nL\r\n\r\nU\r\n", `["L", "L", "U"]`, "L -> L -> U", "L\u00a0L\tU"},
		tiles:   {"r2d", "R R D", "right×2, down", "→2 ↓"},
		numbers: {"874", "8,7,4", "8-7-4", "# my 3 moves\n8 7 # left\n4", "[8, 7, 4]\n"},
	} {
		for _, text := range texts {
			if got, err := notation.Parse(start, text); err != nil || got.String() != "LLU" {
				t.Errorf("%s %q: %v, error %v", notation, text, got, err)
			}
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	start := testutil.Goal(t, "last", 4, 4)
	for _, c := range []struct {
		notation      puzzle.Notation
		text, message string
		legal         int // the moves before an illegal one, or -1
	}{
		{blank, "UL4", "move 5 is illegal: the blank cannot go left", 4},
		{tiles, "D L", "move 2 is illegal: no tile can go left", 1},
		{numbers, "15 14 12", "move 3 is illegal: tile 12 is not next to the blank", 2},
		{blank, "↑ ↑ north", `"north", at character 5`, -1},
		{blank, "1. U 2. L", "at character 1 of the moves, is not a direction", -1},
		{blank, "U → L", "mixes arrows with letters", -1},
		{blank, "U0", "is not a count from 1 to 63", -1},
		{tiles, "R99999999999999999999", "is not a count from 1 to 63", -1},
		{blank, strings.Repeat("U63", 200_000), "passes the limit of 10000000 moves", -1},
		{numbers, "15 16", `"16", at character 4 of the moves, is not a tile from 1 to 15`, -1},
		{numbers, "0", "is not a tile", -1},
		{numbers, "U", "is not a tile", -1},
		{"morse", "U", "unknown notation", -1},
	} {
		path, err := c.notation.Parse(start, c.text)
		if err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s %.20q: error %v", c.notation, c.text, err)
		}
		illegal, is := errors.AsType[*puzzle.IllegalMoveError](err)
		if is != (c.legal >= 0) || is && (illegal.Index != c.legal || len(path) != c.legal) {
			t.Errorf("%s %.20q: %v before %v", c.notation, c.text, path, illegal)
		}
	}
}

func TestAnUnknownNotationIsRefused(t *testing.T) {
	if _, err := puzzle.Notation("").Parse(puzzle.Board{}, ""); err == nil {
		t.Error("an empty name was taken")
	}
}

func FuzzParse(f *testing.F) {
	f.Add("left 2, U")
	f.Add("8 7 \xff")
	start := testutil.Goal(f, "snail", 3, 3)
	f.Fuzz(func(t *testing.T, text string) {
		for _, notation := range puzzle.Notations() {
			path, _ := notation.Parse(start, text)
			if _, err := start.Apply(path...); err != nil {
				t.Errorf("%s %q gave an illegal path: %v", notation, text, err)
			}
		}
	})
}
