package data

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// scanner cuts plain lines into phrases, which end at a bracket, a colon or the end of a line.
type scanner struct {
	line       int
	lineEnd    int32
	phrase     []token
	phraseAt   int // its first line
	gap        gap
	filled     bool   // a token has come since the last separator
	depth      int    // of open brackets
	openedAt   int    // the line of the outermost
	key        label  // holds to the end of its line, or of its brackets
	commentEnd string // closes the comment that spans lines, if one is open
	valueAt    int    // the last line that had cells
}

var (
	// A # is a cell where only cells follow it. A row that starts with one is tentative, and may yet prove a comment.
	hashAsCell = regexp.MustCompile(`^#([1-9A-F][\dA-Z]*|[1-9a-f]{2,15})?([\s,;|/\[\]]+([\d#_]|[\dA-F]{2}|[xX]\b)*)*$`)
	hasZero    = regexp.MustCompile(`\b0\b|\d{9}|_`)
	twoNumbers = regexp.MustCompile(`\d\D+\d`)
)

// cutComment finds the first # that is not the blank.
func cutComment(line string) (text, comment string) {
	before, rest, found := strings.Cut(line, "#")
	if !found {
		return line, ""
	}
	isRemark := strings.TrimSpace(before) == "" && (hasZero.MatchString(rest) || rest == "" || rest[0] == ' ' && !twoNumbers.MatchString(rest)) ||
		hasZero.MatchString(before) && !twoNumbers.MatchString(rest)
	if !isRemark && !strings.HasPrefix(rest, "#") && hashAsCell.MatchString("#"+rest) {
		return line, ""
	}
	return before, strings.TrimLeft(rest, "# ")
}

// readBlockComment reports whether a line is within /* */ or <!-- --> that span lines.
func (r *reader) readBlockComment(line string) bool {
	opening := strings.TrimSpace(line)
	switch {
	case r.commentEnd != "":
	case strings.HasPrefix(opening, "/*") && !strings.Contains(line, "*/"):
		r.commentEnd, r.openedAt = "*/", r.line
	case strings.HasPrefix(opening, "<!--") && !strings.Contains(line, "-->"):
		r.commentEnd, r.openedAt = "-->", r.line
	default:
		return false
	}
	comment, rest, ends := strings.Cut(line, r.commentEnd)
	r.readComment(comment)
	if ends {
		r.commentEnd = ""
		r.readPlain(rest)
	}
	return true
}

// readPlain reads a line that belongs to no table, object or planning problem.
func (r *reader) readPlain(written string) {
	line, comment := cutComment(plain(written, r.depth > 0))
	r.lineEnd, r.parted = int32(len(line)), r.parted || strings.TrimLeft(written, " \t,;") == ""
	tabs := r.depth == 0 && strings.Contains(line, "\t") && !strings.ContainsAny(line, ",;|") // part cells, and do not merely pad them
	if r.depth > 0 {
		r.gap = max(r.gap, gapLine)
	}
	for i := 0; i < len(line) && r.err == nil; i++ {
		c := line[i]
		switch {
		case c == ' ':
		case c == ',', c == '\t' && tabs:
			r.separate(gapComma)
		case c == '|', c == ';', c == '/':
			r.separate(gapPipe + gap(strings.IndexByte("|;/", c)))
		case c == arrowSign:
			r.gap, r.filled = gapArrow, true
		case c == ':':
			r.takeKey()
		case c == '[':
			r.open()
		case c == ']':
			r.close()
		case c > ' ':
			i = r.takeWord(line, i) - 1
		}
	}
	if r.key.name != "" && r.key.line == r.line && r.openedAt < r.line { // its value ends with its line
		r.endPhrase()
	}
	if r.depth == 0 {
		r.endPhrase()
		if r.key.name != "" && r.valueAt != r.line {
			r.above = r.key
		}
		if r.key.role == roleGoal && r.label.faint {
			r.flush()
			r.label = label{}
		}
		r.key = label{}
	}
	if comment != "" {
		r.readComment(comment)
	}
}

// takeWord reads the token that starts at a byte, and returns where it ends.
func (r *reader) takeWord(line string, start int) (end int) {
	var value int16
	for end = start; end < min(len(line), start+3) && '0' <= line[end] && line[end] <= '9'; end++ {
		value = 10*value + int16(line[end]-'0')
	}
	digitsEnd := end
	for end < len(line) && line[end] > ' ' && line[end] != ',' && strings.IndexByte("|;/:[]", line[end]) < 0 {
		end++
	}
	if end == digitsEnd { // short numbers are nearly all of any input
		r.add(token{text: line[start:end], at: int32(start), value: value})
		return end
	}
	t := spell(line[start:end])
	t.at = int32(start)
	if t.kind != word || strings.ContainsFunc(t.text, isAlphanumeric) { // else it is part of a drawing
		r.add(t)
	}
	return end
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (r *reader) add(t token) {
	if len(r.phrase) == 0 {
		r.phraseAt = r.line
	} else if len(r.phrase) == maxTokens {
		r.stop(errorAt(r.line, "a row passes the limit of %d numbers and words, which is four times the largest board", maxTokens))
	}
	r.phrase = append(r.phrase, t)
	r.phrase[len(r.phrase)-1].gap = max(r.gap, gapSpace)
	r.gap, r.filled = gapNone, true
}

// separate notes an empty cell between two separators, unless they are a frame or end a row.
func (r *reader) separate(g gap) {
	isFrame, endsRow := g == gapPipe && r.gap != gapPipe, g == gapSlash && r.gap != gapComma
	if !r.filled && !isFrame && !endsRow {
		r.add(token{kind: sign})
	}
	r.gap, r.filled = max(r.gap, g), false
}

func (r *reader) open() {
	if r.depth == maxNesting {
		r.stop(errorAt(r.line, "brackets nest deeper than the limit of %d", maxNesting))
	} else if r.depth == 0 {
		r.openedAt = r.line
	}
	if r.key.isStartOrGoal() && len(r.phrase) <= 2 && !isGoalName(textOf(r.phrase)) { // code, as in "goal = np.array("
		r.phrase = slices.DeleteFunc(r.phrase, token.isWord)
	}
	r.endPhrase()
	r.depth++
}

func (r *reader) close() {
	endsLists := kindsOf(r.phrase).filled() == 0
	r.endPhrase()
	r.depth, r.filled = max(0, r.depth-1), true
	if endsLists {
		r.flush()
	}
}

// takeKey takes the key before a colon off the phrase: all of it, or the words after an earlier value.
func (r *reader) takeKey() {
	if kindsOf(r.phrase).withDigits() >= lineCells && r.phrase[len(r.phrase)-1].kind == number {
		return // it parts a board from its length
	}
	start := 0
	if r.key.line > 0 || kindsOf(r.phrase).withDigits() >= minRun {
		start = max(0, len(r.phrase)-1)
		for start > 0 && r.phrase[start].gap == gapSpace && r.phrase[start-1].isWord() && (start > 1 || r.key.role < roleID) {
			start--
		}
	}
	text := textOf(r.phrase[start:])
	r.phrase, r.gap = r.phrase[:start], gapNone
	r.endPhrase()
	key := keyOf(text, r.line)
	switch {
	case isSize(text): // Simon Tatham's "4x2:"
		r.flush()
		r.facts.set(roleSize, text, r.line)
	case text == "", r.key.isStartOrGoal() && r.valueAt != r.line && !key.isStartOrGoal(): // "goal: List[int] = …"
	default:
		r.takeLabel(key)
		r.key = key
	}
}
