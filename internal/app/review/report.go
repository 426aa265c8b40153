package review

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"taquin/internal/app/report"
	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

// Report is all that is known of one solution.
type Report struct {
	Board, Goal puzzle.Board
	Reading
	// Detected reports whether the notation was found from the moves.
	Detected bool
	// Verdict is nil if a move is illegal or the board is unsolvable.
	Verdict *Verdict
}

// Status sums the report up, with a message unless there is nothing to add.
// Moves that are no solution are invalid.
func (r Report) Status() (search.Status, string) {
	switch {
	case r.Illegal != nil:
		return report.StatusInvalid, r.Illegal.Error()
	case !puzzle.Solvable(r.Board, r.Goal):
		return search.StatusUnsolvable, puzzle.WhyUnsolvable(r.Board, r.Goal)
	case !r.End.Equal(r.Goal):
		return report.StatusInvalid, "the moves are legal, but do not reach the goal"
	case r.Verdict.Unjudged > 0 && !r.Verdict.TooLarge:
		return search.StatusLimit, r.Verdict.Reason
	}
	return search.StatusSolved, r.Verdict.Reason
}

// Write writes the report. CSV has one row, as JSON has one object.
func (r Report) Write(w io.Writer, format text.Format) error {
	switch format {
	case text.JSON:
		return json.NewEncoder(w).Encode(r.object())
	case text.CSV:
		return csv.NewWriter(w).WriteAll(r.rows())
	}
	out := bufio.NewWriter(w)
	r.writeText(out)
	return out.Flush()
}

type object struct {
	Size          string          `json:"size"`
	Board         []int           `json:"board"`
	Goal          []int           `json:"goal"`
	Status        search.Status   `json:"status"`
	Message       string          `json:"message,omitempty"`
	Notation      puzzle.Notation `json:"notation"`
	Moves         string          `json:"moves"`
	Length        int             `json:"length"`
	IllegalMove   *int            `json:"illegal_move,omitempty"`
	End           []int           `json:"end"`
	ReachesGoal   bool            `json:"reaches_goal"`
	Optimal       bool            `json:"optimal"`
	OptimalLength *int            `json:"optimal_length,omitempty"`
	LowerBound    *int            `json:"lower_bound,omitempty"`
	Remaining     *int            `json:"remaining,omitempty"`
	Wasted        *int            `json:"wasted,omitempty"`
	Unjudged      int             `json:"unjudged"`
	Mistakes      []mistakeObject `json:"mistakes"`
}

type mistakeObject struct {
	Number   int    `json:"number"`
	Move     string `json:"move"`
	Tile     int    `json:"tile"`
	Wasted   int    `json:"wasted"`
	Distance int    `json:"distance"`
	Better   string `json:"better,omitempty"`
}

func (r Report) object() object {
	o := object{
		Size: r.Board.Size().String(), Board: r.Board.Tiles(), Goal: r.Goal.Tiles(),
		Notation: r.Notation, Moves: r.Moves.String(), Length: len(r.Moves), End: r.End.Tiles(),
		ReachesGoal: r.Illegal == nil && r.End.Equal(r.Goal), Unjudged: len(r.Moves), Mistakes: []mistakeObject{},
	}
	o.Status, o.Message = r.Status()
	if r.Illegal != nil {
		o.IllegalMove = new(len(r.Moves) + 1)
	}
	v := r.Verdict
	if v == nil {
		return o
	}
	o.LowerBound, o.Unjudged = &v.LowerBound, v.Unjudged
	o.Optimal = o.ReachesGoal && len(r.Moves) == v.LowerBound
	if v.Optimum >= 0 {
		o.OptimalLength = &v.Optimum
	}
	if v.Left >= 0 {
		o.Remaining = &v.Left
	}
	if v.Optimum >= 0 && v.Left >= 0 {
		o.Wasted = new(len(r.Moves) + v.Left - v.Optimum)
	}
	for _, m := range v.Mistakes {
		entry := mistakeObject{Number: m.Index + 1, Move: r.Moves[m.Index].String(), Tile: m.Tile, Wasted: MoveCost, Distance: m.Distance}
		if m.Distance > 0 {
			entry.Better = m.Better.String()
		}
		o.Mistakes = append(o.Mistakes, entry)
	}
	return o
}

func (r Report) rows() [][]string {
	o := r.object()
	number := func(n *int) string {
		if n == nil {
			return ""
		}
		return strconv.Itoa(*n)
	}
	mistakes := make([]string, len(o.Mistakes))
	for i, m := range o.Mistakes {
		mistakes[i] = number(&m.Number)
	}
	return [][]string{{
		"size", "board", "goal", "status", "message", "notation", "moves", "length", "illegal_move", "end",
		"reaches_goal", "optimal", "optimal_length", "lower_bound", "remaining", "wasted", "unjudged", "mistakes",
	}, {
		o.Size, r.Board.String(), r.Goal.String(), string(o.Status), o.Message, string(o.Notation), o.Moves, number(&o.Length),
		number(o.IllegalMove), r.End.String(), strconv.FormatBool(o.ReachesGoal), strconv.FormatBool(o.Optimal),
		number(o.OptimalLength), number(o.LowerBound), number(o.Remaining), number(o.Wasted), number(&o.Unjudged), strings.Join(mistakes, " "),
	}}
}
