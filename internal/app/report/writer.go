package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"taquin/internal/app/stages"
	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

// Writer writes records in one format. It buffers them until Flush.
type Writer struct {
	*Rows
	started   bool // the text has a record
	explained bool // the text has said what moves mean

	goal     puzzle.Board
	goalLine string
}

// NewWriter returns a writer of records. CSV has the usual columns, and then any further ones.
func NewWriter(w io.Writer, format text.Format, further ...string) *Writer {
	columns := Header(append(OutcomeHeader(), "known_length", "notated_moves", "solutions", "best_moves", "cost")...)
	return &Writer{Rows: NewRows(w, format, append(columns, further...)...)}
}

// Write writes one record. Text leaves out an invalid board, whose message belongs on the standard error.
func (w *Writer) Write(r Record) error {
	if w.format != text.Plain {
		return w.Rows.Write(r.object())
	}
	if r.Status == StatusInvalid {
		return nil
	}
	out, game := w.out, gameOf(r.Question)
	if w.started {
		out.WriteByte('\n')
	}
	w.started = true
	out.WriteString(heading(r.ID, r.Question, game, w.goalText(game)))
	if r.Status != search.StatusSolved {
		fmt.Fprintf(out, "%s: %s\n", r.Status, text.Printable(r.Message))
	}
	r.writeStages(out, game)
	if r.Status != search.StatusUnsolvable {
		r.writeAnswer(out, game)
		if len(r.Moves) > 0 && !w.explained {
			w.explained = true
			fmt.Fprintf(out, "key: %s\n", Key(r.Notation))
		}
		r.writeEffort(out)
	}
	_, err := out.WriteString(r.Details) // the buffer keeps its first error
	return err
}

// writeAll serves the lines that every board has, on which fmt would take longer than an easy search.
func writeAll(out *bufio.Writer, parts ...string) {
	for _, part := range parts {
		out.WriteString(part)
	}
}

// goalText is [Goal], and remembers the last plain one, since a batch mostly has a single goal.
func (w *Writer) goalText(game *rules.Game) string {
	if game.Kind != 0 {
		return Goal(game)
	}
	if w.goalLine == "" || !w.goal.Equal(game.Goal) {
		w.goal, w.goalLine = game.Goal, Goal(game)
	}
	return w.goalLine
}

// writeStages writes each stage's moves, and the board after it.
func (r *Record) writeStages(out *bufio.Writer, game *rules.Game) {
	for i, s := range r.Stages {
		remark := ", the best for this stage"
		if !s.Optimal {
			remark = ", a quick answer that is not proven best"
		}
		fmt.Fprintf(out, "%s: %s\n%s", stages.Title(i, s.Tiles), Moves(game, r.Notation, s.Start, s.Moves, remark), picture(game, s.End, -1, false))
	}
	if len(r.Stages) > 0 && r.Moves != nil {
		out.WriteString("in all: ")
	}
}

func (r *Record) writeAnswer(out *bufio.Writer, game *rules.Game) {
	notation := cmp.Or(r.Notation, puzzle.NotationBlank)
	switch {
	case r.Moves == nil:
		fmt.Fprintf(out, "bound: every solution has at least %s\n", Amount(game, r.LowerBound))
	case len(r.Moves) == 0:
		out.WriteString("0 moves, optimal: the board is the goal\n")
	case r.Optimal:
		writeAll(out, Extent(game, r.Board, r.Moves), ", optimal: ", game.Notate(notation, r.Board, r.Moves), "\n")
	default:
		remark := fmt.Sprintf(", not proven optimal (lower bound %s)", rules.Rounded(r.LowerBound, r.Scale))
		writeAll(out, Moves(game, notation, r.Board, r.Moves, remark), "\n")
	}
	if len(r.Moves) > 0 {
		for i, path := range r.Solutions {
			fmt.Fprintf(out, "solution %d of %d: %s\n", i+1, len(r.Solutions), game.Notate(notation, r.Board, path))
		}
	}
	if len(r.BestMoves) > 0 {
		moves := make([]string, len(r.BestMoves))
		for i, m := range r.BestMoves {
			moves[i] = game.Notate(notation, r.Board, puzzle.Path{m})
		}
		fmt.Fprintf(out, "best first moves: %s\n", strings.Join(moves, " or "))
	}
	if r.Status == search.StatusSolved && r.Message != "" {
		fmt.Fprintf(out, "note: %s\n", text.Printable(r.Message))
	}
}

func (r *Record) writeEffort(out *bufio.Writer) {
	writeAll(out, "search: generated ", text.Count(r.Generated), ", expanded ", text.Count(r.Expanded),
		", time ", text.Duration(r.Elapsed), ", h0 ", rules.Rounded(r.H0, r.Scale))
	if r.Partition != "" {
		writeAll(out, ", tables ", r.Partition)
	}
	out.WriteByte('\n')
}

// Improvement describes one answer of an anytime search.
func Improvement(id string, game *rules.Game, board puzzle.Board, i search.Improvement) string {
	return fmt.Sprintf("board %s: %s, lower bound %s, after %s nodes and %s: %v", text.Printable(id),
		Extent(game, board, i.Moves), rules.Rounded(i.LowerBound, game.Scale), text.Count(i.Generated), text.Duration(i.Elapsed), i.Moves)
}

// Key says what moves mean in a notation, which defaults to the blank's letters.
func Key(notation puzzle.Notation) string {
	switch notation {
	case puzzle.NotationTiles:
		return "a letter says where a tile slides (Up, Down, Left, Right), and a count how many do"
	case puzzle.NotationNumbers:
		return "each number is the tile that slides into the blank"
	}
	return "each letter says where the blank goes (Up, Down, Left, Right)"
}
