package boardtext

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

var (
	colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")
	// Brackets that belong to a type or a name: S[4][4], [3][3]int, int[][].
	subscripts = regexp.MustCompile(`^(?:\[\s*[\w.*]*\s*\]){1,8}`)
	drawnCell  = regexp.MustCompile(`^\[ *([^\s\[\],;/|"']{0,2}) *\]`)
	numbering  = regexp.MustCompile(`^#\d+[:.)]`)
	dashed     = regexp.MustCompile(`^\d{1,3}(?:-\d{1,3}){2,}$`)
)

// punctuation returns the ASCII character that does the job of the one at the
// start of text, or 0 if that is part of a word, and its length.
func punctuation(text string) (byte, int) {
	r, n := rune(text[0]), 1
	if r >= utf8.RuneSelf {
		r, n = utf8.DecodeRuneInString(text)
		if p := width.LookupRune(r); p.Kind() == width.EastAsianFullwidth {
			r = p.Narrow()
		}
	}
	switch r {
	case ' ', '\t', '\n', ',', ';', '|', '/', ':', '=', '(', ')', '[', ']', '{', '}':
		return byte(r), n
	case '、':
		return ',', n
	case '│', '┃', '║', '┆', '┊', '¦', '&':
		return '|', n
	case '\\':
		return '/', n
	case '【':
		return '[', n
	case '】':
		return ']', n
	case '`', '<', '>', '“', '”', '‘', '’', '。':
		return ' ', n
	}
	if r < ' ' || r >= utf8.RuneSelf && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r >= '─' && r <= '╿') {
		return ' ', n
	}
	return 0, n
}

func gapOf(c byte) gap {
	return [...]gap{gapSpace, gapTab, gapComma, gapPipe, gapSemicolon, gapSlash, gapLine}[strings.IndexByte("\t,|;/\n", c)+1]
}

// lexer turns one line into tokens.
type lexer struct {
	tokens   []token
	gap      gap
	filled   bool   // a token has come since the last separator
	words    bool   // the last token is a word
	unclosed string // quotation marks that it is no use to search for again
}

// lex appends the tokens of a line, up to its comment.
func lex(tokens []token, line string) []token {
	l := lexer{tokens: tokens}
	for i := 0; i < len(line); {
		// Short numbers between spaces or commas are nearly all of any input.
		if line[i] == ' ' {
			i++
			continue
		}
		end, value := i, int32(0)
		for ; end < len(line) && end < i+5 && isDigit(line[end]); end++ {
			value = 10*value + int32(line[end]-'0')
		}
		if end > i && (end == len(line) || line[end] == ' ' || line[end] == ',' || line[end] == '/' || line[end] == ']') {
			l.add(token{text: line[i:end], value: value}, i)
			i = end
		} else {
			i += l.next(line, i)
		}
	}
	l.endCell(len(line))
	return l.tokens
}

func (l *lexer) add(t token, at int) {
	t.gap, t.at = l.gap, int32(at)
	l.tokens = append(l.tokens, t)
	l.gap, l.filled, l.words = gapSpace, t.kind != opening, t.kind == word
}

// endCell notes an empty cell if a separator has nothing after it.
func (l *lexer) endCell(at int) {
	if !l.filled && l.gap >= gapTab && l.gap <= gapSemicolon {
		l.add(token{kind: empty}, at)
	}
}

// next reads what starts at line[i], and returns its length.
func (l *lexer) next(line string, i int) int {
	rest := line[i:]
	c, n := punctuation(rest)
	switch {
	case rest[0] == '#' && len(rest) > 1 && isDigit(rest[1]) && (l.words || numbering.MatchString(rest)):
		return 1
	case strings.HasPrefix(rest, "#(") || strings.HasPrefix(rest, "#2A("): // Lisp's arrays
		return strings.IndexByte(rest, '(')
	case rest[0] == '#' || rest[0] == '%' || strings.HasPrefix(rest, "//"):
		return len(rest)
	case strings.HasPrefix(rest, "/*"):
		if end := strings.Index(rest[2:min(len(rest), 1000)], "*/"); end >= 0 && strings.ContainsFunc(rest[2:2+end], unicode.IsLetter) {
			return end + 4
		}
	case rest[0] == '"' || rest[0] == '\'':
		return l.quote(rest, i)
	}
	switch c {
	case 0:
		return l.word(rest, i)
	case ' ':
	case ':', '=':
		l.add(token{kind: colon, text: string(c)}, i)
	case '[', '(', '{':
		if c == '[' {
			if length := l.smallBrackets(rest, i); length > 0 {
				return length
			}
		}
		l.add(token{kind: opening, text: string(c)}, i)
	case ']', ')', '}':
		l.endCell(i)
		l.add(token{kind: closing, text: string(c)}, i)
	default:
		g := gapOf(c)
		padding := (g == gapTab) != (l.gap == gapTab) && l.gap != gapSpace && g < gapSlash
		if !l.filled && !padding && (g < gapSlash || l.gap > gapSpace && l.gap < gapSlash) {
			l.add(token{kind: empty}, i)
		}
		l.gap, l.filled = max(l.gap, g), false
	}
	return n
}

// smallBrackets reads brackets that hold no row: subscripts, and a cell drawn as [ 5].
func (l *lexer) smallBrackets(text string, at int) int {
	if i := strings.IndexAny(text[1:min(len(text), 12)], ",]"); i < 0 || text[1+i] == ',' {
		return 0
	}
	if found := subscripts.FindString(text); found != "" {
		next, _ := utf8.DecodeRuneInString(text[len(found):])
		last := len(l.tokens) - 1
		if last >= 0 && l.tokens[last].kind <= word && l.tokens[last].kind != empty && l.tokens[last].end() == at || unicode.IsLetter(next) {
			l.add(token{kind: word, text: found}, at)
			return len(found)
		}
	}
	found := drawnCell.FindStringSubmatch(text)
	if found == nil {
		return 0
	}
	l.add(spell(found[1]), at)
	return len(found[0])
}

func (l *lexer) quote(text string, at int) int {
	if strings.Contains(l.unclosed, text[:1]) || strings.HasPrefix(text, "'(") {
		return 1
	}
	end, escaped := 1, false
	for ; end < len(text) && text[end] != text[0]; end++ {
		if text[end] == '\\' {
			end, escaped = end+1, true
		}
	}
	if end >= len(text) {
		l.unclosed += text[:1]
		return 1
	}
	content := text[1:end]
	if escaped {
		var decoded string
		if json.Unmarshal([]byte(`"`+content+`"`), &decoded) == nil {
			content = decoded
		}
	}
	t := token{kind: word}
	if len(content) <= 5 {
		t = spell(strings.TrimSpace(content))
	}
	t.text, t.quoted = content, true
	l.add(t, at)
	return end + 1
}

func (l *lexer) word(text string, at int) int {
	end := 0
	for end < len(text) && (end == 0 || text[end] != '#' && text[end] != '"') {
		c, n := punctuation(text[end:])
		if c != 0 {
			break
		}
		end += n
	}
	if strings.EqualFold(text[:min(len(text), 3)], "n/a") {
		end = 3
	}
	found := text[:end]
	t := spell(found)
	if t.kind == word {
		if strings.Trim(found, "-+*.~_") == "" {
			return end // part of a ruler
		}
		if _, packed := unpackBoard(nil, t); !packed && isDigit(found[0]) && dashed.MatchString(found) {
			for part := range strings.SplitSeq(found, "-") {
				l.add(spell(part), at)
				l.gap = gapDash
			}
			l.gap = gapSpace
			return end
		}
	}
	l.add(t, at)
	return end
}

// cellsOf reads a text that is meant as one board, such as a table's cell.
func cellsOf(text string) []token {
	tokens := lex(nil, text)
	cells, carried := tokens[:0], gapSpace
	for _, t := range tokens {
		if t.kind > word {
			carried = gapGroup
			continue
		}
		t.gap, carried = max(t.gap, carried), gapSpace
		cells = append(cells, t)
	}
	if len(cells) == 1 {
		if tiles, ok := unpackBoard(nil, cells[0]); ok {
			return tiles
		}
	}
	cells, _ = unpackRows(cells)
	return cells
}
