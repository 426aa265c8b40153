package heuristic

import "taquin/puzzle"

// MaxValue is the greatest value of any evaluator. Searches store values in 16
// bits and index their queues by them.
const MaxValue = 10000

// Function evaluates each board afresh with estimate, whose values it holds
// within 0 to [MaxValue].
func Function(estimate func(tiles []uint8) int) Evaluator { return function(estimate) }

type function func(tiles []uint8) int

func (function) MemoSize() int { return 0 }

func (f function) Evaluate(tiles []uint8, _ []byte) int { return min(max(f(tiles), 0), MaxValue) }

func (f function) Children(parent *Parent, targets []uint8, values []int, _ []byte) {
	tiles, blank := parent.Tiles, parent.Blank
	for i, target := range targets {
		tiles[blank], tiles[target] = tiles[target], 0
		values[i] = f.Evaluate(tiles, nil)
		tiles[blank], tiles[target] = 0, tiles[blank]
	}
}

// Custom is a Go function from outside the product. search.CustomHeuristic explains the fields.
type Custom struct {
	Name       string
	Estimate   func(tiles []uint8) int
	Admissible bool
	Pathmax    bool
	TableBytes int64
}

// Term returns the term that evaluates each board afresh.
func (c Custom) Term() Term {
	evaluator := func(puzzle.Board) (Evaluator, error) { return Function(c.Estimate), nil }
	entry := Entry{Name: c.Name, Title: "custom " + c.Name, Admissible: c.Admissible, New: evaluator}
	return Term{Entry: entry, Pathmax: c.Pathmax, Supplied: true, declaredBytes: c.TableBytes}
}
