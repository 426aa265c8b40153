package heuristic

import (
	"encoding/binary"
	"slices"
	"sync"
)

// greatest is the maximum of several estimators. For each of them its memo holds
// the value, in valueBytes, and then that estimator's own memo. Only a [bound] has
// values that do not fit there, and it never reads them.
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

func (g *greatest) Estimate(tiles []uint8, memo []byte) (most int, err error) {
	for _, term := range g.terms {
		size := term.MemoSize()
		value, err := term.Estimate(tiles, memo[valueBytes:][:size])
		if err != nil {
			return 0, err
		}
		binary.LittleEndian.PutUint16(memo, uint16(value))
		most, memo = max(most, value), memo[valueBytes+size:]
	}
	return most, nil
}

func (g *greatest) Children(parents []Parent, values []int, memos []byte) error {
	b := g.scratch.Get().(*termBatch)
	defer g.scratch.Put(b)
	offset, count := 0, 0 // the offset is a term's place in a memo
	for i := range parents {
		count += len(parents[i].Targets)
	}
	clear(values[:count])
	b.parents, b.values = append(b.parents[:0], parents...), slices.Grow(b.values[:0], count)[:count]
	for _, term := range g.terms {
		size := term.MemoSize()
		for i := range parents {
			memo := parents[i].Memo[offset:]
			b.parents[i].Value, b.parents[i].Memo = termValue(memo), memo[valueBytes:][:size]
		}
		b.memos = slices.Grow(b.memos[:0], count*size)[:count*size]
		if err := term.Children(b.parents, b.values, b.memos); err != nil {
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

func termValue(memo []byte) int { return int(binary.LittleEndian.Uint16(memo)) }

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
			value := termValue(memo)
			if exacts[i] == nil {
				most = max(most, float64(value))
			} else {
				most = max(most, exacts[i](value, memo[valueBytes:]))
			}
			memo = memo[valueBytes+term.MemoSize():]
		}
		return most
	}
}
