package input

import (
	"fmt"

	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// settleRules completes the flags' rules for a board that has its goal.
func (p *Problem) settleRules(given puzzle.Rules) {
	if p.Rules = given; p.Err != nil || p.Labels == nil && p.GoalLabels == nil {
		return
	}
	goal, whole, err := p.Under(given)
	if err != nil {
		p.Err = fmt.Errorf("line %d: %w", p.Line, err)
		return
	}
	p.Goal, p.Rules = goal, whole
}

// Game returns the rules of a board with its goal, or says why they do not fit it.
func (p Problem) Game() (*rules.Game, error) { return rules.New(p.Rules, p.Goal) }
