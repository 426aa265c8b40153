package data

import (
	"slices"
	"strings"

	"taquin/internal/grid/rules"
)

// tiles returns what each cell holds. Where the size is sure, the number of cells may be the blank.
func (f frame) tiles(cells []token, sizeIsSure bool) (labels []int, fromZero bool, err *Error) {
	labels = make([]int, len(cells))
	letters, numbers, blanks, null := 0, 0, countBlanks(cells), false
	for i := range cells {
		t := &cells[i]
		switch {
		case t.kind == number && t.value > 0:
			labels[i] = int(t.value)
			numbers++
		case t.kind == letter:
			letters++
		case t.kind > letter:
			return nil, false, errorAt(0, "%.20q is no tile, and no sign for the blank", t.text)
		case t.text == "=":
			labels[i] = rules.Wall
			letters++ // so that a lone letter is a tile
		case f.goal && (t.text == "*" || t.text == "-1" && !f.fromZero):
			labels[i] = rules.Any
		case t.kind == sign:
			null = slices.Contains(nulls, strings.ToLower(t.text))
		}
	}
	fromZero = blanks == 2 && null && !slices.Contains(labels, len(cells)-1) && slices.ContainsFunc(cells, func(t token) bool { return t.text == "0" })
	for i := range cells {
		t := &cells[i]
		if t.kind == letter {
			labels[i] = int(t.text[0]|0x20-'a') + 1 + 9*min(numbers, 1)
		}
		switch {
		case t.kind == number && fromZero:
			labels[i]++
		case blanks > 0:
		case t.kind == letter && (letters == 1 || labels[i] > len(cells)), sizeIsSure && !f.alike && labels[i] == len(cells):
			labels[i] = 0
		}
	}
	if f.goal && blanks == 1 {
		labels[slices.IndexFunc(cells, token.mayBeBlank)] = 0 // only the blank is left for a lone open cell
	}
	return labels, fromZero, f.check(labels, cells)
}

func (f frame) check(labels []int, cells []token) *Error {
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
		return errorAt(0, "tile %d occurs more than once, and tile %d is missing", repeated, slices.Index(seen[1:], false)+1).give("alike", "")
	}
	return nil
}
