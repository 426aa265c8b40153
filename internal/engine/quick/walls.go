package quick

import (
	"taquin/internal/engine/quick/anytime"
	"taquin/internal/engine/quick/walled"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/invalid"
)

// walledRules are those for which package walled searches.
const walledRules = rules.Walls | rules.OpenCells

const (
	// walledExactShare is less than exactShare, since the tables of walls are weaker.
	walledExactShare = 0.4
	// Up to wholeShare the search aims at one whole goal, where that is nearly what is wanted.
	wholeShare = 0.7
)

// Takes reports whether the search takes a game's rules at its size.
func Takes(game *rules.Game) bool {
	return game.Kind == 0 || game.Kind&^walledRules == 0 && walled.Check(game) == nil
}

// improveWalled is improve for walledRules.
func (r *taskRun) improveWalled(budget anytime.Budget) error {
	t := r.task
	if err := walled.Check(t.Game); err != nil {
		return invalid.Mark(err)
	}
	s := walled.Start(t.Start, t.Game, budget)
	r.state, r.learn = &s.State, s.Learn
	cells, wanted := t.Start.Size().Cells(), 0
	for cell, label := range t.Game.GoalLabels() {
		if label != rules.Any && !t.Game.IsWall(cell) {
			wanted++
		}
	}
	if t.Exact != nil && cells <= grid.MaxCells && (wanted <= exactCells || s.H0 <= endgameH0) && !r.isOver() {
		if err := r.solveEnding(nil, "", r.limits.MaxDepth, walledExactShare); err != nil {
			return err
		}
	}
	if !t.Game.Has(rules.Walls) && 3*wanted > 2*cells && !r.isOver() {
		// The fitted score is so much the better that it pays for placing a few tiles in vain.
		whole := Start(t.Start, t.Goal, budget)
		t.OffClock(whole.Prepare)
		whole.ImproveUntil(wholeShare)
		found := whole.State()
		found.Bound = 0
		s.Learn(found)
	}
	if !r.tooDeep() {
		s.Improve()
	}
	return nil
}
