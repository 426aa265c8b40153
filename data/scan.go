package data

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// scanner cuts plain lines into phrases, which end at a bracket, a colon or the end of a line.
type scanner struct {
	lineEnd    int32
	phrase     tokens
	phraseAt   int // its first line
	gap        gap
	filled     bool  // a token has come since the last separator
	depth      int   // of open brackets
	openedAt   int   // the line of the outermost
	key        label // holds to the end of its line, or of its brackets
	isCall     bool  // the outermost brackets follow a name
	isArgument bool  // the next row starts a further argument of that call, or item of a tuple in a list
	afterCells bool  // the last brackets held cells, and no name
	valueAt    int   // the last line that had cells

	marked, unmarked string // the last line that had markup, and its plain form
}

var (
	// A # is a cell where only cells follow it. A row that starts with one is tentative, and may yet prove a comment.
	hashAsCell = regexp.MustCompile(`^([1-9A-F][\dA-Z]*|[1-9a-f]{2,15})?([\s,;|/\[\]]+([\d#_]|[\dA-F]{2}|[xX]\b)*)*$`)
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
	if !isRemark && hashAsCell.MatchString(rest) {
		return line, ""
	}
	return before, strings.TrimLeft(rest, "# ")
}

// readBlockComment reads a comment in /* */ or <!-- -->, and reports whether the line starts one.
func (r *reader) readBlockComment(line string) bool {
	line, end := strings.TrimSpace(line), "*/"
	if strings.HasPrefix(line, "<!--") {
		end = "-->"
	} else if !strings.HasPrefix(line, "/*") {
		return false
	}
	r.extend(line, maxLine, func(text string, from int) bool {
		comment, rest, ends := strings.Cut(text[from:], end)
		r.readComment(strings.Trim(comment, "<!-/* \t\n"))
		r.readPlain(rest)
		return ends
	})
	return true
}

// plainOf is [plain] with a memory of one line, since a batch repeats that of its goal.
func (s *scanner) plainOf(written string) string {
	switch {
	case isPlain(written):
		return written
	case s.depth > 0:
		return plain(written, true)
	case written != s.marked:
		s.marked, s.unmarked = written, plain(written, false)
	}
	return s.unmarked
}

// readPlain reads a line that belongs to no table, object or planning problem.
func (r *reader) readPlain(written string) {
	line, comment := cutComment(r.plainOf(written))
	isEmpty := !strings.ContainsFunc(written, func(c rune) bool { return c > ' ' && c != ',' && c != ';' })
	r.lineEnd, r.parted = int32(len(line)), r.parted || isEmpty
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
			r.open(i > 0 && unicode.IsLetter(rune(line[i-1])))
		case c == ']':
			r.close()
		case c > ' ':
			i = r.takeWord(line, i) - 1
		}
	}
	if r.depth == 0 || r.key.name != "" && r.key.line == r.line && r.openedAt < r.line { // an unknown key's value ends with its line
		r.endPhrase()
	}
	if r.depth == 0 {
		if r.key.name != "" && r.valueAt != r.line {
			r.flush()
			r.takeName(r.key)
		}
		r.key = label{}
	}
	if comment != "" {
		r.readComment(comment)
	}
}

// takeWord reads the token that starts at a byte, and returns where it ends.
func (r *reader) takeWord(line string, start int) (end int) {
	for end = start; end < len(line) && line[end] > ' ' && !separators[line[end]]; end++ {
	}
	t := spell(line[start:end])
	t.at = int32(start)
	if t.kind != word || strings.ContainsFunc(t.text, isAlphanumeric) { // else it is part of a drawing
		r.add(t)
	}
	return end
}

var separators = [256]bool{',': true, '|': true, ';': true, '/': true, ':': true, '[': true, ']': true}

func (r *reader) add(t token) {
	if len(r.phrase) == 0 {
		r.phraseAt = r.line
	} else if len(r.phrase) == maxTokens {
		r.stop(errorAt(r.line, "a row passes the limit of %d numbers and words, which is four times the largest board", maxTokens))
	}
	t.gap = max(r.gap, gapSpace)
	r.phrase, r.gap, r.filled = append(r.phrase, t), gapNone, true
}

// separate notes an empty cell between two separators, unless they are a frame or end a row.
func (r *reader) separate(g gap) {
	isFrame, endsRow := g == gapPipe && r.gap != gapPipe, g == gapSlash && r.gap != gapComma
	if !r.filled && !isFrame && !endsRow {
		r.add(token{kind: empty})
	}
	r.gap, r.filled = max(r.gap, g), false
}

func (r *reader) open(isCall bool) {
	inPair := r.isCall && r.depth == 1 || !r.isCall && r.depth == 2
	r.isArgument = r.isArgument || inPair && r.afterCells && r.gap == gapComma && len(r.phrase) == 0
	if r.depth == maxNesting {
		r.stop(errorAt(r.line, "brackets nest deeper than the limit of %d", maxNesting))
	} else if r.depth == 0 {
		r.openedAt, r.isCall = r.line, isCall
	}
	if r.key.isStartOrGoal() && len(r.phrase) <= 2 && !isGoalName(r.phrase.String()) { // code, as in "goal = np.array("
		r.phrase = slices.DeleteFunc(r.phrase, func(t token) bool { return t.kind == word })
	}
	r.endPhrase()
	r.depth++
}

func (r *reader) close() {
	endsLists := r.phrase.width() == 0
	if !endsLists {
		r.afterCells = r.phrase.count(word) == 0
	}
	r.endPhrase()
	r.depth, r.filled = max(0, r.depth-1), true
	if endsLists {
		r.flush()
	}
}

// takeKey takes the key before a colon off the phrase: all of it, or the words after an earlier value.
func (r *reader) takeKey() {
	if r.phrase.count(digits) >= lineCells && r.phrase[len(r.phrase)-1].kind == number {
		return // it parts a board from its length
	}
	start := 0
	if r.key.line > 0 || r.phrase.count(digits) >= minRun {
		start = max(0, len(r.phrase)-1)
		for start > 0 && r.phrase[start].gap == gapSpace && r.phrase[start-1].kind == word && (start > 1 || r.key.role < roleID) {
			start--
		}
	}
	text := r.phrase[start:].String()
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
