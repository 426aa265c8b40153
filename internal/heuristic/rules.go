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

// tileMoves gives, for the heuristics that take other rules and need no tables,
// the moves that a tile is taken to need to go so many steps, round any walls.
var tileMoves = map[string]func(steps int) int{
	None:          func(int) int { return 0 },
	"misplaced":   func(steps int) int { return min(steps, 1) },
	ManhattanName: func(steps int) int { return steps },
}

// CheckRules refuses, by name, a term that does not take some rules.
func (s Spec) CheckRules(kind rules.Kind) error {
	for _, term := range s {
		switch {
		case kind == 0:
		case !term.UsesTables() && (term.Supplied != nil || tileMoves[term.Name] == nil):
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
			e.terms[i] = newTileSum(game, tileMoves[term.Name])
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

// tileSum sums what each tile costs to bring to the nearest cell where a goal may have it.
type tileSum struct {
	costs [grid.MaxCells][grid.MaxCells]int // by tile and cell
	// atOnce is the most tiles that one step moves.
	atOnce int
}

func newTileSum(game *rules.Game, moves func(steps int) int) *tileSum {
	size := game.Goal.Size()
	p := &tileSum{atOnce: 1}
	if game.Has(rules.Slides) {
		p.atOnce = max(size.Width, size.Height) - 1
	}
	maze := game.Maze(game.Goal)
	for tile := 1; tile < size.Cells(); tile++ {
		label := game.Label(tile)
		spare := game.HasSpare(label)
		var homes []int
		for cell := range size.Cells() {
			if wanted := game.Wants(cell); wanted == label || wanted == rules.Any && spare {
				homes = append(homes, cell)
			}
		}
		for cell, steps := range maze.Distances(homes...) {
			p.costs[tile][cell] = moves(max(steps, 0)) * game.Cost(tile)
		}
	}
	return p
}

func (*tileSum) MemoSize() int { return 0 }

func (p *tileSum) Value(tiles []uint8, _, _ []byte) (sum int) {
	for cell, tile := range tiles {
		sum += p.costs[tile][cell]
	}
	return (sum + p.atOnce - 1) / p.atOnce
}
