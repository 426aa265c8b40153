package boardtext

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// kind says what a token spells. Those up to hash can be cells.
type kind uint8

const (
	number kind = iota
	symbol      // a sign, or a word that is usual for the blank
	letter      // a tile, or the blank
	hash        // the blank, or the start of a comment
	empty       // nothing between two separators: the blank, or a margin
	word
	opening
	closing
	colon // or an equals sign
	arrow
)

// gap is what stands before a token. The later ones part more strongly.
type gap uint8

const (
	gapSpace gap = iota
	gapDash
	gapTab
	gapComma
	gapPipe
	gapSemicolon
	gapSlash
	gapWrap // a line end inside a list
	gapLine
)

type token struct {
	text   string
	value  int32 // a number's, or a letter's place in the alphabet
	at     int32 // byte offset in the line
	kind   kind
	gap    gap
	quoted bool
}

func (t token) isCell() bool     { return t.kind <= hash }
func (t token) isHash() bool     { return t.kind == hash }
func (t token) isEmpty() bool    { return t.kind == empty }
func (t token) isFilled() bool   { return t.kind != empty }
func (t token) isWord() bool     { return t.kind == word }
func (t token) isBareWord() bool { return t.kind == word && !t.quoted }
func (t token) end() int32       { return t.at + int32(len(t.text)) }

func isDigit(c byte) bool        { return c-'0' < 10 }
func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
func hasDigit(text string) bool  { return strings.ContainsFunc(text, unicode.IsDigit) }
func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

var blankWords = strings.Fields("xx -1 -1. -1.0 −1 blank empty space gap hole none null nil nan na n/a 空")

// spell classifies a text that holds no separator. A number may be written as 12, 12.0, 1.2e1 or 0xc.
func spell(text string) token {
	plain := strings.ToLower(norm.NFKC.String(text))
	if bare := strings.Trim(plain, "*"); bare != "" && len(bare)+2 <= len(plain) {
		plain = bare // Markdown's emphasis
	}
	switch {
	case plain == "":
		return token{text: text, kind: empty}
	case len(plain) == 1 && plain[0]-'a' < 26:
		return token{text: text, kind: letter, value: int32(plain[0] - 'a' + 1)}
	case isDigit(plain[0]) && !strings.Contains(plain, "_"):
		if len(plain) <= 4 && strings.HasPrefix(plain, "0x") {
			plain += "p0"
		}
		if value, err := strconv.ParseFloat(plain, 64); err == nil && value == math.Trunc(value) {
			return token{text: text, value: int32(min(value, math.MaxInt32))}
		}
	case slices.Contains(blankWords, plain), strings.Trim(plain, "_") == "", !strings.ContainsFunc(plain, isAlphanumeric) && len([]rune(text)) <= 2:
		return token{text: text, kind: symbol}
	}
	return token{text: text, kind: word}
}

// unpack appends a cell for each character of a token such as "1238_4765".
func unpack(cells []token, packed token) []token {
	text, first := packed.text, len(cells)
	if len(text) >= 17 && strings.EqualFold(text[:2], "0x") {
		if text = text[2:]; len(text) == 15 && !strings.Contains(text, "0") {
			text = "0" + text // a number drops its leading zero
		}
	}
	before := gapSpace
	for i, c := range text {
		if c == '/' {
			before = gapSlash
			continue
		}
		cell := spell(string(c))
		cell.at, cell.gap, before = packed.at+int32(i), before, gapSpace
		cells = append(cells, cell)
	}
	if len(cells) == first {
		return cells
	}
	cells[first].gap = max(packed.gap, gapDash)
	return cells
}

// unpackBoard returns the cells of a token that is a whole packed board, even one with a slip in it.
func unpackBoard(packed token) []token {
	if len(packed.text) < 6 || len(packed.text) > 48 || strings.Contains(packed.text, " ") {
		return nil
	}
	if strings.Contains(packed.text, "0") {
		packed.text = strings.TrimSuffix(packed.text, ".") // it ends a sentence
	}
	cells := unpack(nil, packed)
	n, c, tiles, slips := len(cells), tally(cells), uint64(0), 0
	for _, tile := range values(nil, cells, false) {
		if tile <= n {
			tiles |= 1 << max(tile, 0)
		}
	}
	mostlyDigits := 2*c.numbers > n && (c.letters <= 1 || n > 10) && c.blanks <= 2 && c.numbers+c.letters >= n-1
	if n >= lineCells && mostlyDigits && !strings.Contains(packed.text, ".") {
		slips = 2 // shorter texts, and those of letters, are more likely something else
	}
	if n < 6 || c.words > 0 || bits.OnesCount64(tiles) < n-slips {
		return nil
	}
	return cells
}

// counts describes some tokens.
type counts struct {
	cells, numbers, letters, words int
	blanks, hashes                 int  // the former are zeros and signs
	hasRows                        bool // they show rows of their own, as "1 2/3 0" does
}

func tally(tokens []token) (c counts) {
	weakest, strongest := gapLine, gapSpace
	for i := range tokens {
		t := &tokens[i]
		switch t.kind {
		case word:
			c.words++
		case number:
			c.numbers++
		case letter:
			c.letters++
		case hash:
			c.hashes++
		}
		if t.kind <= hash {
			if c.cells++; c.cells > 1 {
				weakest, strongest = min(weakest, t.gap), max(strongest, t.gap)
			}
			if t.value == 0 {
				c.blanks++
			}
		}
	}
	c.hasRows = strongest >= gapSemicolon && weakest < strongest
	return c
}

// without leaves some tokens out, and gives the next one the strongest gap of those.
func without(tokens []token, unwanted func(token) bool) []token {
	kept, carried := make([]token, 0, len(tokens)), gapSpace
	for _, t := range tokens {
		if carried = max(carried, t.gap); !unwanted(t) {
			t.gap, carried = carried, gapSpace
			kept = append(kept, t)
		}
	}
	return kept
}

func filled(tokens []token) []token {
	for i := range tokens {
		if tokens[i].isEmpty() {
			return without(tokens, token.isEmpty)
		}
	}
	return tokens
}

func textOf(tokens []token) string {
	var texts []string
	for _, t := range filled(tokens) {
		texts = append(texts, t.text)
	}
	return strings.Join(texts, " ")
}
