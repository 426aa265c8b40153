package boardtext

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"taquin/puzzle"
)

var (
	manyDigits = regexp.MustCompile(`^(\D*\d){8}`)
	hexRow     = regexp.MustCompile(`^[[:xdigit:]]{2,8}$`)
	goalHint   = regexp.MustCompile(`(?i)\b(?:snail|spiral)\b|\bblank[ _-]first\b|\b(?:blank|empty|gap|zero)\b.{0,30}\b(?:ends?|must|should|belongs)\b.{0,30}\b(?:top|upper|first|cent(?:re|er)|middle)\b`)
)

// numberAbove is a number that stands above a board. One with a name, as in "N = 8", needs no explaining.
type numberAbove struct {
	token
	line  int
	named bool
}

func (n numberAbove) isNamed() bool { return n.named }

// setHeading accounts for a row that is no part of a board: as a label, a size, a number above a board, or words.
func (r *Reader) setHeading(w row) {
	if w.after != nil && w.after.role == roleGoal { // "(b) Goal state"
		w.label = *w.after
	}
	r.holdLabel(w.label)
	cells := filled(beforeHash(w.tokens))
	size, isSize := sizeOf(cells)
	c, bare := tally(cells), !w.unsure && w.label.line != w.line && w.label.id == ""
	isNumbers := c.words+c.letters == 0 && c.cells <= 2 && (c.numbers > 0 || textOf(cells) == "-1")
	switch s := r.scope(); {
	case len(cells) == 0:
		return
	case isSize && size.b > 0 && (bare || size.ordered):
		if !size.fits(puzzle.Size{Width: s.size.a, Height: s.size.b}) {
			r.dropSize()
		}
		s.size, r.sizeLine = size, w.line
		return
	case bare && isNumbers:
		for _, t := range cells {
			r.above = append(r.above, numberAbove{t, w.line, false})
		}
		if len(r.above) > 8 {
			r.accountForNumbers(nil)
		}
		if !r.label.arrow {
			return
		}
	case w.quiet || w.label.role == roleGoal:
	case isNumbers && len(textOf(cells)) <= 2 && len(r.above) < 8:
		r.above = append(r.above, numberAbove{cells[0], w.line, true})
		if w.label.id == "" {
			return
		}
	case r.mayMatter(w, cells, bare):
		r.leaveOut(w.line, textOf(cells))
	case c.words == 0 && w.label.id == "":
		return
	}
	for i, t := range cells {
		if size, ok := sizeOf(cells[i : i+1]); ok && t.isWord() && !r.scope().size.binding {
			r.scope().size = sizeHint{a: size.a, b: size.b} // a title may mean rows by columns
		}
	}
	r.loosenLabel(w)
}

// mayMatter reports whether the cells of a heading might change the question.
func (r *Reader) mayMatter(w row, cells []token, bare bool) bool {
	c, text := tally(cells), textOf(cells)
	namesColumns := cells[len(cells)-1].value == cells[0].value+int32(len(cells)-1)
	switch {
	case w.prose && manyDigits.MatchString(text):
		return true
	case c.words == 1 && len(cells) == 1: // a weight, perhaps, or a packed row
		return hasDigit(text) && bare && !hasLetter(text) || hexRow.MatchString(text) && (hasDigit(text) || text == strings.ToUpper(text))
	case c.numbers > 2 && !w.prose:
		return w.unsure && !r.inObject() || len(cells) < lineCells && !namesColumns || c.words == 0 && c.letters >= 6
	}
	isLabelsValue := c.numbers == 2 && w.label.role != roleNone && w.label.line == w.line
	return c.words == 0 && (c.letters >= 6 || isLabelsValue)
}

// holdLabel keeps a heading's label for the next block.
func (r *Reader) holdLabel(l label) {
	switch held := r.label; {
	case l.role == roleNone && (l.id == "" || held.role != roleNone):
		return
	case held.isStartOrGoal() && l.role == roleBoard && l.id == "": // it says less
		return
	case held.role == roleGoal && l.role != roleGoal:
		r.dropLabel()
	}
	l.id = cmp.Or(l.id, r.label.id)
	r.label = l
}

// loosenLabel weakens the tie between the held label and its board, as a row stands between them.
func (r *Reader) loosenLabel(between row) {
	r.label.id, r.label.doubtful = "", true
	switch {
	case r.label.arrow:
		r.label = label{}
	case r.label.role != roleGoal:
		r.label = label{role: r.label.role}
	case between.label.role == roleGoal:
		if r.label.colon = false; between.numbers > 2 {
			r.dropLabel()
		}
	}
}

// dropLabel gives up a label that no board followed.
func (r *Reader) dropLabel() {
	if r.label.role == roleGoal && !r.label.arrow && !r.label.faint {
		r.warnOfGoal(r.label.line)
	}
	r.label = label{}
}

func (r *Reader) warnOfGoal(line int) {
	if !r.Goals && line != r.goalWarned {
		r.goalWarned = line
		r.warn(Errorf(Unread, line, "this speaks of a goal, but none is read from it").Give("goal", ""))
	}
}

// noteHint remembers the first words that describe a goal without calling it one.
func (r *Reader) noteHint(text string) {
	if r.hintLine == 0 && len(text) >= 5 && !r.quiet && goalHint.MatchString(text) {
		r.hintLine = r.line
	}
}

// dropSize warns of a size that no board followed.
func (r *Reader) dropSize() {
	if r.sizeLine > r.last.Line {
		r.warn(Errorf(Unread, r.sizeLine, "this is taken as a size, but no board has it"))
	}
}

// accountForNumbers explains those above a block: as its size, its position, the cell of its goal's blank, or a count of boards.
func (r *Reader) accountForNumbers(b *block) {
	above := r.above
	if r.above = nil; b == nil {
		for _, n := range slices.DeleteFunc(above, numberAbove.isNamed) {
			r.leaveOut(n.line, n.text)
		}
		return
	} else if b.err != nil { // its error is enough
		return
	}
	if n := len(above); n >= 2 && r.explainsTwo(b, above[n-2], above[n-1]) {
		above = above[:n-2]
	}
	above = slices.DeleteFunc(above, numberAbove.isNamed)
	size, startsText := b.found.board.Size(), r.yielded == 0 && r.start == nil && r.count == nil
	for i, n := range above {
		value := int(n.value)
		fits := value > 0 && sizeHint{a: value}.fits(size)
		if mayCount := !fits || len(above) > 1 && value != size.Width; i == 0 && startsText && value > 1 && mayCount {
			r.count = &n
		} else if !fits && value != r.yielded+1 {
			r.leaveOut(n.line, n.text)
		}
	}
}

// explainsTwo takes two numbers as a block's size, or as its number of tiles and the cell of its goal's blank.
func (r *Reader) explainsTwo(b *block, first, second numberAbove) bool {
	size, tiles, cell := b.found.board.Size(), int(first.value), int(second.value)
	switch {
	case tiles > 0 && cell > 0 && sizeHint{a: tiles, b: cell}.fits(size):
		return true
	case tiles != size.Cells()-1:
		return false
	case second.text == "-1" || cell == tiles: // the usual goal
		return true
	case tiles < 8 || cell > tiles || cell == size.Width || second.kind != number || r.scope().board != b:
		return false
	}
	cells := make([]token, size.Cells())
	for i := range cells {
		if i < cell {
			cells[i].value = int32(i + 1)
		} else if i > cell {
			cells[i].value = int32(i)
		}
	}
	b.goal = &block{rows: []row{{tokens: cells}}, line: second.line}
	r.warn(Errorf(Unread, second.line, "%d is taken as the cell of the goal's blank, counted from 0", cell))
	return true
}

// suspectGoal warns of a board whose lead may call it the goal of the one before, in other words.
// Words that tell nothing matter only if the text turns out to have just these two boards.
func (r *Reader) suspectGoal(b, before *block) {
	l, lead := b.label, b.rows[0].lead
	newName := l.role == roleNone && l.colon && l.id != "" && !hasDigit(l.id) && before.label.id == ""
	if lead == "" && !newName {
		return
	}
	warning := Errorf(Unread, b.line, "this is taken as another board, not as the goal of that on line %d", before.line).Give("pairs", "")
	switch {
	case strings.HasPrefix(strings.ToLower(lead), "no "): // "No solution"
	case newName || namesOutcome(lead):
		r.warn(warning)
	case r.yielded == 0 && l.line != b.line && !hasDigit(lead) && (len(before.rows) == 0 || lead != before.rows[0].lead):
		r.ifTwo = warning
	}
}
