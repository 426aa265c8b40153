package text

import (
	"fmt"

	"taquin/puzzle"
)

// Goal writes a goal with its name, if it has one.
func Goal(goal puzzle.Board) string {
	name := puzzle.GoalName(goal)
	if name != "" {
		return fmt.Sprintf("%s (%v)", name, goal)
	}
	return goal.String()
}
