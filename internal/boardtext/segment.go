package boardtext

import (
	"slices"
	"strings"
)

// endSegment passes the segment on as a labelled value or a row, or drops it as prose.
func (p *parser) endSegment(closed bool) {
	row, inList := p.segment, p.inList
	p.segment, p.inList = p.segment[:0], false
	counts := tally(row)
	switch {
	case counts.tiles+counts.words == 0:
		if p.label.role >= roleIgnored && p.label.depth == len(p.brackets) && !p.inObject() {
			p.label = label{}
		}
		return
	case p.label.role == roleIgnored:
		if p.label.depth == len(p.brackets) {
			p.label = label{}
		}
		return
	case p.label.role > roleIgnored && (p.label.depth == len(p.brackets) || counts.tiles <= 2 && p.label.role != roleHeight):
		r := p.label.role
		p.label = label{}
		p.setValue(r, row)
		return
	case p.label.role == roleGoal && p.readGoalName(row, counts):
		return
	}
	if counts.tiles+counts.words <= 4 && (p.block.width != 1 || p.block.rows < 2) && !(p.label.positions || p.block.label.positions && p.block.rows > 0) {
		if tiles, ok := unpackRows(row); ok && (tally(tiles).numbers > 0 || len(tiles) == 4) {
			row, counts = tiles, tally(tiles)
			_, isSize := sizeOf(tiles)
			counts.doubtful = len(tiles) <= 4 && !isSize
		}
	}
	if counts.words > 0 && !p.label.given {
		row, counts = p.leadingLabel(row, counts)
	}
	if p.isProse(row, counts, inList) {
		p.readProse(row, counts)
		return
	}
	counts.doubtful = counts.doubtful || counts.words > 0 || closed && counts.tiles <= 2
	p.addRow(row, counts, p.segmentAt)
}

// leadingLabel takes a label that has no colon, as in "Goal state", off a row.
func (p *parser) leadingLabel(row []token, c counts) ([]token, counts) {
	var words []string
	n := 0
	for ; n < len(row) && (row[n].kind == word || row[n].kind == empty); n++ {
		words = append(words, row[n].text)
	}
	l, rest := labelOf(strings.Join(words, " ")), tally(row[n:])
	switch {
	case c.words > 3 || rest.words > 0 || len(p.brackets) > 0:
	case l.role == roleGoal || l.role == roleStart:
		if p.setLabel(l); rest.tiles < 2 {
			return nil, counts{}
		}
		return row[n:], rest
	case l.role == roleIgnored:
		return nil, counts{}
	}
	return row, c
}

func (p *parser) isProse(row []token, c counts, inList bool) bool {
	switch {
	case c.tiles == 0 || c.tiles <= 5 && slices.ContainsFunc(row, isYear) && slices.ContainsFunc(row, func(t token) bool { return t.gap == gapSlash }):
		return true
	case c.words > 0:
		slip := p.block.rows > 0 && !p.block.isFull() && !p.block.parted && c.tiles+c.words == p.block.width && c.words == 1
		return c.longestRun < 6 && c.numbers <= c.words && !slip
	case c.numbers > 0:
		return false
	case c.letters > 1: // hexadecimal tiles, or a sheet's columns
		return slices.IsSortedFunc(row, func(a, b token) int { return int(a.value - b.value) }) && row[len(row)-1].value == int32(9+c.letters) && !inList ||
			c.empties > 0
	}
	return c.tiles > 1 || p.block.width != 1 || p.block.rows < 2
}

// isYear reports whether the token is part of a date such as 25/12/2026.
func isYear(t token) bool { return t.value >= 1900 && t.value < 2200 }

func (p *parser) readProse(row []token, c counts) {
	if c.words == 0 {
		return // a ruler
	}
	if hint, ok := sizeOf(row); ok && !p.label.given {
		p.endBlock()
		p.setHint(hint)
		return
	}
	for i, t := range row {
		if t.kind != word || !hasDigit(t.text) {
			continue
		}
		if hint, ok := sizeOf(row[i : i+1]); ok && !p.inObject() && p.hint.b == 0 {
			p.endBlock()
			p.setHint(sizeHint{a: hint.a, b: hint.b}) // a title may mean rows by columns
		}
	}
	if p.label.role == roleUnknown || p.inObject() {
		p.label, p.name = label{}, ""
	}
	p.part()
}
