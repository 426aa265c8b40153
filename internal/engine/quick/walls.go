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

// wholeShare is the part of the budget that aims at one whole goal, where that is nearly what is wanted.
const wholeShare = 0.5

// improveWalled is improve for walledRules.
func (r *taskRun) improveWalled(budget anytime.Budget) error {
	t := r.task
	if err := walled.Check(t.Game); err != nil {
		return invalid.Mark(err)
	}
	s := walled.Start(t.Start, t.Game, budget)
	r.searcher = s
	cells, wanted := t.Start.Size().Cells(), 0
	for cell, label := range t.Game.GoalLabels() {
		if label != rules.Any && !t.Game.IsWall(cell) {
			wanted++
		}
	}
	if t.Exact != nil && cells <= grid.MaxCells && wanted <= exactCells && !r.isOver() {
		if err := r.solveEnding(nil, "", r.limits.MaxDepth, exactShare); err != nil {
			return err
		}
	} else if !t.Game.Has(rules.Walls) && 3*wanted > 2*cells && !r.isOver() {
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
