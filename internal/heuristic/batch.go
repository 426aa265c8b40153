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

// term has a title that says what the heuristic is, and what is promised of it.
func (b *Batch) term() Term {
	title := "external " + b.Name
	if b.Source != "" {
		title += " (" + b.Source + ")"
	}
	if b.Consistent {
		title += ", promised consistent"
	} else if b.Admissible {
		title += ", promised admissible"
	}
	entry := Entry{Name: b.Name, Title: title, Admissible: b.Admissible || b.Consistent}
	return Term{Entry: entry, Supplied: true, batch: b, declaredBytes: b.TableBytes}
}

// batchName is compiled when needed, as Unicode classes would slow the start of every run.
var batchName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\pL[\pL\d_.-]*$`) })

// CheckBatches reports a heuristic that a spec could not name, or that cannot be asked.
func CheckBatches(batches []Batch) error {
	for i, b := range batches {
		switch {
		case !batchName().MatchString(b.Name):
			return fmt.Errorf("the name %q must begin with a letter, and hold only letters, digits, - _ and dots", b.Name)
		case slices.Contains(Names(), strings.ToLower(b.Name)):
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
