package partition

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

func TestPartitionsAreRead(t *testing.T) {
	for _, c := range []struct {
		side             int
		goal, text, want string
	}{
		{4, "first", "7-8", "[[[1 2 3 4 5 6 7] [8 9 10 11 12 13 14 15]]]"},
		{4, "last", "7-8", "[[[9 10 11 12 13 14 15] [1 2 3 4 5 6 7 8]]]"},
		{4, "first", "6-6-3", "[[[1 4 5 8 9 12] [2 3 6 7 10 11] [13 14 15]]]"},
		{4, "first", "5-5-5", "[[[1 2 3 6 7] [4 5 8 9 12] [10 11 13 14 15]]]"},
		{5, "first", "6-6-6-6", "[[[1 5 6 10 11 12] [2 3 4 7 8 9] [13 14 18 19 23 24] [15 16 17 20 21 22]]]"},
		{3, "snail", " 5,1, 2 / 3..4 + 8-6/1", "[[[1 2 5] [3 4]] [[6 7 8] [1]]]"},
	} {
		if got := fmt.Sprint(parse(t, c.text, testutil.Goal(t, c.goal, c.side, c.side)).Patterns()); got != c.want {
			t.Errorf("%q for %s: got %s, want %s", c.text, c.goal, got, c.want)
		}
	}
}

func TestBadPartitionsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"1..7/7..15":                  "tile 7 occurs more than once",
		"1,2,16":                      "no tile 16",
		"1..999999999999":             "no tile 999999999999",
		"0,1":                         "tile 0",
		"1,a":                         `"a"`,
		"1..3//4":                     "no tiles",
		"1..11":                       "11 tiles",
		"6-6-6-6":                     "5-5-5, 6-6-3, 7-8",
		"1+":                          "no tiles",
		strings.Repeat("1+", 8) + "1": "limit is 8",
	} {
		if _, err := Parse(text, testutil.Goal(t, "last", 4, 4)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a mention of %q", text, err, want)
		}
	}
}

func TestDefaultsCoverEveryTileOfEveryGoal(t *testing.T) {
	for width := 2; width <= 12; width++ {
		for height := 2; width*height <= 25; height++ {
			first := testutil.Goal(t, "first", width, height)
			for blank := range width * height {
				tiles := first.Tiles()
				tiles[0], tiles[blank] = tiles[blank], 0
				goal, err := puzzle.NewBoard(first.Size(), tiles)
				if err := err; err != nil {
					t.Fatal(err)
				}
				for _, p := range Defaults(goal) {
					if again := parse(t, p.String(), goal); fmt.Sprint(again.Patterns()) != fmt.Sprint(p.Patterns()) {
						t.Errorf("%v of %v reads back as %v", p, goal, again.Patterns())
					}
					for _, division := range p.Patterns() {
						if got := slices.Sorted(slices.Values(slices.Concat(division...))); !slices.Equal(got, first.Tiles()[1:]) {
							t.Errorf("%v of %v covers %v", p, goal, got)
						}
					}
				}
			}
		}
	}
}

func parse(t *testing.T, text string, goal puzzle.Board) Partition {
	t.Helper()
	p, err := Parse(text, goal)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
