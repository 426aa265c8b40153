package heuristic

// A supplied heuristic may give fractions. Each board then has two values. The whole
// one is the fraction rounded up: as costs are whole, it is admissible or consistent
// if the fraction is, and it cuts off the same nodes under any whole bound. The exact
// one, which is the memo, is for the searches that only rank their nodes.

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"taquin/puzzle"
)

// Batch is a heuristic from outside the product that is asked for many boards at once.
// search.BatchHeuristic explains the fields.
type Batch struct {
	Name, Source           string
	Estimate               func(ctx context.Context, goal puzzle.Board, boards [][]uint8, values []float64) error
	Admissible, Consistent bool
	TableBytes             int64
}

// String says what the heuristic is, and what is promised of it.
func (b *Batch) String() string {
	words := "external " + b.Name
	if b.Source != "" {
		words += " (" + b.Source + ")"
	}
	if b.Consistent {
		return words + ", promised consistent"
	} else if b.Admissible {
		return words + ", promised admissible"
	}
	return words
}

// batchName is compiled when needed, as Unicode classes would slow the start of every run.
var batchName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\pL[\pL\d_.-]*$`) })

// CheckBatches reports a heuristic that a spec could not name, or that cannot be asked.
func CheckBatches(batches []Batch) error {
	for i, b := range batches {
		_, builtIn := Find(strings.ToLower(b.Name))
		switch {
		case !batchName().MatchString(b.Name):
			return fmt.Errorf("the name %q must begin with a letter, and hold only letters, digits, - _ and dots", b.Name)
		case builtIn:
			return fmt.Errorf("%q is the name of a built-in heuristic", b.Name)
		case FindBatch(batches, b.Name) != i:
			return fmt.Errorf("two heuristics are called %q", b.Name)
		case b.Estimate == nil:
			return fmt.Errorf("the heuristic %q has no Estimate", b.Name)
		}
	}
	return nil
}

// FindBatch returns the index of a name in any letter case, or -1.
func FindBatch(batches []Batch, name string) int {
	return slices.IndexFunc(batches, func(b Batch) bool { return strings.EqualFold(b.Name, name) })
}

// noise is how far a value may lie above a whole number and still count as that
// number. It covers the error of 32-bit floats.
const noise = 1e-4

// batched is the estimator of a [Batch] for one goal.
type batched struct {
	*Batch
	ctx  context.Context
	goal puzzle.Board
}

// open lets the heuristic get ready, so that no search's clock counts that.
func (b *Batch) open(ctx context.Context, goal puzzle.Board) (Estimator, error) {
	return &batched{b, ctx, goal}, b.Estimate(ctx, goal, nil, nil)
}

func (*batched) MemoSize() int { return 8 }

func (b *batched) Estimate(tiles []uint8, memo []byte) (int, error) {
	var value [1]int
	err := b.estimateAll([][]uint8{tiles}, value[:], memo)
	return value[0], err
}

func (b *batched) Children(parents []Parent, values []int, memos []byte) error {
	var boards [][]uint8
	for _, p := range parents {
		for _, target := range p.Targets {
			child := slices.Clone(p.Tiles)
			child[p.Blank], child[target] = child[target], 0
			boards = append(boards, child)
		}
	}
	return b.estimateAll(boards, values, memos)
}

func (b *batched) estimateAll(boards [][]uint8, values []int, memos []byte) error {
	if len(boards) == 0 {
		return nil
	}
	exact := make([]float64, len(boards))
	if err := b.Batch.Estimate(b.ctx, b.goal, boards, exact); err != nil {
		return err
	}
	for i, value := range exact {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("the heuristic %q gives %v for the board %v", b.Name, value, boards[i])
		}
		value = max(value, 0)
		values[i] = int(min(math.Ceil(value-noise), MaxValue))
		binary.LittleEndian.PutUint64(memos[8*i:], math.Float64bits(value))
	}
	return nil
}

func (*batched) exact() Exact {
	return func(_ int, memo []byte) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(memo)) }
}

// Exact gives a board's value before it was rounded, from the whole value and the memo.
type Exact func(value int, memo []byte) float64

// ExactOf returns an estimator's [Exact], or nil if all its values are whole.
func ExactOf(e Estimator) Exact {
	if fractional, is := e.(interface{ exact() Exact }); is {
		return fractional.exact()
	}
	return nil
}

// EstimateAll evaluates boards afresh, with one call of each [Batch] that the estimator
// asks. It fills values and memos as Estimator.Children does.
func EstimateAll(e Estimator, boards [][]uint8, values []int, memos []byte) (err error) {
	type bulk interface {
		estimateAll(boards [][]uint8, values []int, memos []byte) error
	}
	if b, is := e.(bulk); is {
		return b.estimateAll(boards, values, memos)
	}
	size := e.MemoSize()
	for i, tiles := range boards {
		values[i], err = e.Estimate(tiles, memos[i*size:][:size])
		if err != nil {
			return err
		}
	}
	return nil
}
