package classic

import (
	"encoding/binary"
	"slices"

	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
	"taquin/internal/heuristic"
)

// BAE is the entry of bidirectional A* with errors.
var BAE = engine.Algorithm{
	Name: "bae", Title: "BAE*, bidirectional A* with errors", Optimal: true, Takes: twoWay | engine.Informed,
	Backward: true, NeedsConsistency: true, Run: run((*search).bidirectionalWithErrors),
}

// bidirectionalWithErrors is BAE* (Sadhukhan, 2013; Alcázar, Riddle and Barley, 2020). A
// node's priority b is its f plus the error that the other side's heuristic makes on
// it, which is g less that value. The sides take turns, each with its least b and the
// deepest among equals.
//
// If both heuristics are consistent, a path through a node of each OPEN costs at least
// the mean of their b. So the mean of the two least is the bound.
func (s *search) bidirectionalWithErrors() error {
	side := graphRules{enqueue: func(store *nodestore.Store, children []openChild) {
		for _, c := range slices.Backward(children) {
			// Only a heuristic that overestimates makes the error negative.
			store.PushFront(c.id, c.g+c.h+max(c.g-valueBehind(store.Memo(c.id)), 0), c.g)
		}
	}}
	turn := backward
	return s.searchBothWays(twoWayRules{
		sides: [2]graphRules{side, side},
		estimators: func(towards [2]heuristic.Estimator) [2]heuristic.Estimator {
			return [2]heuristic.Estimator{newBothEnds(towards[forward], towards[backward]), newBothEnds(towards[backward], towards[forward])}
		},
		next: func(b [2]int) (int, int) {
			turn = 1 - turn
			return turn, (b[forward] + b[backward] + 1) / 2
		},
	})
}

// bothEnds gives the value ahead of a node, and keeps the value behind it at the head
// of the memo. The memos of the two follow. It serves one node at a time.
type bothEnds struct {
	ahead, behind heuristic.Estimator
	// The memo ahead lies from behindBytes to split.
	split, size int

	parent                  [1]heuristic.Parent
	values                  [engine.MaxSteps]int
	memosAhead, memosBehind []byte
}

const behindBytes = 4

func valueBehind(memo []byte) int { return int(binary.LittleEndian.Uint32(memo)) }

func newBothEnds(ahead, behind heuristic.Estimator) *bothEnds {
	split := behindBytes + ahead.MemoSize()
	return &bothEnds{
		ahead: ahead, behind: behind, split: split, size: split + behind.MemoSize(),
		memosAhead: make([]byte, engine.MaxSteps*ahead.MemoSize()), memosBehind: make([]byte, engine.MaxSteps*behind.MemoSize()),
	}
}

func (e *bothEnds) MemoSize() int { return e.size }

func (e *bothEnds) Estimate(tiles []uint8, memo []byte) (int, error) {
	value, err := e.behind.Estimate(tiles, memo[e.split:])
	if err != nil {
		return 0, err
	}
	binary.LittleEndian.PutUint32(memo, uint32(value))
	return e.ahead.Estimate(tiles, memo[behindBytes:e.split])
}

func (e *bothEnds) Children(parents []heuristic.Parent, values []int, memos []byte) error {
	e.parent[0] = parents[0]
	p, memo := &e.parent[0], parents[0].Memo
	p.Memo = memo[behindBytes:e.split]
	if err := e.ahead.Children(e.parent[:], values, e.memosAhead); err != nil {
		return err
	}
	p.Value, p.Memo = valueBehind(memo), memo[e.split:]
	if err := e.behind.Children(e.parent[:], e.values[:], e.memosBehind); err != nil {
		return err
	}
	for i := range p.Targets {
		memo := memos[i*e.size:][:e.size]
		binary.LittleEndian.PutUint32(memo, uint32(e.values[i]))
		copy(memo[behindBytes:e.split], e.memosAhead[i*(e.split-behindBytes):])
		copy(memo[e.split:], e.memosBehind[i*(e.size-e.split):])
	}
	return nil
}
