package heuristic

import (
	"encoding/binary"
	"slices"
	"sync"
)

// greatest is the maximum of several estimators. For each of them its memo holds
// the value, in valueBytes, and then that estimator's own memo.
type greatest struct {
	terms    []Estimator
	memoSize int
	scratch  sync.Pool
	// lastAlone takes the value of the last term, and only keeps the others.
	lastAlone bool
}

const valueBytes = 2

// termBatch is a call of Children as one term sees it.
type termBatch struct {
	parents []Parent
	values  []int
	memos   []byte
}

// Greatest returns the maximum of at least one estimator.
func Greatest(terms ...Estimator) Estimator {
	if len(terms) == 1 {
		return terms[0]
	}
	g := &greatest{terms: terms, scratch: sync.Pool{New: func() any { return new(termBatch) }}}
	for _, term := range terms {
		g.memoSize += valueBytes + term.MemoSize()
	}
	return g
}

// Carrying returns an estimator with the values of e. Its memo also keeps the value of another, which [Carried] reads.
func Carrying(other, e Estimator) Estimator {
	g := Greatest(other, e).(*greatest)
	g.lastAlone = true
	return g
}

// Carried returns the first term's value.
func Carried(memo []byte) int { return termValue(memo) }

func (g *greatest) MemoSize() int { return g.memoSize }

func (g *greatest) Estimate(tiles []uint8, memo []byte) (int, error) {
	var value [1]int
	err := g.estimateAll([][]uint8{tiles}, value[:], memo)
	return value[0], err
}

func (g *greatest) estimateAll(boards [][]uint8, values []int, memos []byte) error {
	return g.combine(values[:len(boards)], memos, func(term Estimator, _ int, b *termBatch) error {
		return EstimateAll(term, boards, b.values, b.memos)
	})
}

func (g *greatest) Children(parents []Parent, values []int, memos []byte) error {
	count := 0
	for i := range parents {
		count += len(parents[i].Targets)
	}
	return g.combine(values[:count], memos, func(term Estimator, offset int, b *termBatch) error {
		size := term.MemoSize()
		b.parents = append(b.parents[:0], parents...)
		for i := range b.parents {
			p := &b.parents[i]
			p.Value, p.Memo = termValue(p.Memo[offset:]), p.Memo[offset+valueBytes:][:size]
		}
		return term.Children(b.parents, b.values, b.memos)
	})
}

func termValue(memo []byte) int { return int(binary.LittleEndian.Uint16(memo)) }

// combine fills values and memos from each term's own, which ask puts in a batch.
// The offset is the term's place in a memo.
func (g *greatest) combine(values []int, memos []byte, ask func(term Estimator, offset int, b *termBatch) error) error {
	b := g.scratch.Get().(*termBatch)
	defer g.scratch.Put(b)
	clear(values)
	offset, count := 0, len(values)
	for _, term := range g.terms {
		size := term.MemoSize()
		b.values, b.memos = slices.Grow(b.values[:0], count)[:count], slices.Grow(b.memos[:0], count*size)[:count*size]
		if err := ask(term, offset, b); err != nil {
			return err
		}
		if g.lastAlone {
			clear(values)
		}
		for i, value := range b.values {
			memo := memos[i*g.memoSize+offset:]
			binary.LittleEndian.PutUint16(memo, uint16(value))
			copy(memo[valueBytes:], b.memos[i*size:][:size])
			values[i] = max(values[i], value)
		}
		offset += valueBytes + size
	}
	return nil
}

func (g *greatest) exact() Exact {
	exacts := make([]Exact, len(g.terms))
	for i, term := range g.terms {
		exacts[i] = ExactOf(term)
	}
	if !slices.ContainsFunc(exacts, func(e Exact) bool { return e != nil }) {
		return nil
	}
	return func(_ int, memo []byte) (most float64) {
		for i, term := range g.terms {
			if value := termValue(memo); exacts[i] == nil {
				most = max(most, float64(value))
			} else {
				most = max(most, exacts[i](value, memo[valueBytes:]))
			}
			memo = memo[valueBytes+term.MemoSize():]
		}
		return most
	}
}
