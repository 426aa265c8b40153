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
	byGAndH := func(g *graphSearch, c openChild) { g.pushByH(c, c.g) }
	return s.withGraph(graphRules{push: byGAndH, reopen: true}, (*graphSearch).runBeam)
}

func (s *graphSearch) runBeam() error {
	width := cmp.Or(s.Width, defaultWidth)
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
		err := s.expandLayer(layer)
		if err != nil || s.result.Moves != nil {
			return err
		}
	}
}

func (s *graphSearch) expandLayer(layer []nodestore.ID) error {
	for _, id := range layer {
		if s.store.Node(id).State() != nodestore.Open {
			continue // a cheaper path has replaced it
		}
		s.load(id)
		if err := s.generate(); err != nil {
			return err
		}
		goal := s.goalChild()
		if goal != nodestore.None && s.store.G(goal) <= s.maxDepth {
			s.result.Moves = s.pathTo(goal)
			return nil
		}
		if s.waiting == cmp.Or(s.Batch, defaultBeamBatch) {
			if err := s.evaluate(); err != nil {
				return err
			}
		}
	}
	return s.evaluate()
}
