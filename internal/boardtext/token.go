package boardtext

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"taquin/puzzle"
)

// kind says what a token spells. Those up to letter can be tiles.
type kind uint8

const (
	number kind = iota
	blank       // a symbol or word for the blank
	letter      // a to f: a hexadecimal tile, or b or e for the blank
	empty       // nothing between two separators: the blank, or a margin
	word
	opening
	closing
	colon // or an equals sign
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
	gapGroup
	gapLine
)

type token struct {
	text   string
	value  int32 // 0 for the blank
	at     int32 // byte offset in the line
	kind   kind
	gap    gap
	quoted bool
}

func (t token) isTile() bool { return t.kind <= letter }
func (t token) end() int     { return int(t.at) + len(t.text) }

// spell classifies a text that holds no separator.
func spell(text string) token {
	t := token{text: text, kind: word}
	if len(text) > 0 && len(text) <= 2 && isDigit(text[0]) && isDigit(text[len(text)-1]) {
		value, _ := strconv.Atoi(text)
		return token{text: text, value: int32(value)}
	}
	plain := strings.ToLower(norm.NFKC.String(text))
	if bare := strings.Trim(plain, "*"); bare != "" && len(bare)+2 <= len(plain) {
		plain = bare // Markdown's emphasis
	}
	switch plain {
	case "":
		t.kind = empty
	case "x", "xx", "*", "**", ".", "..", "-", "--", "?", "o", "n", "-1", "-1.", "-1.0", "−1", "@",
		"blank", "empty", "space", "gap", "hole", "none", "null", "nil", "nan", "na",
		"□", "■", "▢", "⬜", "⬛", "·", "•", "×", "–", "—", "−", "∅", "空":
		t.kind = blank
	case "a", "b", "c", "d", "e", "f":
		t.kind, t.value = letter, int32(plain[0]-'a'+10)
	default:
		if strings.Trim(plain, "_") == "" {
			t.kind = blank
		} else if value, ok := wholeNumber(plain); ok {
			t.kind, t.value = number, value
		}
	}
	return t
}

// wholeNumber reads 12, 12.0, 1.2e1 and 0xc.
func wholeNumber(text string) (int32, bool) {
	if !isDigit(text[0]) || strings.Contains(text, "_") {
		return 0, false
	}
	if digits, ok := strings.CutPrefix(text, "0x"); ok {
		value, err := strconv.ParseUint(digits, 16, 8)
		return int32(value), err == nil
	}
	value, err := strconv.ParseFloat(text, 64)
	return int32(min(value, math.MaxInt32)), err == nil && value == math.Trunc(value)
}

func isDigit(c byte) bool       { return c-'0' < 10 }
func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// unpack appends a tile for each character of a text such as "1238_4765". It
// returns the set of those tiles, or 0 if some character is none.
func unpack(tiles []token, packed token) ([]token, uint32) {
	text := norm.NFKC.String(packed.text)
	if len(text) >= 17 && strings.EqualFold(text[:2], "0x") {
		if text = text[2:]; len(text) == 15 && !strings.Contains(text, "0") {
			text = "0" + text // a number drops its leading zero
		}
	}
	if len(text) > 16 {
		return tiles, 0
	}
	set := uint32(0)
	for i := range len(text) {
		t := token{text: text[i : i+1], at: packed.at}
		switch c := text[i] | 0x20; {
		case isDigit(text[i]):
			t.value = int32(text[i] - '0')
		case c >= 'a' && c <= 'f':
			t.kind, t.value = letter, int32(c-'a'+10)
		case strings.Contains("_xX*.-", t.text):
			t.kind = blank
		default:
			return tiles, 0
		}
		if i == 0 {
			t.gap = max(packed.gap, gapDash)
		}
		tiles = append(tiles, t)
		set |= 1 << t.value
	}
	return tiles, set
}

// unpackBoard appends the tiles of a whole packed board, even of one with a
// slip in it, and reports whether the token is one.
func unpackBoard(tiles []token, packed token) ([]token, bool) {
	if len(packed.text) < 6 {
		return tiles, false
	}
	more, set := unpack(tiles, packed)
	n := len(more) - len(tiles)
	slips := 0
	if n >= 8 && n != 10 || n == 10 && set>>10 == 0 {
		slips = 2
	}
	if n == 8 && set>>9 != 0 {
		slips = 0 // more likely a date or a hash
	}
	inRange := set & (1<<(n+1) - 1)
	if n == 9 && set>>10&(set>>10-1) == 0 {
		inRange = set
	}
	if n < 6 || bits.OnesCount32(inRange) < n-slips {
		return tiles, false
	}
	return more, true
}

// unpackRows reads rows such as "123/456/780". No row of tiles looks like
// them: boards so narrow have no numbers so great.
func unpackRows(row []token) ([]token, bool) {
	var tiles []token
	all, width, count := uint32(0), 0, 0
	for _, t := range row {
		if t.kind == empty {
			continue
		}
		if count++; len(t.text) < 3 || len(t.text) > 4 || count > 4 || width != 0 && len(t.text) != width || t.kind == blank ||
			t.kind == number && strings.Contains(t.text, ".") && count > 1 && strings.HasSuffix(t.text, ".0") {
			return row, false
		}
		var set uint32
		t.gap = max(t.gap, gapSlash)
		if tiles, set = unpack(tiles, t); set == 0 {
			return row, false
		}
		all, width = all|set, len(t.text)
	}
	if count == 0 || bits.OnesCount32(all) < len(tiles)-(count-1) {
		return row, false
	}
	return tiles, true
}

// sizeHint is a size that the text states.
type sizeHint struct {
	a, b    int  // b is 0 for a lone number, which may as well be a count or an id
	ordered bool // a is the width
	binding bool // the next board must have this size
}

// sizeOf reads "4", "4 4", "4 x 4" and "4x4".
func sizeOf(row []token) (sizeHint, bool) {
	var parts [3]token
	n := 0
	for _, t := range row {
		if t.kind == empty {
			continue
		}
		if n == len(parts) {
			return sizeHint{}, false
		}
		parts[n] = t
		n++
	}
	first, last := parts[0], parts[max(n-1, 0)]
	switch {
	case n == 1 && first.kind == number:
		return sizeHint{a: int(first.value), binding: true}, true
	case n == 1 && first.kind == word:
		size, err := puzzle.ParseSize(norm.NFKC.String(first.text))
		return sizeHint{size.Width, size.Height, true, true}, err == nil
	case n == 2 || n == 3 && strings.Contains("x X × * by", parts[1].text):
		size := puzzle.Size{Width: int(first.value), Height: int(last.value)}
		return sizeHint{size.Width, size.Height, n == 3, true}, first.kind == number && last.kind == number && size.Validate() == nil
	}
	return sizeHint{}, false
}

// sizeFor returns the stated size of a grid of the given width, if it has one.
func (h sizeHint) sizeFor(width int) (puzzle.Size, bool) {
	switch {
	case width < 2:
	case h.a == width && h.b == 0:
		return puzzle.Size{Width: width, Height: width}, true
	case h.a == width:
		return puzzle.Size{Width: width, Height: h.b}, true
	case h.b == width:
		return puzzle.Size{Width: width, Height: h.a}, true
	}
	return puzzle.Size{}, false
}
