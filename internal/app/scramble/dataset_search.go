package scramble

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"sync/atomic"

	"taquin/internal/batch"
	"taquin/internal/grid"
	"taquin/puzzle"
	"taquin/search"
)

const (
	// A length is drawn uniformly if at least commonLength of pilotBoards random boards have it.
	pilotBoards, commonLength = 1000, 10
	// mostRepeats is the number of walks in a row that find nothing new, after which a length is given up.
	mostRepeats = 1000
)

// sampler fills the groups of the lengths that are not listed.
type sampler struct {
	*Dataset
	seen  map[packed]bool
	total int
}

func (d *Dataset) search(ctx context.Context, groups []Group) error {
	s := &sampler{d, map[packed]bool{}, len(groups) * d.PerLength}
	counts, err := s.pilot(ctx, groups[len(groups)-1].Length)
	if err != nil {
		return err
	}
	common := map[int]*Group{}
	for i := range groups {
		g := &groups[i]
		g.Sampling = Walked
		if counts[g.Length] >= commonLength {
			g.Sampling, common[g.Length] = Uniform, g
		}
	}
	// These come first because they make the solver build its tables soonest.
	if err := s.drawUniform(ctx, common); err != nil {
		return err
	}
	var boards []unlabelled
	for i := range groups {
		g := &groups[i]
		if g.Sampling == Walked {
			if err := s.drawWalked(ctx, g); err != nil {
				return err
			}
		}
		for j := range g.Boards {
			boards = append(boards, unlabelled{&g.Boards[j], g.Length})
		}
	}
	return s.label(ctx, boards)
}

// pilot counts the lengths of a fixed sample, so that the way a length is drawn does not depend on the seed.
func (s *sampler) pilot(ctx context.Context, longest int) (map[int]int, error) {
	counts := map[int]int{}
	return counts, batch.Map(ctx, s.Threads, pilotBoards, func(ctx context.Context, i int) (Scramble, error) {
		return s.solve(ctx, puzzle.Random(s.Goal, rand.New(rand.NewPCG(0, uint64(i)))), longest)
	}, func(found Scramble) bool {
		counts[len(found.Moves)]++
		return true
	})
}

// drawUniform gives each of a stream of random boards to the group of its length, until all are full.
func (s *sampler) drawUniform(ctx context.Context, open map[int]*Group) error {
	// No search need look past the longest open length of its board's parity.
	var longest [2]atomic.Int64
	narrow := func() (anyOpen bool) {
		var most [2]int
		for length := range open {
			most[length%2] = max(most[length%2], length)
		}
		longest[0].Store(int64(most[0]))
		longest[1].Store(int64(most[1]))
		return len(open) > 0
	}
	if !narrow() {
		return nil
	}
	return batch.Map(ctx, s.Threads, math.MaxInt, func(ctx context.Context, i int) (Scramble, error) {
		board := puzzle.Random(s.Goal, s.random(0, i))
		most := longest[board.Size().Distance(board.Blank(), s.Goal.Blank())%2].Load()
		if most > 0 {
			return s.solve(ctx, board, int(most))
		}
		return Scramble{}, nil
	}, func(found Scramble) bool {
		g := open[len(found.Moves)]
		if g != nil && s.add(g, found) && len(g.Boards) == s.PerLength {
			delete(open, g.Length)
			return narrow()
		}
		return true
	})
}

func (s *sampler) drawWalked(ctx context.Context, g *Group) error {
	repeats := 0
	return batch.Map(ctx, s.Threads, math.MaxInt, func(ctx context.Context, i int) (Scramble, error) {
		walker := Source{goal: s.Goal, rng: s.random(g.Length, i)}
		return walker.walkTo(g.Length, grid.RandomWalk, func(board puzzle.Board) (Scramble, error) { return s.solve(ctx, board, g.Length) })
	}, func(found Scramble) bool {
		repeats++
		if s.add(g, found) {
			repeats = 0
		}
		return len(g.Boards) < s.PerLength && repeats < mostRepeats
	})
}

// add keeps a board that is new, with the one best move that its search has shown.
func (s *sampler) add(g *Group, found Scramble) bool {
	key := pack(found.Board)
	if s.seen[key] {
		return false
	}
	s.seen[key] = true
	board := Labelled{Board: found.Board}
	board.Best[found.Moves[g.Length-1].Opposite()] = true
	g.Boards = append(g.Boards, board)
	s.Progress("drawing boards", len(s.seen), s.total)
	return true
}

type unlabelled struct {
	*Labelled
	length int
}

// label judges the moves that are not yet known to be best.
func (s *sampler) label(ctx context.Context, boards []unlabelled) error {
	return batch.Map(ctx, s.Threads, len(boards), func(ctx context.Context, i int) (int, error) {
		b := boards[i]
		for m, known := range b.Best {
			next, illegal := b.Board.Apply(puzzle.Move(m))
			if illegal == nil && !known {
				found, err := s.solve(ctx, next, b.length-1)
				if err != nil {
					return 0, err
				}
				b.Best[m] = found.Optimal
			}
		}
		return i + 1, nil
	}, func(done int) bool {
		s.Progress("finding best moves", done, len(boards))
		return true
	})
}

// solve returns a board with its optimal moves, or without any if it needs more than longest, which is above 0.
func (s *sampler) solve(ctx context.Context, board puzzle.Board, longest int) (Scramble, error) {
	options := search.Options{Partition: s.Options.Partition, Kind: s.Options.Kind, Limits: search.Limits{MaxDepth: longest}}
	result, err := s.Solver.Solve(ctx, board, s.Goal, options)
	switch {
	case err != nil:
		return Scramble{}, err
	case result.Optimal:
		return Scramble{board, result.Moves.Reversed(), true}, nil
	case result.LowerBound <= longest:
		return Scramble{}, fmt.Errorf("the length of %v was not proven: %s", board, result.Message)
	}
	return Scramble{Board: board}, nil
}
