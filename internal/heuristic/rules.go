package heuristic

import (
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/table/tableset"
	"taquin/pdb"
)

// Bound is a consistent heuristic under other rules. Its values are not held to [MaxValue].
type Bound interface {
	MemoSize() int
	// Value fills the memo of a solvable board. If near is not nil, it is the memo of a board one step away.
	Value(tiles []uint8, near, memo []byte) int
}

// CheckRules refuses, by name, a term that does not take some rules.
func (s Spec) CheckRules(kind rules.Kind) error {
	for _, term := range s {
		switch {
		case kind == 0:
		case !term.UsesTables() && term.moves == nil:
			return kind.Refusal("the heuristic " + term.Name)
		case term.Tables.Options() != nil:
			return kind.Refusal("the option " + term.Tables.Options()[0])
		case term.UsesTables() && term.Tables.Kind != pdb.ZeroAware:
			return kind.Refusal("the kind of table " + term.Tables.Kind.String())
		}
	}
	return nil
}

func (s Spec) forOtherRules(game *rules.Game, load func(tableset.Choice) (*tableset.Loaded, error)) (Estimator, error) {
	e := &greatestBound{grid: grid.New(game.Goal.Size()), terms: make([]Bound, len(s))}
	for i, term := range s {
		if term.UsesTables() {
			loaded, err := load(term.Tables)
			if err != nil {
				return nil, err
			}
			e.terms[i] = loaded.Colours
		} else {
			e.terms[i] = newTileSum(game, term.moves)
		}
		e.memoSize += e.terms[i].MemoSize()
	}
	return Infallible(e), nil
}

// greatestBound is the greatest of some bounds. Its children may be a whole slide away.
type greatestBound struct {
	grid     *grid.Grid
	terms    []Bound
	memoSize int
}

func (e *greatestBound) MemoSize() int { return e.memoSize }

func (e *greatestBound) Evaluate(tiles []uint8, memo []byte) int { return e.value(tiles, nil, memo) }

func (e *greatestBound) Children(parent *Parent, targets []uint8, values []int, memos []byte) {
	for i, target := range targets {
		e.grid.Slide(parent.Tiles, parent.Blank, int(target))
		values[i] = e.value(parent.Tiles, parent.Memo, memos[i*e.memoSize:])
		e.grid.Slide(parent.Tiles, int(target), parent.Blank)
	}
}

func (e *greatestBound) value(tiles []uint8, near, memo []byte) (most int) {
	for _, term := range e.terms {
		most = max(most, term.Value(tiles, near, memo))
		memo = memo[term.MemoSize():]
		if near != nil {
			near = near[term.MemoSize():]
		}
	}
	return most
}

// tileSum is the sum of the tiles' costs, of which one step pays for at most atOnce.
type tileSum struct {
	costs  *tileCosts
	atOnce int
}

func newTileSum(game *rules.Game, moves tileMoves) *tileSum {
	p, size := &tileSum{moves.costs(game), 1}, game.Goal.Size()
	if game.Has(rules.Slides) {
		p.atOnce = max(size.Width, size.Height) - 1
	}
	return p
}

func (*tileSum) MemoSize() int { return 0 }

func (p *tileSum) Value(tiles []uint8, _, _ []byte) int {
	return (p.costs.sum(tiles) + p.atOnce - 1) / p.atOnce
}
