package data

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"taquin/puzzle"
)

// facts are what the text says of a board.
type facts struct {
	goals  []statedGoal // which must agree
	fields []field
	doubt  *Error // refuses this board alone
}

// statedGoal is a goal's name, or its cells.
type statedGoal struct {
	name  string
	block *block
	line  int
	named puzzle.Board // at the size last asked for
}

type field struct {
	role role
	text string
	line int // 0 if it is not stated
}

// set leaves the facts that these were copied from as they are.
func (f *facts) set(of role, text string, line int) {
	f.fields = append(f.without(of), field{of, text, line})
}

func (f *facts) without(of role) []field {
	if f.get(of).line == 0 {
		return slices.Clip(f.fields)
	}
	return slices.DeleteFunc(slices.Clone(f.fields), func(stated field) bool { return stated.role == of })
}

func (f *facts) get(of role) field {
	for _, stated := range f.fields {
		if stated.role == of {
			return stated
		}
	}
	return field{}
}

func (f field) isTrue() bool {
	return strings.EqualFold(f.text, "true") || strings.EqualFold(f.text, "yes") || f.text == "1"
}

func (r *reader) alikeIn(f *facts) bool { return r.Alike || f.get(roleAlike).isTrue() }

// sizeIn returns zero unless the size is given as columns and rows.
func (r *reader) sizeIn(f *facts) (size puzzle.Size) {
	if f.get(roleSize).line > 0 {
		size, _ = puzzle.ParseSize(f.get(roleSize).text)
	}
	if f.get(roleWidth).line > 0 && f.get(roleHeight).line > 0 {
		size.Width, _ = strconv.Atoi(f.get(roleWidth).text)
		size.Height, _ = strconv.Atoi(f.get(roleHeight).text)
	}
	return cmp.Or(r.Size, size)
}

// subject returns the facts that a statement adds to. Each kind keeps to where the first of that
// kind stands: before the boards that it is for, or after its one board.
func (r *reader) subject(of role, line int) *facts {
	if r.leads[of] == 0 && r.trails[of] == 0 && r.last != nil {
		r.trails[of] = line
	}
	if r.trails[of] == 0 {
		r.leads[of] = line
		return &r.facts
	}
	if len(r.held) == 0 && of != roleID && of != roleLength {
		r.stop(errorAt(line, "this comes after its board was answered: put it before the board, or read the text from a file"))
	}
	return &r.last.facts
}

// state notes the value of a field. The rules may be one value, as the commands write them: "metric=mtm alike lock=1..4".
func (r *reader) state(f *facts, key label, text string) {
	earlier := f.get(key.role)
	if key.role >= roleMetric && earlier.line > r.blockAt && earlier.text != text && r.objects == 0 {
		r.refuse(errorAt(r.line, "line %d gives this rule another value", earlier.line))
	}
	f.set(key.role, text, r.line)
	if key.role == roleBlank && !spell(text).mayBeBlank() && spell(text).kind != letter {
		r.doubtGoal(label{text: key.text + ": " + text, line: r.line})
	}
	if key.role != roleRules {
		return
	}
	for _, rule := range strings.Fields(text) {
		name, value, _ := strings.Cut(rule, "=")
		if roles[name] < roleMetric {
			r.refuse(errorAt(r.line, "%.40q is no rule: the rules are metric=, cost=, alike and lock=; before a remark, put #", rule))
		} else {
			f.set(roles[name], cmp.Or(value, "true"), r.line)
		}
	}
}

// addGoal gives a goal to the board before it, or as the place of the first says.
func (r *reader) addGoal(goal statedGoal, ofBoardBefore bool) {
	subject := &r.facts
	switch {
	case r.onlyGoals:
		r.last = &entry{line: goal.line}
		r.held, subject = append(r.held, r.last), &r.last.facts
	case ofBoardBefore && len(r.held) == 0:
		r.refuse(errorAt(goal.line, "an arrow leads to this goal, but no unanswered board comes before it"))
	case ofBoardBefore:
		subject, r.goalsTrail = &r.last.facts, true
	default:
		subject = r.subject(roleGoal, goal.line)
	}
	if subject == &r.facts && r.positions == 0 {
		r.unsure = nil // the words above were about this goal
	}
	if subject == &r.facts && r.unusedGoal == 0 || subject != &r.facts && !r.last.ownGoal {
		subject.goals = nil
	}
	subject.goals = append(slices.Clip(subject.goals), goal)
	if subject == &r.facts {
		r.unusedGoal = goal.line
	} else {
		r.last.ownGoal = true
	}
}
