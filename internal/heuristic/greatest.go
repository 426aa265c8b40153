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

func (g *greatest) MemoSize() int { return g.memoSize }

func (g *greatest) Estimate(tiles []uint8, memo []byte) (most int, err error) {
	for _, term := range g.terms {
		value, err := term.Estimate(tiles, memo[valueBytes:][:term.MemoSize()])
		if err != nil {
			return 0, err
		}
		binary.LittleEndian.PutUint16(memo, uint16(value))
		most, memo = max(most, value), memo[valueBytes+term.MemoSize():]
	}
	return most, nil
}

func (g *greatest) Children(parents []Parent, values []int, memos []byte) error {
	b := g.scratch.Get().(*termBatch)
	defer g.scratch.Put(b)
	count := 0
	for i := range parents {
		count += len(parents[i].Targets)
	}
	clear(values[:count])
	offset := 0
	for _, term := range g.terms {
		size := term.MemoSize()
		b.parents = append(b.parents[:0], parents...)
		for i := range b.parents {
			p := &b.parents[i]
			p.Value, p.Memo = int(binary.LittleEndian.Uint16(p.Memo[offset:])), p.Memo[offset+valueBytes:][:size]
		}
		b.values, b.memos = slices.Grow(b.values[:0], count)[:count], slices.Grow(b.memos[:0], count*size)[:count*size]
		if err := term.Children(b.parents, b.values, b.memos); err != nil {
			return err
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
