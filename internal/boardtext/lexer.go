package boardtext

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

var (
	subscripts = regexp.MustCompile(`^(?:\[\s*[\w.*]*\s*\]){1,8}`) // of a type or a name: S[4][4], int[][]
	drawnCell  = regexp.MustCompile(`^\[ *([^\s\[\],;/|"']{0,2}) *\]`)
	dashed     = regexp.MustCompile(`^\d{1,3}(?:-\d{1,3}){2,}$`)
	address    = regexp.MustCompile(`^(?:\d\d?/\d\d?/(?:19|20)\d\d\b|(?:19|20)\d\d/\d\d?/\d\d?\b|https?://[^\s#]*#?)`) // a date or a link
	arrowSign  = regexp.MustCompile(`^(?:(?:--|==)[\w ]{1,20}(?:--|==)>|[-=~–—─]{1,40}>+|[→⇒⇨⟶⟹↦↓⇓⇩⬇⭢⮕▼▶➔➜-➾]\x{fe0f}?)`)
)

// A # or a % is told from the start of a comment by what follows it.
var (
	hashInWord   = regexp.MustCompile(`^#(?:\d+[:.)]|(?:[1-9A-Z]{1,15}|[1-9a-f]{2,15})\s*(?:$|/))`) // "#7:", or a packed row
	hashAsCell   = regexp.MustCompile(`^. *(?:[\])}]|[,;|/&] *\d)`)
	hashInList   = regexp.MustCompile(`^.[ \d;]*[\])}]`)
	hashInRow    = regexp.MustCompile(`^. *[1-9]\d*[ /]+\d`)
	hashLeadsRow = regexp.MustCompile(`^.(?:[\s/]+[1-9]\d*){7}`)
	gluedComment = regexp.MustCompile(`^#(?:#| \pL\pL|\pL{4})`)
	remark       = regexp.MustCompile(`\pL\pL|[([{:="']|^.[#%]|\b0\b|\d{4}`) // what the rest of a row cannot have
)

// punctuation returns the ASCII character that does the job of the one at the
// start of text, or 0 if that is part of a word, and its length.
func punctuation(text string) (byte, int) {
	r, n := utf8.DecodeRuneInString(text)
	if r >= utf8.RuneSelf && width.LookupRune(r).Kind() == width.EastAsianFullwidth {
		r = width.LookupRune(r).Narrow()
	}
	switch r {
	case ' ', '\t', '\n', ',', ';', '|', '/', ':', '=', '(', ')', '[', ']', '{', '}':
		return byte(r), n
	case '│', '┃', '║', '┆', '┊', '¦', '&':
		return '|', n
	case '、', '\\', '【', '】':
		return map[rune]byte{'、': ',', '\\': '/', '【': '[', '】': ']'}[r], n
	case '`', '<', '>', '$', '“', '”', '‘', '’', '。':
		return ' ', n
	}
	if r < ' ' || r >= utf8.RuneSelf && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r >= '─' && r <= '╿') {
		return ' ', n
	}
	return 0, n
}

func arrowLength(text string) int {
	if text[0] != '-' && text[0] != '=' && text[0] != '~' && text[0] != "→"[0] {
		return 0
	}
	return len(arrowSign.FindString(text))
}

// lexer turns one line into tokens.
type lexer struct {
	tokens   []token
	comment  string
	gap      gap
	filled   bool   // a token has come since the last separator
	depth    int    // of the brackets opened on this line
	hashed   bool   // a hash has come
	unclosed string // quotation marks that it is no use to search for again
}

// lex appends the tokens of a line, and returns its comment.
func lex(tokens []token, line string) (_ []token, comment string) {
	l := lexer{tokens: tokens}
	for i := 0; i < len(line); {
		// Short numbers between spaces or commas are nearly all of any input.
		end, value := i, int32(0)
		for ; end < len(line) && end < i+4 && isDigit(line[end]); end++ {
			value = 10*value + int32(line[end]-'0')
		}
		switch {
		case line[i] == ' ':
			i++
		case line[i] == ',':
			l.separate(',', i)
			i++
		case end > i && (end == len(line) || line[end] == ' ' || line[end] == ',' || line[end] == ']'):
			l.add(token{text: line[i:end], value: value}, i)
			i = end
		case end > i && line[end] == '/' && end+3 < len(line) && (line[end+2] == ' ' || line[end+3] == ' '): // no date, and not packed
			l.add(token{text: line[i:end], value: value}, i)
			i = end
		default:
			i += l.next(line[i:], i)
		}
	}
	l.endCell(len(line))
	return l.tokens, l.comment
}

func (l *lexer) add(t token, at int) {
	t.gap, t.at = l.gap, int32(at)
	l.tokens = append(l.tokens, t)
	l.gap, l.filled = gapSpace, t.kind != opening
}

// endCell notes an empty cell if a separator has nothing after it.
func (l *lexer) endCell(at int) {
	if !l.filled && l.gap >= gapTab && l.gap <= gapSemicolon {
		l.add(token{kind: empty}, at)
	}
}

// next reads what starts the rest of the line, and returns its length.
func (l *lexer) next(rest string, at int) int {
	last := token{kind: opening}
	if len(l.tokens) > 0 {
		last = l.tokens[len(l.tokens)-1]
	}
	c, n := punctuation(rest)
	if mayBePacked := c == 0 && rest[0] != '"' && (last.kind != number || len(l.tokens) == 1); mayBePacked {
		if whole := packedStart(rest); whole > 0 {
			l.add(token{kind: word, text: rest[:whole]}, at)
			return whole
		}
	}
	switch first := rest[0]; {
	case first == '#' || first == '%':
		return l.hash(rest, at, last)
	case strings.HasPrefix(rest, "//"):
		return l.remark(rest)
	case strings.HasPrefix(rest, "/*"):
		if comment, _, ok := strings.Cut(rest[2:min(len(rest), 1000)], "*/"); ok && hasLetter(comment) {
			l.comment = comment
			return len(comment) + 4
		}
		l.separate(c, at)
	case first == '"' || first == '\'':
		return l.quote(rest, at)
	case arrowLength(rest) > 0:
		l.add(token{kind: arrow, text: "->"}, at)
		return arrowLength(rest)
	case c == 0:
		return l.word(rest, at)
	case c == ':' || c == '=':
		l.add(token{kind: colon, text: string(c)}, at)
		if strings.TrimSpace(rest[:min(len(rest), 4)]) == ":-" {
			return 2
		}
	case c == '[' || c == '(' || c == '{':
		return l.bracket(rest, c, at, last, n)
	case c == ']' || c == ')' || c == '}':
		l.endCell(at)
		l.add(token{kind: closing}, at)
		l.depth = max(0, l.depth-1)
	case c != ' ':
		l.filled = l.filled && (c != '|' || last.kind <= word) // a frame may start after a key
		l.separate(c, at)
	}
	return n
}

// packedStart returns the length of the packed board that starts a text, if a slash or a hash in it would cut it up.
func packedStart(text string) int {
	text = text[:min(len(text), 48)]
	if end := strings.IndexAny(text, " \t,;()[]{}:=\"'|&"); end >= 0 {
		text = text[:end]
	}
	if len(text) < 9 || !strings.ContainsAny(text, "#/") || !hasDigit(text) {
		return 0
	}
	cells := unpackBoard(token{text: text})
	if width, _, err := rowWidth(cells); cells == nil || err != nil || width == 0 && strings.Contains(text, "/") {
		return 0
	} else if strings.Contains(text, "#") && tally(cells).blanks > 1 || address.MatchString(text) {
		return 0
	}
	return len(text)
}

// hash reads a # or a %. Where it may be the blank or a comment, the rows around it decide later.
func (l *lexer) hash(rest string, at int, last token) int {
	startsWord := (last.isWord() || l.gap == gapSlash) && len(rest) > 1 && isDigit(rest[1]) // "Case #1", "12/#3"
	inRow := last.kind == number && hashInRow.MatchString(rest) || hashLeadsRow.MatchString(rest) && !strings.Contains(rest, " 0")
	switch {
	case strings.HasPrefix(rest, "#(") || strings.HasPrefix(rest, "#2A("): // Lisp's arrays
		return strings.IndexByte(rest, '(')
	case rest[0] == '#' && (startsWord || !last.isCell() && hashInWord.MatchString(rest)):
		return l.word(rest, at)
	case hashAsCell.MatchString(rest), l.depth > 0 && hashInList.MatchString(rest):
		l.add(token{kind: symbol, text: rest[:1]}, at)
	case !l.hashed && (inRow || !remark.MatchString(rest)):
		l.hashed = true
		l.add(token{kind: hash, text: rest[:1]}, at)
	default:
		return l.remark(rest)
	}
	return 1
}

func (l *lexer) remark(rest string) int {
	l.comment = strings.TrimLeft(rest, "#%/ ")
	return len(rest)
}

func (l *lexer) separate(c byte, at int) {
	g := [...]gap{gapTab, gapComma, gapPipe, gapSemicolon, gapSlash, gapLine}[strings.IndexByte("\t,|;/\n", c)]
	padding := (g == gapTab) != (l.gap == gapTab) && l.gap != gapSpace && g < gapSlash
	if !l.filled && !padding && (g < gapSlash || l.gap > gapSpace && l.gap < gapSlash) {
		l.add(token{kind: empty}, at)
	}
	l.gap, l.filled = max(l.gap, g), false
}

// bracket reads an opening bracket, or a pair that holds no row: subscripts, or a cell drawn as [ 5].
func (l *lexer) bracket(text string, c byte, at int, last token, n int) int {
	if i := strings.IndexAny(text[:min(len(text), 12)], ",]"); c == '[' && i > 0 && text[i] == ']' {
		found := subscripts.FindString(text)
		next, _ := utf8.DecodeRuneInString(text[len(found):])
		touchesName := last.kind <= word && !last.isEmpty() && int(last.end()) == at || unicode.IsLetter(next)
		if found != "" && touchesName {
			l.add(token{kind: word, text: found}, at)
			return len(found)
		}
		if cell := drawnCell.FindStringSubmatch(text); cell != nil {
			l.add(spell(cmp.Or(cell[1], "_")), at)
			return len(cell[0])
		}
	}
	l.add(token{kind: opening, text: string(c)}, at)
	l.depth++
	return n
}

func (l *lexer) quote(text string, at int) int {
	if strings.Contains(l.unclosed, text[:1]) || strings.HasPrefix(text, "'(") {
		return 1
	}
	end := 1
	for ; end < len(text) && text[end] != text[0]; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	if end >= len(text) {
		l.unclosed += text[:1]
		return 1
	}
	content, t := text[1:end], token{kind: word}
	if strings.Contains(content, `\`) {
		_ = json.Unmarshal([]byte(`"`+content+`"`), &content) // other escapes stay as they are
	}
	if len(content) <= 5 {
		t = spell(strings.TrimSpace(content))
	}
	t.text, t.quoted = content, true
	l.add(t, at)
	return end + 1
}

func (l *lexer) word(text string, at int) int {
	end := 0
	for end < len(text) && (end == 0 || text[end] != '"' && arrowLength(text[end:]) == 0) {
		c, n := punctuation(text[end:])
		if c != 0 || end > 0 && text[end] == '#' && endsAtHash(text[:end], text[end:]) {
			break
		}
		end += n
	}
	if strings.EqualFold(text[:min(len(text), 3)], "n/a") {
		end = 3
	} else if end < len(text) && (text[end] == '/' || text[end] == ':') && address.MatchString(text) {
		return len(address.FindString(text))
	}
	switch t := spell(text[:end]); {
	case t.isWord() && !strings.ContainsFunc(t.text, isAlphanumeric) && !strings.Contains("*****", t.text): // part of a ruler
	case t.isWord() && isDigit(t.text[0]) && dashed.MatchString(t.text) && unpackBoard(t) == nil:
		for part := range strings.SplitSeq(t.text, "-") {
			l.add(spell(part), at)
			l.gap = gapDash
		}
		l.gap = gapSpace
	default:
		l.add(t, at)
	}
	return end
}

// endsAtHash reports whether a hash that touches a word starts a comment, and is not the blank of a packed row.
func endsAtHash(word, rest string) bool {
	return strings.Contains(word, "0") || gluedComment.MatchString(rest) || len(word) == 1 && strings.HasPrefix(rest, "# ")
}

// cellsOf reads a text that is meant as one board, such as a table's cell.
func cellsOf(text string) []token {
	tokens, _ := lex(nil, text)
	for i := range tokens {
		if tokens[i].kind > word {
			tokens[i].gap = gapLine
		}
	}
	if tokens = without(tokens, func(t token) bool { return t.kind > word }); len(tokens) == 1 {
		if cells := unpackBoard(tokens[0]); cells != nil {
			return cells
		}
	}
	return tokens
}
