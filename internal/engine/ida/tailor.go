package ida

import (
	"math"
	"slices"

	"taquin/internal/table/lookup"
	"taquin/puzzle"
)

// Which views are strong depends much on the board, and the nodes of a search lie near the
// start: most within 25 moves, even of a 24-puzzle. So a long search tries all the views of its
// tables' catalogue on a sample of its nodes, and goes on with the few that cut the most.
const (
	// Six views give only a tenth fewer nodes.
	tailoredViews = 4
	sampleSize    = 1000
	// tailoringNodes is the size of the first iteration whose successor repays the choice.
	tailoringNodes = 50_000
)

func (s *Search) wantsTailoring() bool {
	last := len(s.finished) - 1
	if s.engine.catalogue == nil || last < 0 || s.finished[last].Generated < min(tailoringNodes, s.job.OpeningNodes) {
		return false
	}
	catalogue, err := s.engine.catalogue()
	return err != nil || len(catalogue.Views) > s.engine.views
}

// tailor chooses the views, and makes the search ready to fill its arena again with them.
func (s *Search) tailor() error {
	old, bound := s.engine, s.finished[len(s.finished)-1].Bound
	catalogue, err := old.catalogue()
	if err != nil {
		return err
	}
	paths, err := s.sample(bound)
	if err != nil {
		return err
	}
	weights, err := weigh(catalogue, s.job.Tiles, paths, bound)
	if err != nil {
		return err
	}
	s.Close()
	s.engine, s.tailored = newEngine(catalogue.Subset(bestViews(weights)), old.moves, old.atlas), true
	if err = s.plant(); err != nil {
		return err
	}
	for err == nil && s.bound < s.rooted {
		err = s.raiseBound()
	}
	return err
}

// sample searches under a bound again, and returns the paths of every so many nodes.
func (s *Search) sample(bound int) (paths []puzzle.Path, err error) {
	e, w := s.engine, s.engine.takeWorker()
	defer e.workers.Put(w)
	w.reset()
	stack, stride, seen := []ref{w.clone(e.bytes(s.start))}, 1, 0
	for len(stack) > 0 && err == nil {
		rest, parents, _ := takeBatch(stack, bound)
		for _, r := range parents {
			if seen++; seen%stride == 0 {
				paths = append(paths, e.path(r.node()))
			}
			if len(paths) == sampleSize {
				for i := range sampleSize / 2 {
					paths[i] = paths[2*i+1]
				}
				paths, stride = paths[:sampleSize/2], 2*stride
			}
		}
		made := w.expand(parents, uint8(bound/2), &w.pool)
		w.give(parents)
		stack = append(rest, made...)
		s.current.add(Count{Generated: uint64(w.count), Expanded: uint64(len(parents))})
		err = s.job.Poll(s.Total().Generated)
	}
	return paths, err
}

// weigh returns, for each view and path, a guess at the nodes below the path's end if that view alone cut them.
func weigh(h *lookup.Heuristic, tiles []uint8, paths []puzzle.Path, bound int) ([][]uint64, error) {
	first, values := make([]uint8, len(h.Slots)), make([]uint8, len(h.Slots))
	if err := h.Values(tiles, first); err != nil {
		return nil, err
	}
	weights := make([][]uint64, len(h.Views))
	for _, path := range paths {
		copy(values, first)
		h.Follow(tiles, path, values)
		for v := range h.Views {
			// A slack of 2 moves counts fourfold. Whole numbers give the same choice on every processor.
			slack := (bound - len(path) - h.Views[v].Sum(values)) / 2
			weights[v] = append(weights[v], 1<<(2*min(max(0, 3+slack), 16)))
		}
	}
	return weights, nil
}

// bestViews chooses views so that the least of their weights add up to little. It takes
// them greedily, and then gives each in turn the chance to be replaced.
func bestViews(weights [][]uint64) (chosen []int) {
	least := make([]uint64, len(weights[0]))
	for range 2 * tailoredViews {
		if len(chosen) == tailoredViews {
			chosen = chosen[1:]
		}
		for i := range least {
			least[i] = math.MaxUint64
			for _, v := range chosen {
				least[i] = min(least[i], weights[v][i])
			}
		}
		best, bestSum := 0, uint64(math.MaxUint64)
		for v := range weights {
			sum := uint64(0)
			for i, weight := range weights[v] {
				sum += min(weight, least[i])
			}
			if sum < bestSum && !slices.Contains(chosen, v) {
				best, bestSum = v, sum
			}
		}
		chosen = append(chosen, best)
	}
	return chosen
}
