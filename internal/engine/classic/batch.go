package classic

import (
	"slices"

	"taquin/internal/engine/nodestore"
	"taquin/internal/heuristic"
)

// batch holds expansions whose children wait for one call of the heuristic, as in
// DeepCubeA (Agostinelli, McAleer, Shmakov and Baldi, 2019).
type batch struct {
	*graphSearch
	waiting []waitingExpansion

	parents   []heuristic.Parent
	allValues []int
	allMemos  []byte
}

type waitingExpansion struct {
	expansion
	id                nodestore.ID
	blank, h, keptLen int
}

// runInBatches is run for a search that takes up to Task.Batch nodes from OPEN at a time.
// Only the first of them has the least priority for certain, so only that one proves anything.
func (s *graphSearch) runInBatches() error {
	b := &batch{graphSearch: s}
	for {
		if err := s.reserve(); err != nil {
			return err
		}
		id, priority := s.store.Pop()
		isFirst := len(b.waiting) == 0
		if isFirst && id == nodestore.None {
			return s.exhausted()
		} else if isFirst && s.proves != nil {
			s.prove(s.proves(priority))
		}
		if id != nodestore.None {
			key := s.load(id)
			switch {
			case !s.IsGoal(s.parent[0].Tiles, s.parent[0].Blank):
				if err := b.add(id, key); err != nil {
					return err
				}
				if len(b.waiting) < s.Batch {
					continue
				}
			case isFirst || s.proves == nil:
				s.result.Moves = s.pathTo(key)
				return b.evaluate()
			default:
				// A child that waits may yet lead to a shorter path.
				s.enqueue(s.store, []openChild{{id, s.store.G(id), s.store.H(id)}})
			}
		}
		if err := b.evaluate(); err != nil {
			return err
		}
	}
}

// add expands the node that is loaded, but for the values of its children.
func (b *batch) add(id nodestore.ID, key nodestore.Key) error {
	kept, err := b.generate(id, key)
	if err != nil {
		return err
	}
	b.waiting = append(b.waiting, waitingExpansion{b.expansion, id, b.parent[0].Blank, b.store.H(id), kept})
	for _, child := range b.kept[:kept] {
		b.store.SetH(child, 0) // all that is known of it, should the search stop first
	}
	return nil
}

// evaluate asks for the values of all the children that wait, and opens them.
func (b *batch) evaluate() error {
	store, cells, memoSize := b.store, b.Grid.Cells(), len(b.startMemo)
	b.parents = b.parents[:0]
	count := 0
	for i := range b.waiting {
		if w := &b.waiting[i]; w.keptLen > 0 {
			b.parents = append(b.parents, heuristic.Parent{Tiles: w.tiles[:cells], Blank: w.blank, Value: w.h, Memo: store.Memo(w.id), Targets: w.targets[:w.keptLen]})
			count += w.keptLen
		}
	}
	values, memos := slices.Grow(b.allValues[:0], count)[:count], slices.Grow(b.allMemos[:0], count*memoSize)[:count*memoSize]
	b.allValues, b.allMemos = values, memos
	if err := b.Estimator.Children(b.parents, values, memos); err != nil {
		return err
	}
	for i := range b.waiting {
		w := &b.waiting[i]
		b.expansion, b.parent[0].Blank = w.expansion, w.blank
		copy(b.values[:], values[:w.keptLen])
		copy(b.memos, memos[:w.keptLen*memoSize])
		values, memos = values[w.keptLen:], memos[w.keptLen*memoSize:]
		b.openChildren(w.id, w.keptLen)
		if b.observer != nil {
			b.observer.expanded(w.id, b.kept[:w.keptLen])
		}
	}
	b.waiting = b.waiting[:0]
	return nil
}
