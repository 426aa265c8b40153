package boardtext

import (
	"fmt"
	"strings"

	"taquin/puzzle"
)

// takeKey takes the key before a colon off the segment: all of it, or the words after an earlier value.
func (r *Reader) takeKey(colon token) {
	if len(r.segment) == 0 {
		return
	}
	start, last := len(r.segment)-1, r.segment[len(r.segment)-1]
	switch {
	case last.quoted:
	case !r.keyed && !r.inList && len(runs(r.segment, 4)) == 0:
		start = 0
	case last.kind == number && start > 0:
		return // a separator between numbers
	case r.key.role < roleIgnored:
		for start > 0 && r.segment[start].gap == gapSpace && r.segment[start-1].isBareWord() {
			start--
		}
	}
	text := last.text
	if from := r.segment[start].at; !last.quoted && from < colon.at {
		text = strings.TrimLeft(r.text[from:colon.at], " \t-*#")
	}
	size, isSize := sizeOf(r.segment[start:])
	r.readSubscripts(last)
	r.segment = r.segment[:start]
	r.endSegment(colon.kind)
	l := labelOf(text, true, r.line)
	if isSize && size.ordered { // Simon Tatham's game ids
		r.flush()
		r.scope().size, l = size, label{role: roleBoard, line: r.line}
	} else if colon.text == "=" {
		l.id = "" // a variable's name
	}
	if r.setKey(l); !r.inObject() {
		r.lead = text
	} else if r.key.role == roleIgnored && r.scope().board != nil && namesOutcome(text) {
		r.key = label{id: text, colon: true, line: r.line} // it may hold the goal, which must not be skipped in silence
	}
}

func (r *Reader) setKey(l label) {
	old, sameLine := r.key, r.key.line == r.line
	if last := len(r.brackets) - 1; last >= 0 && r.brackets[last].text == "{" && !r.skipping() {
		l = r.keyInBraces(l)
	} else if old.isStartOrGoal() && sameLine && l.role <= roleBoard {
		l = old // "goal: List[int] = …"
	}
	headsTwoGrids := old.role == roleStart && l.role == roleGoal && sameLine && len(r.brackets) == 0
	l.pair = l.pair || headsTwoGrids
	r.key, r.keyed = l, true
	r.quiet = (r.quiet || l.role == roleIgnored) && !r.inObject() && !l.isStartOrGoal()
}

// keyInBraces starts an object at its first key, unless the braces only wrap a board.
func (r *Reader) keyInBraces(l label) label {
	r.flush()
	last := len(r.brackets) - 1
	b := &r.brackets[last]
	isItem := last > 0 && r.brackets[last-1].text == "["
	switch {
	case b.key.isStartOrGoal() && l.role == roleBoard:
		return b.key
	case !b.object && !b.key.isStartOrGoal() && (b.key.role != roleBoard || isItem):
		b.object = true
		r.scopes = append(r.scopes, &scope{size: r.scope().size, name: b.key.id})
	}
	return l
}

// passKey leaves a key that has no value on its line to the rows below.
func (r *Reader) passKey() {
	if r.key.role >= roleIgnored {
		r.key = label{}
	} else if r.key.role != roleNone || r.key.id != "" {
		r.addRow(row{prose: true})
	}
}

// addLabel takes the label of a heading or a comment. It is for the row on its line, or else for the next.
func (r *Reader) addLabel(l label) {
	switch {
	case !l.isStartOrGoal():
	case l.goalName != "" && !l.doubtful:
		r.flush()
		r.setGoal(&block{label: l, line: r.line})
	case r.rowOnThisLine():
		l.doubtful = true
		r.rows[len(r.rows)-1].after = &l
	case r.key.role == roleNone:
		if r.key = l; len(r.brackets) == 0 {
			r.passKey()
		}
	}
}

func (r *Reader) rowOnThisLine() bool {
	last := len(r.rows) - 1
	return last >= 0 && r.rows[last].line == r.line && len(r.rows[last].tokens) > 0
}

// readSubscripts takes the size from the declaration of an array.
func (r *Reader) readSubscripts(t token) {
	var size puzzle.Size
	if strings.HasPrefix(t.text, "[") {
		if _, err := fmt.Sscanf(t.text, "[%d][%d]", &size.Height, &size.Width); err == nil && size.Validate() == nil {
			r.flush()
			r.scope().size = sizeHint{a: size.Width, b: size.Height, ordered: true}
		}
	}
}
