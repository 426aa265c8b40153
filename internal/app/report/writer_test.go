package report

import (
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"taquin/data"
	"taquin/internal/dev/testutil"
	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

func write(t testing.TB, format text.Format, records ...Record) string {
	var out strings.Builder
	w := NewWriter(&out, format)
	for _, r := range records {
		if err := w.Write(r); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func solved(t testing.TB) Record {
	return Record{
		ID: "lab", Question: puzzle.Question{Board: testutil.Square(t, 2, 8, 3, 1, 6, 4, 7, 0, 5), Goal: testutil.Goal(t, "snail", 3, 3)},
		Result: search.Result{
			Status: search.StatusSolved, Moves: puzzle.Path{puzzle.Up, puzzle.Up, puzzle.Left, puzzle.Down, puzzle.Right},
			Optimal: true, LowerBound: 5, Partition: "1..4/5..8", H0: 5, Generated: 1200, Expanded: 5, Elapsed: 1500 * time.Microsecond,
		},
	}
}

func TestFormats(t *testing.T) {
	for format, want := range map[text.Format]string{
		text.Plain: `board lab: 2 8 3/1 6 4/7 0 5
goal: snail (1 2 3/8 0 4/7 6 5)
5 moves, optimal: UULDR
key: each letter says where the blank goes (Up, Down, Left, Right)
search: generated 1,200, expanded 5, time 1.5 ms, h0 5, tables 1..4/5..8
`,
		text.JSON: `{"id":"lab","size":"3x3","board":[2,8,3,1,6,4,7,0,5],"goal":[1,2,3,8,0,4,7,6,5],"status":"solved","moves":"UULDR","length":5,` +
			`"optimal":true,"lower_bound":5,"partition":"1..4/5..8","h0":5,"generated":1200,"expanded":5,"seconds":0.0015,"cost":5}
`,
		text.CSV: `id,size,board,goal,status,message,moves,length,optimal,lower_bound,partition,h0,generated,expanded,seconds,known_length,notated_moves,solutions,best_moves,cost,rules
lab,3x3,2 8 3/1 6 4/7 0 5,1 2 3/8 0 4/7 6 5,solved,,UULDR,5,true,5,1..4/5..8,5,1200,5,0.0015,,,,,5,
`,
	} {
		if got := write(t, format, solved(t)); got != want {
			t.Errorf("%s: got\n%swant\n%s", format, got, want)
		}
	}
}

func TestNoSolutionIsNotAnEmptyOne(t *testing.T) {
	r := solved(t)
	r.Moves = puzzle.Path{}
	if got := write(t, text.JSON, r); !strings.Contains(got, `"moves":"","length":0,`) {
		t.Errorf("a solved board: %s", got)
	}
	r.Moves = nil
	if got := write(t, text.JSON, r); strings.Contains(got, "moves") || strings.Contains(got, "length") {
		t.Errorf("a board without a solution: %s", got)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	r := solved(t)
	r.ID = " =1+1\x1b[2J\u009b\u202e\nboard"
	bad := Invalid("@2", puzzle.Question{}, errors.New("-\x1b"))
	for _, format := range text.Formats() {
		if got := write(t, format, r, bad); strings.ContainsAny(got, "\x1b\u009b\u202e") || strings.Contains(got, "\nboard") {
			t.Errorf("%s: %q", format, got)
		}
	}
	if got := write(t, text.CSV, r, bad); !strings.Contains(got, "\n' =1+1") || !strings.Contains(got, "\n'@2,,,,invalid,'-") {
		t.Errorf("formulas: %s", got)
	}
}

func TestOutputReadsBack(t *testing.T) {
	first, limited, unsolvable, notated := solved(t), solved(t), solved(t), solved(t)
	limited.ID, limited.Status, limited.Message, limited.Optimal = "2", search.StatusLimit, "the limit of 10 nodes was reached", false
	unsolvable.ID, unsolvable.Goal = "3", testutil.Goal(t, "last", 3, 3)
	unsolvable.Result = search.Result{Status: search.StatusUnsolvable, Message: puzzle.WhyUnsolvable(unsolvable.Board, unsolvable.Goal)}
	notated.ID, notated.Notation, notated.Solutions, notated.BestMoves = "4", puzzle.NotationNumbers, []puzzle.Path{first.Moves}, first.Moves[:1]
	records := []Record{first, limited, unsolvable, notated}
	for _, format := range text.Formats() {
		read := 0
		for got, err := range data.Read(strings.NewReader(write(t, format, records...)), data.Options{}) {
			if err != nil || got.Err != nil || read == len(records) {
				t.Fatalf("%s: record %d is %+v, with error %v", format, read+1, got, err)
			}
			want := records[read]
			if got.ID != want.ID || !got.Board.Equal(want.Board) || !got.Goal.Equal(want.Goal) || !want.Optimal && got.Length >= 0 {
				t.Errorf("%s: record %d is %+v", format, read+1, got)
			}
			read++
		}
		if read != len(records) {
			t.Errorf("%s: read %d records of %d", format, read, len(records))
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	for _, format := range text.Formats() {
		b.Run(string(format), func(b *testing.B) {
			w, r := NewWriter(io.Discard, format), solved(b)
			for b.Loop() {
				if err := w.Write(r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
