package boardtext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// readBoard settles which of a block's cells are tiles. It tries each way to
// take the words and empty cells, the most literal first. ends holds the length
// of each row's line.
func (p *parser) readBoard(cells []token, ends []int, f frame) (reading, error) {
	c := tally(cells)
	if c.tiles > 0 && c.tiles == len(cells) && c.letters == 0 {
		found, err := p.readLayouts(cells, f)
		if side := int(cells[0].value); err != nil && side > 1 && len(cells) == side*side+2 && cells[1].value == cells[0].value && len(ends) == 1 {
			return p.readLayouts(cells[2:], f) // "3 3" before the tiles
		}
		if err == nil || len(ends) == 1 {
			return found, err
		}
	}
	cells = slices.Clone(cells)
	if c.letters > 0 && c.letters < 5 { // too few for hexadecimal
		for i, t := range cells {
			if t.kind == letter && (t.value == 11 || t.value == 14) {
				cells[i].kind, cells[i].value = blank, 0
			} else if t.kind == letter {
				cells[i].kind = word
			}
		}
	}
	rows := splitRows(cells, gapLine)
	var tries [][]token
	var name string
	var stray token
	if len(rows) == 1 {
		cells, name, stray = cutWords(cells)
		tries = lineTries(cells)
	} else {
		if i := slices.IndexFunc(cells, func(t token) bool { return t.kind == word }); i >= 0 {
			stray = cells[i]
		}
		tries = [][]token{dropEmptyColumns(rows), without(cells, empty, word), fillByAlignment(rows, ends)}
		if slices.ContainsFunc(cells, func(t token) bool { return t.isTile() && t.value == 0 }) {
			tries[0], tries[1] = tries[1], tries[0] // its message is the better one
		}
	}
	var firstErr error
	for _, try := range tries {
		if len(try) == 0 {
			continue
		}
		found, err := p.readLayouts(try, f)
		if err != nil && name != "" && f.layout.hasID() { // the name is the layout's id
			named := f
			named.named = true
			found, err = p.readLayouts(try, named)
		}
		if err == nil {
			found.id = cmp.Or(found.id, name)
			return found, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	if len(rows) > 2 { // the first row may be a size, or number the columns
		hint, isSize := sizeOf(rows[0])
		if isSize && f.hint.a == 0 {
			f.hint = hint
		}
		if isSize && f.hint == hint && (hint.b > 0 || hint.a*hint.a == c.tiles-1) || numbersColumns(rows[0]) && len(rows) == len(rows[0])+1 {
			if found, err := p.readLayouts(without(cells[len(rows[0]):], empty), f); err == nil {
				return found, nil
			}
		}
	}
	if stray.kind == word || firstErr == nil {
		firstErr = notATile(stray)
	}
	return reading{id: name}, firstErr
}

func notATile(t token) error { return fmt.Errorf("%.40q is not a tile", t.text) }

func splitRows(cells []token, at gap) (rows [][]token) {
	start := 0
	for i := 1; i <= len(cells); i++ {
		if i == len(cells) || cells[i].gap >= at {
			rows, start = append(rows, cells[start:i]), i
		}
	}
	return rows
}

// keep returns some of the cells, each with the strongest gap since the one before.
func keep(cells []token, wanted func(i int) bool) []token {
	kept, carried := make([]token, 0, len(cells)), gapSpace
	for i, t := range cells {
		if carried = max(carried, t.gap); wanted(i) {
			t.gap, carried = carried, gapSpace
			kept = append(kept, t)
		}
	}
	return kept
}

func without(cells []token, kinds ...kind) []token {
	return keep(cells, func(i int) bool { return !slices.Contains(kinds, cells[i].kind) })
}

// cutWords returns the longest run of cells without a word, the name before it,
// and a word that may stand where a tile should.
func cutWords(cells []token) (run []token, name string, stray token) {
	from, to, start := 0, 0, 0
	for i := 0; i <= len(cells); i++ {
		if i == len(cells) || cells[i].kind == word {
			if i-start > to-from {
				from, to = start, i
			}
			start = i + 1
		}
	}
	before, after := without(cells[:from], empty), without(cells[to:], empty)
	if len(before) > 0 && len(before) <= 3 {
		texts := make([]string, len(before))
		for i, t := range before {
			texts[i] = t.text
		}
		name = strings.Join(texts, " ")
	}
	numbersBefore, numbersAfter := tally(before).numbers, tally(after).numbers
	if numbersBefore > 0 || len(before) > 1 && cells[from-1].gap > gapSpace {
		stray = cells[from-1]
	} else if numbersAfter > 0 || len(after) > 0 && !isSquare(to-from) {
		stray = cells[to]
	}
	if to-from < 8 && numbersBefore+numbersAfter > 2 {
		return nil, name, stray
	}
	return cells[from:to], name, stray
}

// lineTries lists the ways to take the empty cells of a one-line board.
func lineTries(cells []token) (tries [][]token) {
	from, to := 0, len(cells)
	for from < to && cells[from].kind == empty {
		from++
	}
	for from < to && cells[to-1].kind == empty {
		to--
	}
	if inner := tally(cells[from:to]).empties; inner == 1 && cells[to-1].text != "0" {
		tries = append(tries, cells[from:to])
	}
	tries = append(tries, without(cells, empty))
	// A frame leaves as many empty cells on one side as on the other.
	if after := len(cells) - to; from > after {
		tries = append(tries, cells[from-1:to])
	} else if after > from {
		tries = append(tries, cells[from:to+1])
	}
	return tries
}

// dropEmptyColumns removes a grid's margins, so that an empty cell that remains is the blank.
func dropEmptyColumns(rows [][]token) (cells []token) {
	used := map[int]bool{}
	for _, row := range rows {
		for column, t := range row {
			if column > 0 && t.gap == gapSpace && row[column-1].isTile() {
				return nil // the separators are only a frame
			}
			used[column] = used[column] || t.isTile()
		}
	}
	for _, row := range rows {
		cells = append(cells, keep(row, func(column int) bool { return used[column] && row[column].kind != word })...)
	}
	return cells
}

// fillByAlignment finds a blank that is drawn as spaces: one row is a tile
// short, and its tiles stand exactly below or above the others.
func fillByAlignment(rows [][]token, ends []int) (cells []token) {
	var model []token
	tidy := make([][]token, len(rows))
	for i, row := range rows {
		if tidy[i] = without(row, empty, word); len(tidy[i]) > len(model) {
			model = tidy[i]
		}
	}
	for i, row := range tidy {
		if len(row) == len(model) {
			cells = append(cells, row...)
			continue
		}
		if len(row) != len(model)-1 || len(ends) != len(rows) {
			return nil
		}
		filled, used := false, -1 // used is where the last tile ends
		for column, above := range model {
			t := token{kind: blank}
			if len(row) > 0 && (row[0].at == above.at || row[0].end() == above.end()) {
				t, row, used = row[0], row[1:], row[0].end()
			} else if filled || ends[i] <= int(above.at) || used >= int(above.at) || len(row) > 0 && int(row[0].at) <= above.end() {
				return nil
			} else {
				filled = true
			}
			t.gap = model[column].gap
			cells = append(cells, t)
		}
	}
	return cells
}
