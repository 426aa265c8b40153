package predict

// The boards that decide a search's effort have values so low that a uniform
// sample holds none. This file reaches them by multilevel splitting, in the
// waste-free form of Dau and Chopin (2022).
//
// A stratum is a range of values. The first population is uniform; its highest
// values form the first stratum, and the share of the others is measured. Some of
// those others then start random walks that never rise above their greatest value.
// Each step is as likely as its reverse, so the walks' boards are again uniform,
// now within the lower values, and they are the next population. The product of the
// shares is a stratum's weight. Whole boards are drawn, so nothing is assumed about
// how tables depend on each other or on the blank.

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

const (
	// walkLength is how many boards one walk adds to a population.
	walkLength = 16
	// slidesBetween is how many moves are tried between two of them. A move costs
	// far less than the exchange that is also tried, which needs a fresh evaluation.
	slidesBetween = 12
)

// particle is an evaluated board.
type particle struct {
	tiles        [grid.MaxCells]uint8
	blank, value int
	memo         []byte
}

func (p *particle) copyFrom(other *particle) {
	memo := append(p.memo[:0], other.memo...)
	*p = *other
	p.memo = memo
}

type sampler struct {
	grid      *grid.Grid
	estimator heuristic.Estimator
	rng       *rand.Rand
	// err is the estimator's first.
	err error

	proposal particle
	parent   [1]heuristic.Parent
	value    [1]int
}

// Sample estimates a heuristic's distribution, with that many walks in each stratum.
// Its error shows in the spread of several independent calls.
func Sample(ctx context.Context, goal puzzle.Board, estimator heuristic.Estimator, walks int, rng *rand.Rand) (Distribution, error) {
	s := &sampler{grid: grid.New(goal.Size()), estimator: estimator, rng: rng}
	s.proposal.memo = make([]byte, estimator.MemoSize())
	population, starts := make([]particle, walks*walkLength), make([]particle, walks)
	for i := range population {
		board := puzzle.Random(goal, rng)
		copy(s.proposal.tiles[:], grid.Tiles(board))
		s.proposal.blank = board.Blank()
		s.evaluateProposal()
		population[i].copyFrom(&s.proposal)
	}
	var d Distribution
	for weight := 1.0; cmp.Or(s.err, ctx.Err()) == nil; {
		slices.SortStableFunc(population, func(a, b particle) int { return a.value - b.value })
		// About half go on, but never those of the greatest value.
		ceiling := min(population[len(population)/2].value, population[len(population)-1].value-1)
		lower := len(population)
		for ; lower > 0 && population[lower-1].value > ceiling; lower-- {
			d.add(population[lower-1].value, population[lower-1].blank, weight/float64(len(population)))
		}
		if lower == 0 {
			return d, nil
		}
		weight *= float64(lower) / float64(len(population))
		offset := rng.IntN(lower)
		for i := range starts {
			starts[i].copyFrom(&population[(i*lower+offset)/walks])
		}
		for i := range population {
			walker := &starts[i/walkLength]
			s.exchange(walker, ceiling)
			for range slidesBetween {
				s.slide(walker, ceiling)
			}
			population[i].copyFrom(walker)
		}
	}
	return nil, cmp.Or(s.err, ctx.Err())
}

func (s *sampler) evaluateProposal() {
	if s.err == nil {
		s.proposal.value, s.err = s.estimator.Estimate(s.proposal.tiles[:s.grid.Cells()], s.proposal.memo)
	}
}

// slide tries one of the four moves.
func (s *sampler) slide(p *particle, ceiling int) {
	targets := s.grid.Next[p.blank][s.rng.Uint64()&3:][:1]
	target := targets[0]
	if target == grid.Off || s.err != nil {
		return
	}
	s.parent[0] = heuristic.Parent{Tiles: p.tiles[:s.grid.Cells()], Blank: p.blank, Value: p.value, Memo: p.memo, Targets: targets}
	s.err = s.estimator.Children(s.parent[:], s.value[:], s.proposal.memo)
	if s.value[0] <= ceiling {
		p.tiles[p.blank], p.tiles[target] = p.tiles[target], 0
		p.blank, p.value = int(target), s.value[0]
		copy(p.memo, s.proposal.memo)
	}
}

// exchange tries to turn three nearby tiles round, which keeps the board solvable.
func (s *sampler) exchange(p *particle, ceiling int) {
	a := s.rng.IntN(s.grid.Cells())
	b, c := s.near(a), s.near(a)
	if b == c || a == p.blank || b == p.blank || c == p.blank {
		return
	}
	s.proposal.tiles, s.proposal.blank = p.tiles, p.blank
	s.proposal.tiles[a], s.proposal.tiles[b], s.proposal.tiles[c] = p.tiles[b], p.tiles[c], p.tiles[a]
	s.evaluateProposal()
	if s.proposal.value <= ceiling {
		p.copyFrom(&s.proposal)
	}
}

func (s *sampler) near(cell int) int {
	for {
		next := s.grid.Next[cell][s.rng.Uint64()&3]
		if next != grid.Off {
			return int(next)
		}
	}
}
