package data

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// tokenKind is one bit of a set of kinds.
type tokenKind uint8

const (
	number tokenKind = 1 << iota
	sign             // for the blank, an open cell or a wall
	empty            // a cell with no text
	letter
	packed // cells that are run together, as in 5cb4
	word

	digits = number | packed
)

// gap is what parts two tokens. A greater one parts rows, where a lesser one parts cells.
type gap uint8

const (
	gapNone gap = iota
	gapSpace
	gapComma // or a tab
	gapPipe
	gapSemicolon
	gapSlash
	gapLine // within brackets
	gapArrow
)

// token has no more than four fields, so that the compiler keeps it in registers.
type token struct {
	text  string
	value int16 // of a number
	kind  tokenKind
	place
}

type place struct {
	at  int32 // the byte of its line at which a token starts
	gap gap   // before it
}

func (t token) is(kinds tokenKind) bool { return t.kind&kinds != 0 }
func (t token) isWholeBoard() bool      { return t.kind == packed && len(t.text) >= lineCells }
func (t token) mayBeBlank() bool {
	return t.is(sign|empty) && t.text != "=" || t.kind == number && t.value == 0
}

var (
	// nulls are the blanks of programs, whose tiles may count from 0.
	nulls = strings.Fields("-1 _ none null nil nan")
	signs = append(strings.Fields("- . * ? # = @ □ ■ · ∅ __ ___ -- .. xx blank empty space gap hole na undefined"), nulls...)
)

// spell says what a piece of text is.
func spell(text string) token {
	t, n := token{text: text, kind: word}, 0
	for i := range len(text) {
		if '0' <= text[i] && text[i] <= '9' {
			t.value, n = 10*t.value+int16(text[i]-'0'), n+1
		}
	}
	if 0 < n && n <= 4 && n == len(text) {
		t.kind = number
		return t
	} else if n > 0 && strings.ContainsAny(text[1:], ".+") {
		value, err := strconv.ParseFloat(text, 64)
		if err == nil && value == math.Trunc(value) && 0 <= value && value < maxCells {
			return token{text: text, value: int16(value), kind: number}
		}
	}
	switch {
	case text == "":
		t.kind = empty
	case slices.Contains(signs, strings.ToLower(text)):
		t.kind = sign
	case len(text) == 1 && unicode.IsLetter(rune(text[0])):
		t.kind = letter
	case !mayBePacked(text):
	case 2*n > len(text), 2*n == len(text) && !unicode.IsLetter(rune(text[0])), n >= minRun, strings.ContainsAny(text, "=*"):
		t.kind = packed
	}
	return t
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func hasDigit(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return '0' <= r && r <= '9' })
}

func mayBePacked(text string) bool {
	return len(text) <= 64 && !strings.ContainsFunc(text, func(r rune) bool {
		return (r > unicode.MaxASCII || !isAlphanumeric(r)) && !strings.ContainsRune("_-.*?#=@□■·∅", r)
	})
}

type tokens []token

func tokensOf(text string) (all tokens) {
	for piece := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isAlphanumeric(r) }) {
		all = append(all, spell(piece))
	}
	return all
}

func (ts tokens) count(kinds tokenKind) (n int) {
	for i := range ts {
		if ts[i].is(kinds) {
			n++
		}
	}
	return n
}

// width leaves out empty cells, which may be padding.
func (ts tokens) width() int { return ts.count(^empty) }

// span returns the tokens from the first of some kinds to the last, as indices.
func (ts tokens) span(kinds tokenKind) (from, to int) {
	for to = len(ts); to > 0 && !ts[to-1].is(kinds); to-- {
	}
	return max(0, slices.IndexFunc(ts, func(t token) bool { return t.is(kinds) })), to
}

// gaps returns the least and the greatest gap between the tokens.
func (ts tokens) gaps() (least, most gap) {
	least = gapArrow
	for i := 1; i < len(ts); i++ {
		least, most = min(least, ts[i].gap), max(most, ts[i].gap)
	}
	return least, most
}

// String writes the tokens again, much as they stood.
func (ts tokens) String() string {
	var text strings.Builder
	for _, t := range ts {
		if text.Len() > 0 && t.text != "" {
			text.WriteString([...]string{"", " ", ", ", " | ", "; ", "/", ", ", " -> "}[t.gap])
		}
		text.WriteString(t.text)
	}
	return text.String()
}

// unpacked gives each character its own cell, but for an id and a length beside a whole board. It returns nil for a row that is not packed.
func (ts tokens) unpacked() (cells tokens) {
	longest := len(slices.MaxFunc(ts, func(a, b token) int { return len(a.text) - len(b.text) }).text)
	for _, t := range ts {
		text := t.text
		switch {
		case t.kind == empty, longest >= minRun && t.kind == number && len(text) < 4:
			cells = append(cells, t)
			continue
		case t.kind != packed && !mayBePacked(text), longest < minRun && len(ts) > 2 && len(text) != longest:
			return nil
		case len(text) >= 17 && strings.HasPrefix(text, "0x"): // a number, which drops a leading 0
			text = strings.Repeat("0", max(0, 18-len(text))) + text[2:]
		}
		cells = slices.Grow(cells, len(text))
		for char := range strings.SplitSeq(text, "") {
			cell := spell(char)
			cell.place, t.place = t.place, place{at: t.at + 1}
			cells = append(cells, cell)
		}
	}
	return cells
}
