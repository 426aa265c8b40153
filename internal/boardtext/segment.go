package boardtext

import (
	"slices"
	"strings"
)

// endSegment passes the segment on: as the value of its key, as rows or as prose. next is what ends it.
func (r *Reader) endSegment(next kind) {
	tokens, inList, key := r.segment, r.inList, r.key
	r.segment, r.inList = r.segment[:0], false
	c := tally(tokens)
	tooFewForBoard := c.cells < 6 && !c.hasRows
	switch {
	case c.cells+c.words == 0 || r.skipping():
	case key.role > roleIgnored && tooFewForBoard, key.role >= roleIgnored && r.inObject():
		r.key, r.lead = label{}, ""
		r.setValue(key.role, filled(tokens), r.line)
	case key.role == roleGoal && !key.arrow && r.readGoalName(filled(tokens), next):
	case next == opening && len(runs(tokens, 3)) == 0:
		r.readCall(filled(tokens))
	case c.words == 0:
		unknownKey, coordinates := r.keyed && key.role == roleNone, inList && len(tokens) <= 2
		r.addRow(row{tokens: tokens, unsure: len(r.brackets) < 2 && (unknownKey || coordinates)})
	default:
		r.readSentence(tokens, c)
	}
	r.hasArrow = false
}

// readGoalName takes a goal's name after its label. One word that is no name is taken too, and refused later.
func (r *Reader) readGoalName(tokens []token, next kind) bool {
	if len(tokens) > 1 || !tokens[0].isWord() {
		return false
	}
	name := strings.TrimRight(tokens[0].text, ".")
	isCode := next == opening || len(r.brackets) > 0 && !tokens[0].quoted
	isRow := hasDigit(name) || name == strings.ToUpper(name) && packedRow(tokens) != nil
	if !isGoalName(name) && (isCode || isRow || r.key.doubtful || r.inComment) {
		return false
	}
	r.flush()
	r.setGoal(&block{label: label{role: roleGoal, goalName: name, comment: r.inComment}, line: r.line})
	if r.key, r.inComment = (label{}), false; next == opening {
		r.tokens = r.tokens[:0] // the same goal, spelt out
	}
	return true
}

// readCall reads the few tokens before a bracket: a function's name, a label or an id.
func (r *Reader) readCall(tokens []token) {
	last := tokens[len(tokens)-1]
	for _, t := range tokens {
		r.readSubscripts(t)
	}
	switch l := labelOf(textOf(tokens), false, r.line); {
	case last.text == ".reshape":
		r.key = label{role: roleReshape}
	case r.key.role != roleNone:
	case l.isStartOrGoal():
		r.key = l
	case len(tokens) == 1 && (last.quoted || last.kind == number && len(r.brackets) == 0):
		r.key.id = last.text
	}
}

// runs returns the bounds of each stretch without a word that has so many cells or more, and a number among few.
func runs(tokens []token, least int) (bounds [][2]int) {
	start := 0
	for i := 0; i <= len(tokens); i++ {
		if i == len(tokens) || tokens[i].isWord() {
			if c := tally(tokens[start:i]); c.cells >= least && (c.numbers >= 2 || c.cells >= lineCells) {
				bounds = append(bounds, [2]int{start, i})
			}
			start = i + 1
		}
	}
	return bounds
}

// rowsIn returns the bounds of the rows in a segment that has words.
func rowsIn(tokens []token, c counts) [][2]int {
	if i := slices.IndexFunc(tokens, token.isWord); c.words == 1 {
		amongNumbers := c.numbers > 2 && tally(tokens[:i]).numbers > 0 && tally(tokens[i:]).numbers > 0
		isNeeded := len(runs(tokens, lineCells)) == 0 || isSquare(c.cells+1)
		if amongNumbers && isNeeded && labelOf(tokens[i].text, true, 0).role != roleGoal {
			return [][2]int{{0, len(tokens)}} // the word is a cell
		} else if i == 0 && c.cells == 2 && labelOf(tokens[0].text, false, 0).isStartOrGoal() {
			return [][2]int{{1, len(tokens)}}
		}
	}
	return runs(tokens, 3)
}

// readSentence reads a segment that has words. Its runs of cells are rows, and the words before each are its label.
func (r *Reader) readSentence(tokens []token, c counts) {
	end := 0
	for _, run := range rowsIn(tokens, c) {
		words, cells := filled(tokens[end:run[0]]), tokens[run[0]:run[1]]
		if l := labelOf(textOf(words), true, r.line); l.isStartOrGoal() {
			l.doubtful = l.doubtful || l.role == roleGoal && len(cells) < 6 && len(words) > 2
			r.key = l
		} else if r.key.role == roleNone && r.key.id == "" && len(words) <= 3 {
			r.key.id = textOf(words)
		}
		r.addRow(row{tokens: cells, unsure: len(cells) < len(tokens)})
		end = run[1]
	}
	text := textOf(tokens[end:])
	l := labelOf(text, false, r.line)
	l.comment = r.inComment
	mayBeRow := packedRow(tokens) != nil || c.words == 1 && c.cells >= 2
	switch {
	case r.quiet || text == "":
	case l.isStartOrGoal() && r.key.role == roleNone:
		r.addLabel(l)
	case end > 0:
	case len(r.brackets) == 0 && !r.rowOnThisLine():
		r.addRow(row{tokens: tokens, prose: true})
	case mayBeRow:
		r.addRow(row{tokens: tokens, prose: true, unsure: true})
	case r.key.arrow && c.numbers > 0: // it leads to a result such as "6 moves", not to the next line
		r.key = label{}
	}
	if r.lead, r.parted = "", r.parted || r.quiet; !r.quiet && !hasDigit(text) {
		r.lead = text
	}
	r.noteHint(text)
}
