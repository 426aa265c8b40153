package boardtext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"taquin/puzzle"
)

// parser cuts the tokens into segments, at brackets, colons, arrows and line ends.
type parser struct {
	line      int
	text      string // of the line
	tokens    []token
	brackets  []bracket
	segment   []token
	segmentAt int   // its line
	inList    bool  // it starts at an opening bracket, so it may span lines
	hasArrow  bool  // one stood inside it
	key       label // for the next segment
	keyed     bool  // the line has had a key
	quiet     bool  // the line has had a key of no interest
	inComment bool  // the line is a comment that gives a goal
	inStep    bool  // the indented lines that follow draw a step of a solution
}

type bracket struct {
	text            string
	line            int
	key             label // whose value it is
	object, skipped bool
}

// answerLine matches the lines of solve's answers that may list tiles.
var answerLine = regexp.MustCompile(`^(?:(\d{1,9}) moves?, optimal|\d+ moves?, not proven.*|solution \d+ of \d+): |^(step \d+): .* g=`)

func (r *Reader) readLine(line string) error {
	if r.table.columns == nil {
		if strings.IndexByte(line, 0) >= 0 && strings.Trim(line, "\x00") != "" {
			return Errorf(Malformed, r.line, "this is not text: save it as UTF-8, or as UTF-16 with a byte order mark")
		}
		line = withoutMarkup(line)
	}
	if done, err := r.problemLine(line); done {
		return err
	}
	if done, err := r.tableLine(line); done {
		return err
	}
	if r.inStep = r.inStep && strings.HasPrefix(line, " "); r.inStep {
		return nil
	}
	if len(r.brackets) == 0 && strings.Contains(line, ":") {
		if (isDigit(line[0]) || line[0] == 's') && answerLine.MatchString(line) {
			parts := answerLine.FindStringSubmatch(line)
			r.flush()
			if length, err := strconv.Atoi(parts[1]); err == nil && r.scope().board != nil {
				r.scope().length = &length
			}
			r.inStep = parts[2] != ""
			return nil
		}
		if id, rest, ok := cutNamed(line); ok {
			r.key, line = label{role: roleBoard, id: id, line: r.line}, rest
		}
	}
	return r.parseLine(line)
}

func (r *Reader) parseLine(line string) error {
	if inner := strings.TrimLeft(line, " \t#%/"); r.givesGoal(line, inner) {
		line, r.inComment = inner, true
	} else {
		r.inComment = false
	}
	var comment string
	r.tokens, comment = lex(r.tokens[:0], line)
	if !r.inComment && len(r.brackets) == 0 && r.readHeader(line) {
		return nil
	}
	r.parted = r.parted || len(r.segment) == 0 && strings.TrimLeft(line, " \t,;") == ""
	if len(r.segment) > 0 && len(r.tokens) > 0 {
		r.tokens[0].gap = gapWrap
	}
	r.text, r.keyed, r.quiet = line, false, false
	for i := 0; i < len(r.tokens); i++ {
		if err := r.parseToken(r.tokens[i], i == len(r.tokens)-1); err != nil {
			return err
		}
	}
	if r.endLine(); comment != "" && !r.inComment {
		r.addLabel(commentLabel(comment, r.line))
		r.noteHint(comment)
	}
	return nil
}

// givesGoal reports whether a line is a comment that is a goal's label with its value, or a row of that value.
func (r *Reader) givesGoal(line, inner string) bool {
	if !strings.ContainsAny(line[:len(line)-len(inner)], "#%/") || len(r.brackets) > 0 || strings.Contains(inner, "=") {
		return false
	}
	l := labelOf(inner[:strings.IndexAny(inner+":", ":[(0123456789")], false, r.line)
	isNextRow := r.inComment && !hasLetter(inner) && tally(cellsOf(inner)).cells > 1
	return l.role == roleGoal && !l.doubtful && !l.pair || isNextRow
}

// endLine ends the segment, unless it is a list that may go on.
func (r *Reader) endLine() {
	own := max(0, len(r.segment)-len(r.tokens))
	if r.inList && !slices.ContainsFunc(r.segment[own:], token.isBareWord) {
		r.wrapList(own)
		return
	}
	if last := len(r.brackets) - 1; r.inList && r.brackets[last].text == "(" {
		r.brackets = r.brackets[:last] // prose may leave a parenthesis open
	}
	if r.endSegment(empty); !r.inObject() {
		r.passKey()
	}
}

// wrapList takes the comment and the last comma off a list's line, whose tokens start at own.
func (r *Reader) wrapList(own int) {
	if i := own + slices.IndexFunc(r.segment[own:], token.isHash); i >= own {
		if r.segment[i].kind = symbol; r.segment[i].gap == gapComma && i+1 < len(r.segment) {
			r.segment = r.segment[:i]
		}
	}
	if last := len(r.segment) - 1; last >= 0 && r.segment[last].isEmpty() && r.segment[last].gap == gapComma {
		r.segment = r.segment[:last]
	}
}

func (r *Reader) endText() {
	r.endSegment(closing)
	r.passKey()
	if i := slices.IndexFunc(r.brackets, func(b bracket) bool { return b.text != "(" }); i >= 0 {
		r.unclosed = Errorf(Malformed, 0, "the %s of line %d is never closed", r.brackets[i].text, r.brackets[i].line)
	}
	if r.flush(); r.table.open != "" {
		r.reject(Errorf(Malformed, r.table.line, "a quotation mark is never closed"))
	} else if r.problem.line > 0 {
		r.reject(Errorf(Malformed, r.problem.line, "the ( of this problem is never closed"))
	}
}

func (r *Reader) skipping() bool {
	return len(r.brackets) > 0 && r.brackets[len(r.brackets)-1].skipped
}

func (r *Reader) parseToken(t token, endsLine bool) error {
	switch {
	case t.kind == opening:
		return r.open(t)
	case t.kind == closing:
		r.close()
	case t.kind == colon:
		r.takeKey(t)
	case t.kind == arrow, t.kind == letter && r.isArrowhead(t):
		r.takeArrow(t, endsLine)
	default:
		if r.push(t); len(r.segment) > maxTokens {
			return Errorf(TooLarge, r.line, "the row is longer than the largest board, %dx%[1]d", puzzle.MaxSide)
		}
	}
	return nil
}

// isArrowhead reports whether a letter is a v alone on its line, and cannot be a tile.
func (r *Reader) isArrowhead(t token) bool {
	return strings.EqualFold(t.text, "v") && len(filled(r.tokens[:min(3, len(r.tokens))])) == 1 && r.Size.Cells() < 25
}

// takeArrow reads an arrow as a key's sign, as the middle of a row of two grids, or as the label of a goal.
func (r *Reader) takeArrow(t token, endsLine bool) {
	c, n := tally(r.segment), len(r.segment)
	afterKey := c.words > 0 && c.numbers < 2 && !hasDigit(r.segment[n-1].text)
	afterRow := c.cells+c.words > 0 && n < 32 && c.cells < lineCells && !c.hasRows
	switch {
	case afterKey && (!endsLine || labelOf(textOf(r.segment), true, 0).role != roleNone):
		r.takeKey(token{text: "=", at: t.at})
	case afterRow && !endsLine:
		r.hasArrow = true
	default:
		r.endSegment(arrow)
		r.key = label{role: roleGoal, line: r.line, arrow: true}
	}
}

// push adds a token to the segment, or the cells that it packs or quotes.
func (r *Reader) push(t token) {
	var cells []token
	if len(t.text) > 4 && (r.key.role < roleIgnored || !r.inObject()) {
		cells = cellsInside(t)
	}
	if cells != nil && len(r.brackets) > 0 { // a list may hold many
		r.endSegment(opening)
		defer r.endSegment(closing)
	}
	if len(r.segment) == 0 {
		r.segmentAt = r.line
	}
	if cells == nil {
		r.segment = append(r.segment, t)
	} else {
		cells[0].gap = max(t.gap, gapDash)
		r.segment = append(r.segment, cells...)
	}
}

// cellsInside returns the cells of a packed board, or of a string that is mostly cells.
func cellsInside(t token) []token {
	if isProse := !hasDigit(t.text) && t.text != strings.ToUpper(t.text); t.quoted && isProse {
		return nil
	}
	if cells := unpackBoard(t); cells != nil || !t.quoted {
		return cells
	}
	cells := cellsOf(t.text)
	if c := tally(cells); len(cells) < 3 || c.cells <= 2*c.words && packedRow(cells) == nil {
		return nil
	}
	return cells
}

func (r *Reader) open(t token) error {
	if len(r.brackets) == maxNesting {
		return Errorf(TooLarge, r.line, "brackets nest deeper than the limit of %d", maxNesting)
	}
	if r.inList && len(r.segment) == 0 {
		r.endList() // a list of lists starts
	}
	if r.endSegment(opening); len(r.tokens) > 0 {
		skipped := r.skipping() || r.key.role == roleIgnored && r.inObject()
		r.brackets, r.inList = append(r.brackets, bracket{t.text, r.line, r.key, false, skipped}), true
	}
	return nil
}

func (r *Reader) close() {
	last := len(r.brackets) - 1
	if last < 0 {
		if len(r.segment) == 1 { // "1) …"
			r.takeKey(token{text: ":", at: r.segment[0].end()})
		}
		return
	}
	closed, holdsLists := r.brackets[last], !r.inList
	if r.endSegment(closing); holdsLists {
		r.endList()
	}
	if r.brackets = r.brackets[:last]; closed.object {
		r.closeScope(closed.line, closed.key.id == "")
	}
	if closed.object || closed.skipped {
		r.key = label{}
	}
}
