package classic

import (
	"cmp"

	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
)

// Beam is the entry of beam search.
var Beam = engine.Algorithm{
	Name: "beam", Title: "Beam search", Takes: engine.Order | engine.Memory | engine.Informed | engine.Width | engine.Batch | engine.Rules,
	Run: run((*search).beam),
}

const (
	defaultWidth     = 1000
	defaultBeamBatch = 1000
)

// beam goes breadth first, but keeps of each depth only the nodes of least f, and the
// oldest among equals. It stops when it generates the goal. No board enters the beam
// twice, so it always ends, but it may end with no solution.
func (s *search) beam() error {
	g := s.newGraphSearch(graphRules{reopen: true, enqueue: s.enqueueInBeam}, s.Limits.MaxMemory)
	defer g.store.Release()
	return s.asLimit(g.runBeam(cmp.Or(s.Width, defaultWidth), cmp.Or(s.Batch, defaultBeamBatch)))
}

func (s *search) enqueueInBeam(store *nodestore.Store, children []openChild) {
	for _, c := range children {
		s.pushByH(store, c, c.g)
	}
}

func (s *graphSearch) runBeam(width, batchSize int) error {
	if err := s.openStart(s.result.H0); err != nil {
		return err
	}
	b := &batch{graphSearch: s}
	var layer []nodestore.ID
	for narrowed := false; ; {
		layer = layer[:0]
		for id, _ := s.store.Pop(); id != nodestore.None; id, _ = s.store.Pop() {
			if len(layer) < width {
				layer = append(layer, id)
				continue
			}
			s.store.Forget(id)
			s.open, narrowed = s.open-1, true
		}
		if len(layer) == 0 && narrowed {
			return engine.Limitf("the beam of width %d has died out; a wider one may find a solution", width)
		} else if len(layer) == 0 {
			return s.exhausted()
		}
		for _, id := range layer {
			if found, err := b.expandInBeam(id); found || err != nil {
				return err
			}
			if len(b.waiting) == batchSize {
				if err := b.evaluate(); err != nil {
					return err
				}
			}
		}
		if err := b.evaluate(); err != nil {
			return err
		}
	}
}

func (b *batch) expandInBeam(id nodestore.ID) (found bool, err error) {
	if b.store.Node(id).State() != nodestore.Open {
		return false, nil // a cheaper path has replaced it
	}
	if err := b.reserve(); err != nil {
		return false, err
	}
	if err := b.add(id, b.load(id)); err != nil {
		return false, err
	}
	goal := b.goalAmong(b.waiting[len(b.waiting)-1].keptLen)
	found = goal != nodestore.None && b.store.G(goal) <= b.maxDepth
	if found {
		b.result.Moves = b.pathTo(b.store.Key(goal))
	}
	return found, nil
}
