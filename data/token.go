package data

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	number tokenKind = iota
	sign             // for the blank, an open cell or a wall; without text, an empty cell
	letter
	packed // cells that are run together, as in 5cb4
	word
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

type token struct {
	text  string
	at    int32 // the byte of its line at which it starts
	value int16 // of a number
	kind  tokenKind
	gap   gap // before it
}

func (t token) isWord() bool       { return t.kind == word }
func (t token) isEmpty() bool      { return t.text == "" }
func (t token) hasDigits() bool    { return t.kind == number || t.kind == packed }
func (t token) isWholeBoard() bool { return t.kind == packed && len(t.text) >= lineCells }
func (t token) mayBeBlank() bool {
	return t.kind == sign && t.text != "=" || t.kind == number && t.value == 0
}

var (
	// nulls are the blanks of programs, whose tiles may count from 0.
	nulls = strings.Fields("-1 _ none null nil nan")
	signs = append(strings.Fields("- . * ? # = @ □ ■ · ∅ __ ___ -- .. xx blank empty space gap hole na undefined"), nulls...)
)

// spell says what a piece of text is.
func spell(text string) token {
	t := token{text: text, kind: word}
	digits := 0
	for i := 0; i < len(text); i++ {
		if '0' <= text[i] && text[i] <= '9' {
			t.value, digits = 10*t.value+int16(text[i]-'0'), digits+1
		}
	}
	if digits == len(text) && 0 < digits && digits <= 4 {
		t.kind = number
		return t
	}
	if digits > 0 && strings.ContainsAny(text[1:], ".+") {
		value, err := strconv.ParseFloat(text, 64)
		if err == nil && value == math.Trunc(value) && 0 <= value && value < maxCells {
			return token{text: text, value: int16(value)}
		}
	}
	switch {
	case digits == len(text) && digits > 0:
		t.kind = packed
	case text == "", slices.Contains(signs, strings.ToLower(text)):
		t.kind = sign
	case len(text) == 1 && unicode.IsLetter(rune(text[0])):
		t.kind = letter
	case !mayBePacked(text):
	case 2*digits > len(text), 2*digits == len(text) && !unicode.IsLetter(rune(text[0])), digits >= 6, strings.ContainsAny(text, "=*"):
		t.kind = packed
	}
	return t
}

func mayBePacked(text string) bool {
	return len(text) <= 64 && !strings.ContainsFunc(text, func(r rune) bool {
		return (r > unicode.MaxASCII || !isAlphanumeric(r)) && !strings.ContainsRune("_-.*?#=@□■·∅", r)
	})
}

// kinds counts tokens by their kind, but for empty cells.
type kinds [word + 1]int

func kindsOf(tokens []token) *kinds {
	var n kinds
	for i := range tokens {
		if tokens[i].text != "" {
			n[tokens[i].kind]++
		}
	}
	return &n
}

func (n *kinds) withDigits() int { return n[number] + n[packed] }
func (n *kinds) filled() int     { return n[number] + n[sign] + n[letter] + n[packed] + n[word] }

func countBlanks(tokens []token) (n int) {
	for i := range tokens {
		if tokens[i].mayBeBlank() {
			n++
		}
	}
	return n
}

// textOf writes tokens again, much as they stood.
func textOf(tokens []token) string {
	var text strings.Builder
	for _, t := range tokens {
		if text.Len() > 0 && t.text != "" {
			text.WriteString([...]string{"", " ", ", ", " | ", "; ", "/", ", ", " -> "}[t.gap])
		}
		text.WriteString(t.text)
	}
	return text.String()
}

// unpack gives each character its own cell, but for an id and a length beside a whole board. It returns nil for a row that is not packed.
func unpack(tokens []token) (cells []token) {
	longest := len(slices.MaxFunc(tokens, func(a, b token) int { return len(a.text) - len(b.text) }).text)
	for _, t := range tokens {
		text := t.text
		switch {
		case t.isEmpty(), longest >= 6 && t.kind == number && len(text) < 4:
			cells = append(cells, t)
			continue
		case !mayBePacked(text), longest < 6 && len(tokens) > 2 && len(text) != longest:
			return nil
		case len(text) >= 17 && strings.HasPrefix(text, "0x"): // a number, which drops a leading 0
			text = strings.Repeat("0", max(0, 18-len(text))) + text[2:]
		}
		cells = slices.Grow(cells, len(text))
		for i, r := range text {
			cell := spell(text[i : i+utf8.RuneLen(r)])
			cell.at, cell.gap, t.gap = t.at+int32(i), t.gap, gapNone
			cells = append(cells, cell)
		}
	}
	return cells
}
