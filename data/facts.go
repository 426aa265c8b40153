package data

import (
	"cmp"
	"slices"
	"strings"

	"taquin/puzzle"
)

// facts are what the text says of a board.
type facts struct {
	fields []field
	goals  []*block // which must agree
}

type field struct {
	role role
	text string
	line int // 0 if it is not stated
}

func (f *facts) get(of role) field {
	for _, stated := range f.fields {
		if stated.role == of {
			return stated
		}
	}
	return field{}
}

// set leaves the facts that these were copied from as they are.
func (f *facts) set(of role, text string, line int) {
	if f.get(of).line > 0 {
		f.fields = f.without(of)
	}
	f.fields = append(slices.Clip(f.fields), field{of, text, line})
}

func (f *facts) without(roles ...role) []field {
	return slices.DeleteFunc(slices.Clone(f.fields), func(stated field) bool { return slices.Contains(roles, stated.role) })
}

func (f field) isTrue() bool {
	return strings.EqualFold(f.text, "true") || strings.EqualFold(f.text, "yes") || f.text == "1"
}

func (f *facts) isAlike(option bool) bool { return option || f.get(roleAlike).isTrue() }

// size returns zero unless the size is given as columns and rows.
func (f *facts) size(option puzzle.Size) (size puzzle.Size) {
	if f.get(roleWidth).line > 0 && f.get(roleHeight).line > 0 {
		size = puzzle.Size{Width: int(spell(f.get(roleWidth).text).value), Height: int(spell(f.get(roleHeight).text).value)}
	} else if f.get(roleSize).line > 0 {
		size, _ = puzzle.ParseSize(f.get(roleSize).text)
	}
	return cmp.Or(option, size)
}

// subject returns the facts that a statement adds to. Each kind keeps to where the first of that
// kind stands: before the boards that it is for, or after its one board.
func (r *reader) subject(of role, line int) *facts {
	if r.leads[of] || r.last == nil {
		r.leads[of] = true
		return &r.facts
	}
	r.trails[of] = cmp.Or(r.trails[of], line)
	if len(r.held) == 0 && of != roleID && of != roleLength && of != roleSpent {
		r.stop(errorAt(line, "this comes after its board was answered: put it before the board, or read the text from a file"))
	}
	return &r.last.facts
}

// state notes the value of a field. The rules may be one value, as the commands write them: "metric=mtm alike lock=1..4".
func (r *reader) state(of role, text string) {
	if of == roleCost && strings.Trim(text, "0123456789.e+-") == "" {
		of = roleSpent
	}
	f := r.subject(of, r.line)
	switch {
	case of == roleBlank && !spell(text).mayBeBlank() && spell(text).kind != letter:
		r.doubt(topics{goal: true}, r.line, "blank: "+text)
	case of == roleRules:
		for _, rule := range strings.Fields(text) {
			name, value, _ := strings.Cut(rule, "=")
			r.setRule(f, roles[name], cmp.Or(value, "true"), rule)
		}
	case of >= roleOtherRule:
		r.setRule(f, of, strings.Trim(text, "[] \n\t"), text)
	default:
		f.set(of, text, r.line)
	}
}

func (r *reader) setRule(f *facts, of role, value, written string) {
	earlier := f.get(of)
	if of < roleMetric {
		r.refuse(errorAt(r.line, "%.40q is under no rule's name: the rules are metric, cost, alike and lock; before a remark, put #", written))
	} else if earlier.line > r.blockAt && earlier.text != value {
		r.refuse(errorAt(r.line, "line %d gives this rule another value", earlier.line))
	}
	f.set(of, value, r.line)
}

// addGoal gives a goal to the board before it, or as the place of the first says.
func (r *reader) addGoal(goal *block, ofBoardBefore bool) {
	switch {
	case r.isGoal:
		r.hold(&entry{board: goal})
	case max(len(r.facts.goals), len(cmp.Or(r.last, &entry{}).goals)) > maxGoals:
		r.refuse(errorAt(goal.line, "a board has one goal, and this has more than %d", maxGoals))
	case ofBoardBefore && len(r.held) == 0:
		r.refuse(errorAt(goal.line, "an arrow leads to this goal, but no unanswered board comes before it"))
	case ofBoardBefore || r.subject(roleGoal, goal.line) != &r.facts:
		if !r.last.ownGoal {
			r.last.goals = nil
		}
		r.last.goals, r.last.ownGoal, r.goalsTrail = append(slices.Clip(r.last.goals), goal), true, true
	case r.unusedGoal > 0:
		r.facts.goals = append(r.facts.goals, goal)
	default:
		r.facts.goals, r.unusedGoal = []*block{goal}, goal.line
		if r.last == nil {
			r.unsure = nil // the words above were about this goal
		}
	}
}
