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
		r.add(token{kind: sign})
	}
	tokens, endsInArrow := r.phrase, r.gap == gapArrow
	r.phrase, r.gap, r.filled = r.phrase[:0], gapNone, false
	switch {
	case kindsOf(tokens).filled() == 0:
	case r.key.role > roleIgnored:
		r.flush()
		r.valueAt = r.line
		r.state(r.subject(r.key.role, r.line), r.key, textOf(tokens))
	case r.key.role == roleGoal && isGoalName(textOf(tokens)):
		r.label.faint, r.valueAt = true, r.line // its cells may follow on this line
		r.addGoal(statedGoal{name: textOf(tokens), line: r.line}, false)
	case r.key.name != "" && isGoalName(textOf(tokens)):
		r.doubtGoal(label{text: r.key.text + ": " + textOf(tokens), line: r.line})
	default:
		r.readCells(tokens)
	}
	if endsInArrow {
		r.takeLabel(arrowAt(r.line))
	}
}

func arrowAt(line int) label { return label{role: roleGoal, text: "->", line: line, arrow: true} }

// readCells reads a row with the words around it, or else words alone.
func (r *reader) readCells(tokens []token) {
	if tokens[0].gap == gapArrow {
		r.takeLabel(arrowAt(r.line))
	}
	words := kindsOf(tokens)[word]
	if words == 0 {
		r.addRow(tokens, label{})
		return
	}
	// The row runs from the first number to the last, with the cells and the rows that touch them.
	from, to := max(0, slices.IndexFunc(tokens, token.hasDigits)), len(tokens)
	for from > 0 && (!tokens[from-1].isWord() || tokens[from].gap == gapSlash) {
		from--
	}
	for to > from && !tokens[to-1].hasDigits() {
		to--
	}
	for to < len(tokens) && (!tokens[to].isWord() || tokens[to].gap == gapSlash) {
		to++
	}
	cells := tokens[from:to]
	isListWithTypo := r.depth > 0 && words == 1 && kindsOf(tokens).withDigits() > 2 && labelOf(textOf(tokens[:from]), 0).role == roleNone
	if isListWithTypo {
		r.addRow(tokens, label{})
		return
	}
	lead, isWhole := labelOf(textOf(tokens[:from]), r.line), slices.ContainsFunc(cells, token.isWholeBoard)
	isRun := isWhole || kindsOf(cells).withDigits() >= minRun || lead.isStartOrGoal() && len(cells) > 1 && to == len(tokens)
	if !isRun || kindsOf(cells)[word] > 2 {
		r.readWords(tokens)
		return
	}
	r.takeLabel(lead)
	r.addRow(cells, lead)
	switch {
	case to == len(tokens):
	case tokens[to].gap == gapArrow && isGoalName(textOf(tokens[to:])):
		r.flush()
		r.addGoal(statedGoal{name: textOf(tokens[to:]), line: r.line}, true)
	case tokens[to].gap == gapArrow:
		r.doubtGoal(label{text: "-> " + textOf(tokens[to:]), line: r.line})
	default:
		r.readWords(tokens[to:])
	}
}

// readWords reads a phrase that holds no whole board. It may yet be a packed or a mistyped row of one.
func (r *reader) readWords(tokens []token) {
	l := labelOf(textOf(tokens), r.line)
	isRemark, isValue := r.valueAt == r.line, r.key.line == r.line
	switch {
	case isValue && r.key.role == roleGoal && !isRemark && l.name != "" && l.text != strings.ToUpper(l.text):
		r.label, l.text = label{}, r.key.text+": "+l.text
		r.doubtGoal(l)
	case l.role == roleGoal && (isValue && r.key.name != "" || isRemark && r.depth > 0):
		r.doubtGoal(l)
	case r.takeLabel(l), isRemark:
	case kindsOf(tokens)[word] > 2 && l.text != strings.ToUpper(l.text) && r.depth == 0 && !slices.ContainsFunc(tokens, func(t token) bool { return t.gap == gapSlash }): // a sentence, which is no row
		r.parted, r.key.name = true, ""
		if len(r.rows) == 0 && r.label.line < r.line {
			r.dropLabel()
		}
	default:
		r.addRow(tokens, label{})
		r.key.name = "" // with a value, it names no board below
	}
}

func (r *reader) addRow(cells []token, name label) {
	last := len(r.rows) - 1
	followsList := last >= 0 && r.rows[last].line == r.line && r.rows[last].width() >= lineCells && r.key.line == 0
	if followsList && len(trimmed(cells)) <= 2 && kindsOf(cells).withDigits() == 1 {
		r.rows[last].cells = append(r.rows[last].cells, cells[slices.IndexFunc(cells, token.hasDigits)]) // its length
		return
	}
	w := row{cells: slices.Clone(cells), line: r.phraseAt, end: r.lineEnd, name: name, parted: r.parted}
	if r.key.line > 0 && (r.key.role == roleNone || r.key.role == roleIgnored) {
		w.name, w.keyed = r.key, true
	}
	w.tentative = r.mayBeWords(cells)
	if !w.tentative {
		r.valueAt = r.line
	}
	r.push(w)
}

// mayBeWords reports whether tokens could be a title or a comment, and not only a row that is mistyped.
func (r *reader) mayBeWords(cells []token) bool {
	kinds := kindsOf(cells)
	digits, words := kinds.withDigits(), kinds[word]
	isExpected := r.depth > 0 || r.key.role != roleNone || r.label.role == roleStart && len(r.rows) == 0
	switch {
	case digits == 0, r.key.role == roleIgnored, cells[0].text == "#" && r.depth == 0:
		return true
	case words == 0, digits >= minRun, digits > 1 && isExpected:
		return false
	}
	return digits <= 2 || words > 1 || cells[0].isWord()
}

var (
	clauseEnd     = regexp.MustCompile(`[.,;](\s|$)|\[[^\]]*(\.\.\.|…)[^\]]*\]`)
	commentedGoal = regexp.MustCompile(`^([\pL ]+): +\d[\d\s,;/*_]+$`)
)

// readComment takes a comment that is a label, and doubts one that speaks of the goal in other ways.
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
			r.above = l
		case l.goalName != "" && (len(clauses) == 1 || strings.Contains(clause, ":")), isAlone && !hasNumbers && len(clauses) == 1:
			r.takeLabel(l)
		case l.goalName == "last":
		case l.doubtful, l.role == roleGoal && (!l.faint || !isAlone), clause != "" && clause[0] == arrowSign:
			r.doubtGoal(label{text: text, line: r.line})
		}
	}
}

// takeLabel acts on words that are a label or leave a doubt, and reports whether they are.
func (r *reader) takeLabel(l label) bool {
	if l.goalFirst && r.Pairs {
		r.refuse(errorAt(l.line, "%.40q puts the goal before the start, and a pair has them the other way round", l.text))
	} else if l.doubtful {
		r.doubtGoal(l)
	}
	if l.role == roleNone || l.role > roleGoal {
		return l.doubtful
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
	r.label, r.above = l, label{}
	if l.goalName != "" {
		r.label = label{}
		r.addGoal(statedGoal{name: l.goalName, line: l.line}, false)
	}
	return true
}

// dropLabel gives up a label that no board follows.
func (r *reader) dropLabel() {
	if r.label.role == roleGoal && !r.label.faint {
		r.doubtGoal(r.label)
	}
	r.label = label{}
}
