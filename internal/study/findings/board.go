package findings

import (
	"cmp"
	"fmt"

	"taquin/internal/text"
	"taquin/puzzle"
)

// Board is one start of the searches.
type Board struct {
	ID string
	puzzle.Board
	// Proven is the optimal length that a search has proven. Every verdict rests on it.
	Proven Cost
	// Claimed is the length that the input gives.
	Claimed Cost
}

// Length returns the optimal length for a mean: the proven one, or else the input's.
func (b Board) Length() Cost { return b.Proven.Or(b.Claimed) }

// judgeClaims drops each of the input's lengths that the study has shown to be wrong.
func (s *Study) judgeClaims() {
	wrong, unproven, first := 0, 0, ""
	for i := range s.Boards {
		board := &s.Boards[i]
		switch {
		case !board.Claimed.Known():
		case s.refutes(i, board.Claimed):
			first = cmp.Or(first, fmt.Sprintf("%v for board %s", board.Claimed, board.ID))
			board.Claimed = Cost{}
			wrong++
		case !board.Proven.Known():
			unproven++
		}
	}
	if wrong > 0 {
		s.Note("The searches prove the input's length wrong for %s, so it is not used. The first is %s.", text.Plural(wrong, "board"), first)
	}
	if unproven > 0 {
		s.Note("The optimal length of %s is the input's, and unproven. It enters the means, but no value or answer is judged by it.", text.Plural(unproven, "board"))
	}
}

func (s *Study) refutes(i int, length Cost) bool {
	board := s.Boards[i]
	if board.Proven.Known() {
		return board.Proven != length
	}
	for _, row := range s.Rows {
		run := row.Runs[i]
		if run.LowerBound.Exceeds(length) || length.Exceeds(run.Length) {
			return true
		}
	}
	// Each move changes the chessboard colour of the blank's cell.
	return (length.units+board.Size().Distance(board.Blank(), s.Game.Goal.Blank()))%2 != 0
}
