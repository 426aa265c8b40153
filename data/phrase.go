package data

import (
	"regexp"
	"slices"
	"strings"
)

// minRun is the least number of cells among words that are a board, and no part of a sentence.
const minRun = 6

// endPhrase reads the tokens since the last bracket, key or line: a field's value, or words and cells.
func (r *reader) endPhrase() {
	if !r.filled && (r.gap == gapComma || r.gap == gapSemicolon) {
		r.add(token{kind: empty})
	}
	phrase, endsInArrow := r.phrase, r.gap == gapArrow
	r.phrase, r.gap, r.filled = r.phrase[len(phrase):], gapNone, false
	if cap(r.phrase) < 32 { // rows keep their tokens where they are
		r.phrase = make(tokens, 0, 512)
	}
	if r.key.role > roleIgnored && phrase.width() > 0 {
		r.flush()
		r.valueAt = r.line
		r.state(r.key.role, phrase.String())
	} else {
		r.readCells(phrase)
	}
	if endsInArrow {
		r.takeArrow()
	}
}

func (r *reader) takeArrow() {
	r.takeLabel(label{role: roleGoal, text: "->", line: r.line, arrow: true})
}

// readCells reads a row with the words around it, or else words alone.
func (r *reader) readCells(phrase tokens) {
	if phrase.width() == 0 {
		return
	} else if phrase[0].gap == gapArrow {
		r.takeArrow()
	}
	words := phrase.count(word)
	if words == 0 {
		r.addRow(phrase, nil)
		return
	}
	// The row runs from the first number to the last, with the cells and the rows that touch them.
	from, to := phrase.span(digits)
	for from > 0 && (phrase[from-1].kind != word || phrase[from].gap == gapSlash) {
		from--
	}
	for to < len(phrase) && (phrase[to].kind != word || phrase[to].gap == gapSlash) {
		to++
	}
	cells, lead := phrase[from:to], labelOf(phrase[:from].String(), r.line)
	isRun := slices.ContainsFunc(cells, token.isWholeBoard) || cells.count(digits) >= minRun || lead.isStartOrGoal() && len(cells) > 1 && to == len(phrase)
	switch {
	case r.depth > 0 && words == 1 && cells.count(digits) > 2 && lead.role == roleNone: // a list with a typo
		r.addRow(phrase, nil)
	case !isRun || cells.count(word) > 2:
		r.readWords(phrase)
	case from == 0:
		r.addRow(cells, nil)
		r.readCells(phrase[to:])
	default:
		r.takeLabel(lead)
		r.addRow(cells, &lead)
		r.readCells(phrase[to:])
	}
}

// readWords reads a phrase that holds no whole board. It may yet be a packed or a mistyped row of one.
func (r *reader) readWords(phrase tokens) {
	l := labelOf(phrase.String(), r.line)
	isRemark, isValue := r.valueAt == r.line, r.key.line == r.line && r.key.name != ""
	hasSlash := slices.ContainsFunc(phrase, func(t token) bool { return t.gap == gapSlash })
	lacksGoal := r.label.role == roleGoal && len(r.rows) == 0
	switch {
	case lacksGoal && isGoalName(l.text) && r.key.name == "":
		r.addNamedGoal(l.text)
	case lacksGoal && isRemark: // as in "-> unsolvable"
		r.label.text += " " + l.text
		r.dropLabel()
	case isValue && (isGoalName(l.text) || l.role == roleGoal), l.role == roleGoal && isRemark && r.depth > 0:
		r.doubt(topics{goal: true}, r.line, l.text)
	case r.takeLabel(l), isRemark:
	case phrase.count(word) > 2 && l.text != strings.ToUpper(l.text) && r.depth == 0 && !hasSlash: // a sentence, which is no row
		r.parted, r.key.name = true, ""
		if len(r.rows) == 0 {
			r.dropLabel()
		}
	default:
		r.addRow(phrase, nil)
		r.key.name = "" // with a value, it names no board below
	}
}

// addNamedGoal takes a goal's name as the value of the label.
func (r *reader) addNamedGoal(name string) {
	isArrow := r.label.arrow
	r.label, r.valueAt = label{}, r.line
	r.addGoal(&block{name: name, line: r.line}, isArrow)
}

func (r *reader) addRow(cells tokens, name *label) {
	last := len(r.rows) - 1
	followsList := last >= 0 && r.rows[last].line == r.line && r.rows[last].width >= lineCells && r.key.line == 0 && !r.rows[last].measured
	if followsList && len(trimmed(cells)) <= 2 && cells.count(digits) == 1 {
		from, _ := cells.span(digits)
		r.rows[last] = r.rows[last].with(append(r.rows[last].cells, cells[from]))
		r.rows[last].measured = true
		return
	}
	w := row{line: r.phraseAt, end: r.lineEnd, name: name, parted: r.parted, tentative: r.mayBeWords(cells)}
	if r.key.line > 0 && (r.key.role == roleNone || r.key.role == roleIgnored) {
		w.name, w.keyed = new(r.key), true
	}
	w.argument, r.isArgument = r.isArgument, false
	if !w.tentative {
		r.valueAt = r.line
	}
	if len(cells) < minRun && slices.ContainsFunc(cells, token.isWholeBoard) {
		w.cells = cells.unpacked()
		w.width, w.whole = w.cells.width(), true
	}
	if w.cells == nil {
		w = w.with(slices.Clip(cells))
	}
	r.push(w)
}

// mayBeWords reports whether tokens could be a title or a comment, and not only a row that is mistyped.
func (r *reader) mayBeWords(cells tokens) bool {
	numbers, words := cells.count(digits), cells.count(word)
	isExpected := r.depth > 0 || r.key.role != roleNone || r.label.role == roleStart && len(r.rows) == 0
	switch {
	case numbers == 0, r.key.role == roleIgnored, cells[0].text == "#" && r.depth == 0 && r.key.line == 0:
		return true
	case words == 0, numbers >= minRun, numbers > 1 && isExpected:
		return false
	}
	return numbers <= 2 || words > 1 || cells[0].kind == word
}

var (
	clauseEnd     = regexp.MustCompile(`[.,;](\s|$)|\[[^\]]*(\.\.\.|…)[^\]]*\]`)
	commentedGoal = regexp.MustCompile(`^([\pL ]+): +\d[\d\s,;/*_]+$`)
)

// readComment takes a comment that is a label, and doubts one that speaks of the goal or a rule in other ways.
func (r *reader) readComment(text string) {
	isAlone, hasNumbers := r.valueAt != r.line, twoNumbers.MatchString(text) || hasZero.MatchString(text)
	if isAlone && commentedGoal.MatchString(text) && keyOf(commentedGoal.FindStringSubmatch(text)[1], r.line).role == roleGoal {
		r.readPlain(text)
		return
	}
	if hasNumbers && r.label.role == roleGoal && len(r.rows) == 0 { // the goal itself may be commented out
		r.dropLabel()
	}
	clauses := clauseEnd.Split(strings.TrimRight(text, ". "), -1)
	for _, clause := range clauses {
		l := labelOf(clause, r.line)
		switch {
		case isAlone && l.isOutcome() && len(strings.Fields(text)) <= 2:
			r.flush()
			r.takeName(l)
		case l.goalName != "" && (len(clauses) == 1 || strings.Contains(clause, ":")), isAlone && !hasNumbers && len(clauses) == 1:
			r.takeLabel(l)
		case l.goalName == "last": // the usual goal
		case l.doubts != topics{}:
			r.doubt(l.doubts, r.line, text)
		case l.role == roleGoal && (!l.faint || !isAlone), clause != "" && clause[0] == arrowSign:
			r.doubt(topics{goal: true}, r.line, text)
		}
	}
}

// takeLabel acts on words that are a label or leave a doubt, and reports whether they are.
func (r *reader) takeLabel(l label) bool {
	if l.goalFirst && r.Pairs {
		r.refuse(errorAt(l.line, "%.40q puts the goal before the start, and a pair has them the other way round", l.text))
	}
	r.doubt(l.doubts, l.line, l.text)
	if l.role == roleNone || l.role > roleGoal {
		return l.doubts != topics{}
	}
	r.flush()
	if l.faint && (r.last == nil || !r.last.awaits || r.last.ownGoal) {
		return false
	}
	if r.label.line == l.line && r.label.role == roleStart && l.role == roleGoal { // the heading of two grids
		l.role, l.pair = roleStart, true
	} else if l.role != roleGoal || !r.label.arrow && !l.arrow {
		r.dropLabel()
	}
	l.arrow = l.arrow || r.label.arrow && l.role == roleGoal
	r.label = l
	if l.goalName != "" {
		r.addNamedGoal(l.goalName)
	}
	return true
}

// dropLabel gives up a label that no board follows.
func (r *reader) dropLabel() {
	if r.label.role == roleGoal && !r.label.faint {
		r.doubt(topics{goal: true}, r.label.line, r.label.text)
	}
	r.label = label{}
}
