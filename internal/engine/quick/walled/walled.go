// Package walled is the quick search for boards with locked tiles or open cells. Beams of
// growing width look for ever shorter solutions, from each end in turn. Where one falls
// short of the goal, the rest is solved three tiles at a time, which always succeeds.
package walled

import (
	"cmp"
	"fmt"

	"taquin/internal/engine/quick/anytime"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// MaxCells is the size of the largest board that it takes.
const MaxCells = 64

const (
	firstWidth    = 64
	greatestWidth = 1 << 20
	widthGrowth   = 3
)

// Check reports a board that is too large.
func Check(game *rules.Game) error {
	size := game.Goal.Size()
	if size.Cells() > MaxCells {
		return fmt.Errorf("a %v board has %d cells, and with %v the algorithm quick takes at most %d", size, size.Cells(), game.Kind, MaxCells)
	}
	return nil
}

// Search is the work on one board.
type Search struct {
	anytime.State
	game   *rules.Game
	budget anytime.Budget
	// directions has the way to the goal and, if there is but one goal, the way back from it.
	directions []*direction
	beam       beam
	finisher   *finisher
}

// Start finds the first solution of a solvable board that passes [Check], whatever the budget.
// It counts single moves, and of tiles that are alike it brings each to one cell that will do.
func Start(board puzzle.Board, game *rules.Game, budget anytime.Budget) *Search {
	s, maze := &Search{game: game, budget: budget}, game.Maze(board)
	goal, _ := game.GoalFor(board)
	s.directions = []*direction{newDirection(maze, board, goal, s.isWanted)}
	if !game.Has(rules.OpenCells) {
		s.directions = append(s.directions, newDirection(maze, goal, board, s.isWanted))
	}
	distance := int(s.directions[0].start.distance)
	s.State = anytime.State{H0: distance, Bound: distance, Generated: 1}
	if game.IsGoal(board) {
		s.Best, s.H0, s.Bound = puzzle.Path{}, 0, 0
	} else {
		s.runBeam(s.directions[0], firstWidth)
	}
	return s
}

func (s *Search) isWanted(cell int) bool { return s.game.Wants(cell) != rules.Any }

// Improve works until the budget is spent, the best solution is proven optimal, or no wider beam can be had.
func (s *Search) Improve() {
	for run, width := 1, firstWidth; !s.Optimal(); run++ {
		before := s.budget.Spent(s.State)
		if before >= 1 {
			return
		}
		peak := s.runBeam(s.directions[run%len(s.directions)], width)
		after := s.budget.Spent(s.State)
		widest := int(min(s.budget.MaxMemory/bytesPerWidth(len(s.Best)), greatestWidth))
		if peak < width/s.directions[0].free || width >= widest { // it met every board that could help
			return
		}
		// The last beam that fits takes all that is left.
		growth := (1 - after) / (after - before)
		if growth > widthGrowth*(widthGrowth+1) {
			growth = widthGrowth
		}
		width = max(min(int(0.9*growth*float64(width)), widest), firstWidth)
		if after == before || growth == widthGrowth {
			width = min(width*10/9, widest)
		}
	}
}

// runBeam offers what one beam finds, and returns its most nodes at one depth.
func (s *Search) runBeam(d *direction, width int) (peak int) {
	limit := cmp.Or(len(s.Best), 1<<30)
	path, solved := s.beam.run(d, width, limit, func(expanded, generated int) bool {
		s.Expanded, s.Generated = s.Expanded+uint64(expanded), s.Generated+uint64(generated)
		peak = max(peak, expanded)
		return s.Best == nil || s.budget.Spent(s.State) < 1
	})
	s.PeakWidth = max(s.PeakWidth, peak)
	if !solved && s.Best != nil && s.finisher == nil {
		return peak // a beam has been to the goal, and finishing would be no match for it
	}
	if !solved {
		path = s.finish(d, path)
	}
	if d != s.directions[0] {
		path = path.Reversed()
	}
	s.Offer(path)
	return peak
}

// finish makes whole a way to the goal, or back from it.
func (s *Search) finish(d *direction, path puzzle.Path) puzzle.Path {
	if s.finisher == nil {
		s.finisher = newFinisher(d.maze, s.directions[0].board.Blank())
	}
	reached, _ := d.board.Apply(path...)
	goal := s.directions[0].board
	if d == s.directions[0] {
		goal, _ = s.game.GoalFor(reached)
	}
	return join(path, s.finisher.finish(reached, goal, s.isWanted))
}
