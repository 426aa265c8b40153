package findings

import (
	"cmp"

	"taquin/internal/stats"
	"taquin/puzzle"
)

// Violations counts the checks that a heuristic failed.
type Violations struct {
	Checked int `json:"checked"`
	Found   int `json:"found"`
	// Share is that of the study's own boards at which a check fails.
	Share   stats.Estimate `json:"share_of_boards"`
	Example *Example       `json:"example,omitempty"`

	// checkedOwn and failedOwn count the checks at the study's own boards, as against those along a solution.
	checkedOwn, failedOwn int
}

// Example is a board whose H is above its optimal Length, or differs from NextH,
// the value after the blank's Move, by more than that move costs.
type Example struct {
	Board  string `json:"board"`
	H      Cost   `json:"h"`
	Length Cost   `json:"length,omitzero"`
	Move   string `json:"move,omitempty"`
	NextH  Cost   `json:"next_h,omitzero"`
}

// CheckBound checks a board's value against its proven length, if both are known.
func (v *Violations) CheckBound(board puzzle.Board, h, proven Cost) {
	if h.Known() && proven.Known() && v.count(h.Exceeds(proven)) {
		v.Example = &Example{Board: board.String(), H: h, Length: proven}
	}
}

// CheckMove checks the values before and after a move of some cost.
func (v *Violations) CheckMove(board puzzle.Board, move puzzle.Path, h, next, cost Cost) {
	if v.count(h.Minus(next).Exceeds(cost) || next.Minus(h).Exceeds(cost)) {
		v.Example = &Example{Board: board.String(), H: h, Move: move.String(), NextH: next}
	}
}

func (v *Violations) count(failed bool) (first bool) {
	v.Checked++
	if failed {
		v.Found++
	}
	return failed && v.Found == 1
}

// EndBoard says that all checks so far were made at one of the study's own boards.
func (v *Violations) EndBoard() { v.checkedOwn, v.failedOwn = v.Checked, v.Found }

// Merge sums up the checks of each board.
func (s *Study) Merge(byBoard []Violations) *Violations {
	all := new(Violations)
	for _, v := range byBoard {
		all.Checked += v.Checked
		all.Found += v.Found
		all.Example = cmp.Or(all.Example, v.Example)
	}
	failed := s.sample(func(i int) float64 { return where(byBoard[i].checkedOwn > 0, float64(byBoard[i].failedOwn)) })
	all.Share = failed.Share(failed.count(1), len(failed.values))
	return all
}
