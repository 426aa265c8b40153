package data

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

func sharedText(t *testing.T, name string) string {
	text, err := os.ReadFile(testutil.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestSharedCases(t *testing.T) {
	var cases []struct {
		File, Board     string
		Flags, Mentions []string
		Lengths         []int
		Exit            int
	}
	if err := json.Unmarshal([]byte(sharedText(t, "inputs/cases.json")), &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if c.File != "" {
			c.Board = sharedText(t, "inputs/"+c.File)
		}
		var options Options
		if i := slices.Index(c.Flags, "--size"); i >= 0 {
			options.Size, _ = puzzle.ParseSize(c.Flags[i+1])
		}
		got := describe(strings.NewReader(c.Board), options)
		bad := strings.Count(got, "bad: ") + strings.Count(got, "fatal: ")
		ok := (bad == 1) == (c.Exit == 2) && (c.Lengths == nil || strings.Count(got, "; ")+1-bad == len(c.Lengths))
		for _, word := range c.Mentions {
			ok = ok && (c.Exit != 2 || strings.Contains(got, strings.TrimPrefix(word, "--")))
		}
		if !ok || slices.Contains(c.Lengths, 47) && !strings.Contains(got, fifteen) {
			t.Errorf("%q gives %s", c.Board, got)
		}
	}
	want := "1: 3 1 2/6 4 5/7 0 8 > 0 1 2/3 4 5/6 7 8"
	if got := describe(strings.NewReader(sharedText(t, "inputs/tile-positions.txt")), Options{}); got != want {
		t.Errorf("tile positions give %s, want %s", got, want)
	}
}

func TestPublishedBoards(t *testing.T) {
	for _, name := range []string{"antipodes80", "korf-felner-24", "korf100", "princeton-3x3", "princeton-4x4", "rosetta"} {
		name = "boards/" + name + ".txt"
		var want []string
		for _, instance := range testutil.Boards(t, name) {
			first, _ := puzzle.Goal("first", instance.Board.Size()) // as a comment in each file says
			want = append(want, fmt.Sprintf("%s: %v > %v = %d", instance.ID, instance.Board, first, instance.Length))
		}
		if got := describe(strings.NewReader(sharedText(t, name)), Options{}); got != strings.Join(want, "; ") {
			t.Errorf("%s gives %.300s", name, got)
		}
	}
}

func TestEverySizeInEveryForm(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	sides := []int{2, 3, 4, 5, 8, 9, 16, 64}
	for _, width := range sides {
		for _, height := range sides {
			for range 1 + 400/(width*height) {
				board := puzzle.Random(testutil.Goal(t, "last", width, height), rng)
				line := board.String()
				for _, text := range []string{line, strings.ReplaceAll(line, "/", "\n"), "[[" + strings.NewReplacer("/", "],[", " ", ",").Replace(line) + "]]"} {
					if got := describe(strings.NewReader(text+"\n"+text), Options{}); got != "1: "+line+"; 2: "+line {
						t.Errorf("%.80q twice gives %.200s", text, got)
					}
				}
			}
		}
	}
}

func repeated(item string, times int) io.Reader {
	parts := make([]io.Reader, times/1000)
	thousand := strings.Repeat(item, 1000)
	for i := range parts {
		parts[i] = strings.NewReader(thousand)
	}
	return io.MultiReader(parts...)
}

func TestAMillionBoardsOnOneLineNeedLittleMemory(t *testing.T) {
	count := 0
	var before, now runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	for record, err := range Read(io.MultiReader(strings.NewReader("["), repeated("[4,1,3,7,2,6,0,5,8],", 1e6), strings.NewReader("]")), Options{}) {
		if err != nil || record.Err != nil {
			t.Fatal(err, record.Err)
		}
		if count++; count == 999_000 {
			runtime.GC()
			runtime.ReadMemStats(&now)
		}
	}
	if grown := int64(now.HeapAlloc - before.HeapAlloc); count != 1e6 || grown > 48<<20 {
		t.Errorf("%d boards, and the heap grew by %d bytes", count, grown)
	}
}

func TestALongObjectOnOneLineKeepsItsMembers(t *testing.T) {
	text := `{"note":"` + strings.Repeat("a", maxLine*3/4) + `","goal":"last","id":"` + strings.Repeat("b", maxLine/4) + `","board":"413726058"}`
	record, err := ParseQuestion(text, Options{})
	if err != nil || record.Board.String() != eight || record.Goal.String() != solved || len(record.ID) != maxLine/4 {
		t.Errorf("got %v > %v, %v", record.Board, record.Goal, err)
	}
}

func BenchmarkRead(b *testing.B) {
	for name, item := range map[string]string{
		"line":   fifteen + "\n",
		"flat":   strings.ReplaceAll(eight, "/", " ") + "\n",
		"id":     "79 " + strings.ReplaceAll(fifteen, "/", " ") + " 47\n",
		"grid":   strings.ReplaceAll(fifteen, "/", "\n") + "\n\n",
		"packed": "413726058\n",
		"named":  "easy: 413726058 6\n",
		"answer": `{"id":"1","size":"3x3","board":[1,2,3,4,5,6,7,0,8],"goal":[1,2,3,4,5,6,7,8,0],"status":"solved","moves":"R","length":1,"optimal":true,"lower_bound":1,"h0":1,"cost":1}` + "\n",
		"json":   `{"id":"a","board":[5,12,11,4,13,6,3,10,14,2,7,9,1,15,0,8]}` + "\n",
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for range Read(strings.NewReader(strings.Repeat(item, b.N)), Options{}) {
			}
		})
	}
}
