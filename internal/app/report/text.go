package report

import (
	"cmp"
	"fmt"
	"strings"

	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

func (w *Writer) writeText(r Record) error {
	var out strings.Builder
	if w.started {
		out.WriteByte('\n')
	}
	w.started = true
	out.WriteString(Heading(r.ID, r.game(), r.Board))
	if r.Status != search.StatusSolved {
		fmt.Fprintf(&out, "%s: %s\n", r.Status, text.Printable(r.Message))
	}
	if r.Status != search.StatusUnsolvable {
		r.writeAnswer(&out)
		if len(r.Moves) > 0 && !w.explained {
			w.explained = true
			fmt.Fprintf(&out, "key: %s\n", Key(r.Notation))
		}
		r.writeEffort(&out)
	}
	return w.Append(out.String())
}

func (r Record) writeAnswer(out *strings.Builder) {
	notation, game := cmp.Or(r.Notation, puzzle.NotationBlank), r.game()
	switch {
	case r.Moves == nil:
		fmt.Fprintf(out, "bound: every solution has at least %s\n", Amount(game, r.LowerBound))
	case len(r.Moves) == 0:
		out.WriteString("0 moves, optimal: the board is the goal\n")
	case r.Optimal:
		fmt.Fprintf(out, "%s, optimal: %s\n", Extent(game, r.Board, r.Moves), game.Notate(notation, r.Board, r.Moves))
	default:
		fmt.Fprintf(out, "%s, not proven optimal (lower bound %s): %s\n",
			Extent(game, r.Board, r.Moves), Rounded(r.LowerBound, r.Scale), game.Notate(notation, r.Board, r.Moves))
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

func (r Record) writeEffort(out *strings.Builder) {
	fmt.Fprintf(out, "search: generated %s, expanded %s, time %s, h0 %s",
		text.Count(r.Generated), text.Count(r.Expanded), text.Duration(r.Elapsed), Rounded(r.H0, r.Scale))
	if r.Partition != "" {
		fmt.Fprintf(out, ", tables %s", r.Partition)
	}
	out.WriteByte('\n')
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
