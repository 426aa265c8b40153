// Package scramble makes solvable boards from a seed: uniformly random ones,
// ones of a chosen optimal length, or a data set of many lengths.
package scramble

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
	"taquin/search"
)

// Scramble is a board, with what is known of the way to it.
type Scramble struct {
	Board puzzle.Board
	// Moves lead from the goal to Board. They are nil unless asked for or found on the way.
	Moves puzzle.Path
	// Optimal reports whether no fewer moves do, by proof.
	Optimal bool
}

// Source makes a sequence of scrambles. Its boards depend only on the goal, the
// seed and the calls made. It is not safe for concurrent use.
type Source struct {
	solver *search.Solver
	game   *rules.Game
	goal   puzzle.Board
	maze   *grid.Maze
	rng    *rand.Rand
	layers layers // of a small board, as far as they have been needed

	// Options give the searches their tables, memory and progress. The rest is ignored.
	Options search.Options
}

// NewSource returns the sequence of a seed. Only [Source.Random] heeds all rules; the rest heeds locked tiles.
func NewSource(solver *search.Solver, game *rules.Game, seed uint64) *Source {
	return &Source{solver: solver, game: game, goal: game.Goal, maze: game.Maze(game.Goal), rng: rand.New(rand.NewPCG(seed, 0))}
}

// Random returns the next board, drawn uniformly from those that can reach the goal.
func (s *Source) Random() puzzle.Board { return s.game.Random(s.rng) }

// Retrace returns a solvable board with the fewest moves to it that the quick
// search finds within a time; 0 is that search's default.
func (s *Source) Retrace(ctx context.Context, board puzzle.Board, timeout time.Duration) (Scramble, error) {
	return s.retrace(ctx, board, search.Quick, timeout)
}

func (s *Source) retrace(ctx context.Context, board puzzle.Board, algorithm search.Algorithm, timeout time.Duration) (Scramble, error) {
	result, err := s.solver.Solve(ctx, board, s.goal, search.Options{
		Rules: puzzle.Rules{Lock: s.game.Lock()}, Algorithm: algorithm, Limits: search.Limits{Timeout: timeout, MaxMemory: s.Options.Limits.MaxMemory},
		Partition: s.Options.Partition, Kind: s.Options.Kind, Progress: s.Options.Progress,
	})
	if err != nil {
		return Scramble{}, err
	}
	if result.Status != search.StatusSolved {
		return Scramble{}, fmt.Errorf("%s: %s", result.Status, result.Message)
	}
	return Scramble{board, result.Moves.Reversed(), result.Optimal}, nil
}
