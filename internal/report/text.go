package report

import (
	"cmp"
	"fmt"
	"strings"

	"taquin/puzzle"
	"taquin/search"
)

func (w *Writer) writeText(r Record) error {
	var text strings.Builder
	if w.started {
		text.WriteByte('\n')
	}
	w.started = true
	fmt.Fprintf(&text, "board %s: %v\ngoal: %s\n", Printable(r.ID), r.Board, Goal(r.Goal))
	if r.Status != search.StatusSolved {
		fmt.Fprintf(&text, "%s: %s\n", r.Status, Printable(r.Message))
	}
	if r.Status != search.StatusUnsolvable {
		r.writeAnswer(&text)
		if len(r.Moves) > 0 && !w.explained {
			w.explained = true
			fmt.Fprintf(&text, "key: %s\n", Key(r.Notation))
		}
		r.writeEffort(&text)
	}
	return w.Append(text.String())
}

func (r Record) writeAnswer(text *strings.Builder) {
	notation := cmp.Or(r.Notation, puzzle.NotationBlank)
	switch {
	case r.Moves == nil:
		fmt.Fprintf(text, "bound: every solution has at least %s\n", Plural(r.LowerBound, "move"))
	case len(r.Moves) == 0:
		text.WriteString("0 moves, optimal: the board is the goal\n")
	case r.Optimal:
		fmt.Fprintf(text, "%s, optimal: %s\n", Plural(len(r.Moves), "move"), notation.Format(r.Board, r.Moves))
	default:
		fmt.Fprintf(text, "%s, not proven optimal (lower bound %d): %s\n",
			Plural(len(r.Moves), "move"), r.LowerBound, notation.Format(r.Board, r.Moves))
	}
	if len(r.Moves) > 0 {
		for i, path := range r.Solutions {
			fmt.Fprintf(text, "solution %d of %d: %s\n", i+1, len(r.Solutions), notation.Format(r.Board, path))
		}
	}
	if len(r.BestMoves) > 0 {
		moves := make([]string, len(r.BestMoves))
		for i, m := range r.BestMoves {
			moves[i] = notation.Format(r.Board, puzzle.Path{m})
		}
		fmt.Fprintf(text, "best first moves: %s\n", strings.Join(moves, " or "))
	}
	if r.Status == search.StatusSolved && r.Message != "" {
		fmt.Fprintf(text, "note: %s\n", Printable(r.Message))
	}
}

func (r Record) writeEffort(text *strings.Builder) {
	fmt.Fprintf(text, "search: generated %s, expanded %s, time %s, h0 %d",
		Count(r.Generated), Count(r.Expanded), Duration(r.Elapsed), r.H0)
	if r.Partition != "" {
		fmt.Fprintf(text, ", tables %s", r.Partition)
	}
	text.WriteByte('\n')
}

// Goal writes a goal with its name, if it has one.
func Goal(goal puzzle.Board) string {
	if name := puzzle.GoalName(goal); name != "" {
		return fmt.Sprintf("%s (%v)", name, goal)
	}
	return goal.String()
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
