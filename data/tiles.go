package data

import (
	"slices"
	"strings"

	"taquin/internal/grid/rules"
)

// tiles finds what each cell holds. Where the size is sure, the number of cells may be the blank.
func (b *block) tiles(cells tokens, sizeIsSure bool) *Error {
	f, blanks, null, hasNumbers := &b.frame, 0, false, false
	for _, t := range cells {
		if t.is(packed | word) {
			return errorAt(0, "%.20q is no tile, and no sign for the blank", t.text)
		} else if t.mayBeBlank() {
			blanks++
			null = null || t.kind == sign && slices.Contains(nulls, strings.ToLower(t.text)) && (t.text != "-1" || !f.goal || f.fromZero)
		}
		hasNumbers = hasNumbers || t.kind == number && t.value > 0
	}
	has := func(value int) bool {
		return slices.ContainsFunc(cells, func(t token) bool { return t.kind == number && int(t.value) == value })
	}
	b.labels, b.fromZero = make([]int, len(cells)), blanks == 2 && null && has(0) && !has(len(cells)-1)
	isLoneLetter := blanks == 0 && cells.count(letter|sign) == 1 // beside a wall, it is a tile
	for i, t := range cells {
		tile := 0
		switch {
		case t.kind == number && b.fromZero:
			tile = int(t.value) + 1
		case t.kind == number:
			tile = int(t.value)
		case t.kind == letter && hasNumbers:
			tile = int(t.text[0]|0x20-'a') + 10
		case t.kind == letter:
			tile = int(t.text[0]|0x20-'a') + 1
		case t.text == "=":
			tile = rules.Wall
		case f.goal && blanks > 1 && (t.text == "*" || t.text == "-1" && !f.fromZero): // only the blank is left for a lone open cell
			tile = rules.Any
		}
		if blanks == 0 && (t.kind == letter && (isLoneLetter || tile > len(cells)) || sizeIsSure && !f.alike && tile == len(cells)) {
			tile = 0
		}
		b.labels[i] = tile
	}
	return f.check(b.labels, cells)
}

func (f frame) check(labels []int, cells tokens) *Error {
	seen, repeated := make([]bool, len(labels)+1), -1
	for i, tile := range labels {
		switch {
		case tile < 0, f.alike && tile > 0:
		case tile >= len(labels):
			return errorAt(0, "%q is no tile of a board with %d cells, and no sign for the blank", cells[i].text, len(labels))
		case seen[tile]:
			repeated = tile
		default:
			seen[tile] = true
		}
	}
	switch {
	case repeated == 0:
		return errorAt(0, "the blank occurs more than once, and a board has just one")
	case !seen[0] && !slices.Contains(labels, rules.Any):
		return errorAt(0, "the blank is missing")
	case repeated > 0:
		return errorAt(0, "tile %d occurs more than once, and tile %d is missing", repeated, slices.Index(seen[1:], false)+1).give("alike")
	}
	return nil
}
