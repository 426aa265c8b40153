package data

import (
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// Under adds a record's alike tiles and open cells to the metric and the cost of some
// rules. It returns them with the goal to search for, which is made of the board's
// tiles. Goal must be set. Without GoalLabels it takes the labels of the board's
// tiles, so that the goal "last" has them in ascending order.
func (r Record) Under(given puzzle.Rules) (puzzle.Board, puzzle.Rules, error) {
	return rules.Written{Board: r.Board, Goal: r.Goal, Labels: r.Labels, GoalLabels: r.GoalLabels}.Under(given)
}
