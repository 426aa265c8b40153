package heuristic

import (
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/pdb"
)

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

// bound is a consistent heuristic under other rules. Its values are not held to [MaxValue],
// its children may be a whole slide away, and it reads no parent's value.
type bound struct {
	grid     *grid.Grid
	memoSize int
	// value fills the memo of a solvable board. If near is not nil, it is the memo of a board one step away.
	value func(tiles []uint8, near, memo []byte) int
}

// bound returns the sum of the tiles' costs under other rules.
func (moves tileMoves) bound(game *rules.Game) *bound {
	costs, size, atOnce := moves.costs(game), game.Goal.Size(), 1
	if game.Has(rules.Slides) {
		atOnce = max(size.Width, size.Height) - 1 // the most tiles that one step moves
	}
	return &bound{grid.New(size), 0, func(tiles []uint8, _, _ []byte) int { return (costs.sum(tiles) + atOnce - 1) / atOnce }}
}

func (e *bound) MemoSize() int { return e.memoSize }

func (e *bound) Evaluate(tiles []uint8, memo []byte) int { return e.value(tiles, nil, memo) }

func (e *bound) Children(parent *Parent, targets []uint8, values []int, memos []byte) {
	for i, target := range targets {
		e.grid.Slide(parent.Tiles, parent.Blank, int(target))
		values[i] = e.value(parent.Tiles, parent.Memo, memos[i*e.memoSize:])
		e.grid.Slide(parent.Tiles, int(target), parent.Blank)
	}
}
