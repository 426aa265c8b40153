package boardtext

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"taquin/puzzle"
)

// parser cuts the tokens into segments, at brackets, colons, arrows and line
// ends, and passes each on as the value of its key, as rows or as prose.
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
	if strings.IndexByte(line, 0) >= 0 && r.table.columns == nil && strings.Trim(line, "\x00") != "" {
		return Errorf(Malformed, r.line, "this is not text: save it as UTF-8, or as UTF-16 with a byte order mark")
	}
	if strings.ContainsAny(line, "\x1b\\<*") && r.table.columns == nil && (!strings.Contains(line, `"`) || strings.Contains(line, "\x1b") || strings.Contains(line, "<t")) {
		for _, m := range markup {
			line = m.pattern.ReplaceAllString(line, m.plain)
		}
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
	var comment string
	r.tokens, comment = lex(r.tokens[:0], line)
	if inner := strings.TrimLeft(line, " \t#%/"); r.givesGoal(line, inner) {
		line, comment, r.inComment = inner, "", true
		r.tokens, _ = lex(r.tokens[:0], line)
	} else if r.inComment = false; len(r.brackets) == 0 && r.readHeader(line) {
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
	r.endLine()
	if comment != "" {
		l := labelOf(comment, strings.HasSuffix(strings.TrimSpace(comment), ":"), r.line)
		l.comment, l.doubtful = true, l.doubtful || tally(cellsOf(comment)).numbers > 2
		r.addLabel(l)
	}
	return nil
}

// givesGoal reports whether a line is a comment that is a goal's label with its value, or a row of that value.
func (r *Reader) givesGoal(line, inner string) bool {
	if !strings.ContainsAny(line[:len(line)-len(inner)], "#%/") || len(r.brackets) > 0 || strings.Contains(inner, "=") {
		return false
	}
	l := labelOf(inner[:strings.IndexAny(inner+":", ":[(0123456789")], false, r.line)
	return l.role == roleGoal && !l.doubtful && !l.pair || r.inComment && !hasLetter(inner) && tally(cellsOf(inner)).cells > 1
}

// endLine ends the segment, unless it is a list that may go on.
func (r *Reader) endLine() {
	own := max(0, len(r.segment)-len(r.tokens))
	if r.inList && !slices.ContainsFunc(r.segment[own:], token.isBareWord) {
		if i := slices.IndexFunc(r.segment[own:], token.isHash); i >= 0 && r.segment[own+i].gap == gapComma && own+i+1 < len(r.segment) {
			r.segment = r.segment[:own+i]
		} else if i >= 0 {
			r.segment[own+i].kind = symbol
		}
		if last := len(r.segment) - 1; last >= 0 && r.segment[last].isEmpty() && r.segment[last].gap == gapComma {
			r.segment = r.segment[:last]
		}
		return
	}
	if last := len(r.brackets) - 1; r.inList && r.brackets[last].text == "(" {
		r.brackets = r.brackets[:last] // prose may leave a parenthesis open
	}
	if r.endSegment(empty); len(r.scopes) == 1 {
		r.passKey()
	}
}

// passKey leaves a key that has no value on its line to the rows below.
func (r *Reader) passKey() {
	if r.key.role >= roleIgnored {
		r.key = label{}
	} else if r.key.role != roleNone || r.key.id != "" {
		r.addRow(row{prose: true})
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
	if t.kind == letter && len(filled(r.tokens[:min(3, len(r.tokens))])) == 1 && strings.EqualFold(t.text, "v") && r.Size.Cells() < 25 {
		t.kind = arrow
	}
	switch t.kind {
	case opening:
		if len(r.brackets) == maxNesting {
			return Errorf(TooLarge, r.line, "brackets nest deeper than the limit of %d", maxNesting)
		}
		if r.inList && len(r.segment) == 0 && len(r.rows) > 0 {
			r.rows[len(r.rows)-1].last = true // a list of lists starts
		}
		if r.endSegment(opening); len(r.tokens) == 0 {
			break
		}
		r.brackets = append(r.brackets, bracket{t.text, r.line, r.key, false, r.skipping() || r.key.role == roleIgnored && len(r.scopes) > 1})
		r.inList = true
	case closing:
		r.close()
	case colon:
		r.takeKey(t)
	case arrow:
		switch c := tally(r.segment); {
		case c.words > 0 && c.numbers < 2 && (!endsLine || len(r.segment) > 1 || labelOf(r.segment[0].text, true, 0).role != roleNone) && !hasDigit(r.segment[len(r.segment)-1].text):
			r.takeKey(token{text: "=", at: t.at})
		case c.cells+c.words > 0 && len(r.segment) < 32 && c.cells < 8 && !c.hasRows && !endsLine:
			r.hasArrow = true
		default:
			r.endSegment(arrow)
			r.key = label{role: roleGoal, line: r.line, arrow: true}
		}
	default:
		if r.push(t); len(r.segment) > maxTokens {
			return Errorf(TooLarge, r.line, "the row is longer than the largest board, %dx%[1]d", puzzle.MaxSide)
		}
	}
	return nil
}

// push adds a token to the segment, or the cells that it packs or quotes.
func (r *Reader) push(t token) {
	var cells []token
	if len(t.text) > 4 && (r.key.role < roleIgnored || len(r.scopes) == 1) && (!t.quoted || hasDigit(t.text) || t.text == strings.ToUpper(t.text)) {
		if cells = unpackBoard(t); cells == nil && t.quoted {
			cells = cellsOf(t.text)
			if c := tally(cells); len(cells) < 3 || c.cells <= 2*c.words && packedRow(cells) == nil {
				cells = nil
			}
		}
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

func (r *Reader) close() {
	last := len(r.brackets) - 1
	if last < 0 {
		if len(r.segment) == 1 { // "1) …"
			r.takeKey(token{text: ":", at: r.segment[0].end()})
		}
		return
	}
	closed, holdsLists := r.brackets[last], !r.inList
	if r.endSegment(closing); holdsLists && len(r.rows) > 0 {
		r.rows[len(r.rows)-1].last = true
	}
	if r.brackets = r.brackets[:last]; closed.object {
		r.closeScope(closed.line, closed.key.id == "")
	}
	if closed.object || closed.skipped {
		r.key = label{}
	}
}

// takeKey takes the key before a colon off the segment: all of it, or the words after an earlier value.
func (r *Reader) takeKey(colon token) {
	if len(r.segment) == 0 {
		return
	}
	start, last := len(r.segment)-1, r.segment[len(r.segment)-1]
	switch {
	case last.quoted:
	case !r.keyed && !r.inList && len(runs(r.segment, 4)) == 0:
		start = 0
	case last.kind == number && start > 0:
		return // a separator between numbers
	case r.key.role < roleIgnored:
		for start > 0 && r.segment[start].gap == gapSpace && r.segment[start-1].isBareWord() {
			start--
		}
	}
	text := last.text
	if from := r.segment[start].at; !last.quoted && from < colon.at {
		text = strings.TrimLeft(r.text[from:colon.at], " \t-*#")
	}
	size, isSize := sizeOf(r.segment[start:])
	r.readSubscripts(last)
	r.segment = r.segment[:start]
	r.endSegment(colon.kind)
	l := labelOf(text, true, r.line)
	if isSize && size.ordered { // Simon Tatham's game ids
		r.flush()
		r.scope().size, l = size, label{role: roleBoard, line: r.line}
	} else if colon.text == "=" {
		l.id = "" // a variable's name
	}
	r.setKey(l)
	r.outcome = len(r.scopes) == 1 && namesOutcome(text)
}

func (r *Reader) setKey(l label) {
	old := r.key
	if last := len(r.brackets) - 1; last >= 0 && r.brackets[last].text == "{" && !r.skipping() {
		b := &r.brackets[last]
		if r.flush(); b.key.isStartOrGoal() && l.role == roleBoard {
			l = b.key // the object only wraps a board
		} else if !b.object && !b.key.isStartOrGoal() && (b.key.role != roleBoard || last > 0 && r.brackets[last-1].text == "[") {
			b.object = true
			r.scopes = append(r.scopes, &scope{size: r.scope().size, name: b.key.id})
		}
	} else if old.isStartOrGoal() && old.line == r.line && l.role <= roleBoard {
		l = old // "goal: List[int] = …"
	}
	l.pair = l.pair || old.role == roleStart && old.line == r.line && l.role == roleGoal && len(r.brackets) == 0
	r.key, r.keyed, r.quiet = l, true, len(r.scopes) == 1 && (r.quiet || l.role == roleIgnored) && !l.isStartOrGoal()
}

// readSubscripts takes the size from the declaration of an array.
func (r *Reader) readSubscripts(t token) {
	var size puzzle.Size
	if strings.HasPrefix(t.text, "[") {
		if _, err := fmt.Sscanf(t.text, "[%d][%d]", &size.Height, &size.Width); err == nil && size.Validate() == nil {
			r.flush()
			r.scope().size = sizeHint{a: size.Width, b: size.Height, ordered: true}
		}
	}
}

// endSegment passes the segment on. next is what ends it.
func (r *Reader) endSegment(next kind) {
	tokens, inList, key := r.segment, r.inList, r.key
	r.segment, r.inList = r.segment[:0], false
	switch c := tally(tokens); {
	case c.cells+c.words == 0 || r.skipping():
	case key.role > roleIgnored && (c.cells < 6 && !c.hasRows || len(r.scopes) > 1), key.role == roleIgnored && len(r.scopes) > 1:
		r.key, r.outcome = label{}, false
		r.setValue(key.role, filled(tokens), r.line)
	case key.role == roleGoal && !key.arrow && r.readGoalName(filled(tokens), next):
	case next == opening && len(runs(tokens, 3)) == 0:
		r.readCall(filled(tokens))
	case c.words == 0:
		r.addRow(row{tokens: tokens, unsure: len(r.brackets) < 2 && (r.keyed && key.role == roleNone || inList && len(tokens) <= 2)})
	default:
		r.readSentence(tokens, c)
	}
	r.hasArrow = false
}

// readGoalName takes a goal's name after its label. One word that is no name is taken too, and refused later.
func (r *Reader) readGoalName(tokens []token, next kind) bool {
	name := strings.TrimRight(tokens[0].text, ".")
	if !tokens[0].isWord() || len(tokens) > 1 || !isGoalName(name) && (next == opening || r.key.doubtful || r.inComment || len(r.brackets) > 0 && !tokens[0].quoted || packedRow(tokens) != nil && name == strings.ToUpper(name) || hasDigit(name)) {
		return false
	}
	r.flush()
	r.setGoal(&block{label: label{role: roleGoal, goalName: name, comment: r.inComment}, line: r.line})
	if r.key, r.inComment = (label{}), false; next == opening {
		r.tokens = r.tokens[:0] // the same goal, spelt out
	}
	return true
}

// readCall reads the few tokens before a bracket: a function's name, a label or an id.
func (r *Reader) readCall(tokens []token) {
	last := tokens[len(tokens)-1]
	for _, t := range tokens {
		r.readSubscripts(t)
	}
	switch l := labelOf(textOf(tokens), false, r.line); {
	case last.text == ".reshape":
		r.key = label{role: roleReshape}
	case r.key.role != roleNone:
	case l.isStartOrGoal():
		r.key = l
	case len(tokens) == 1 && (last.quoted || last.kind == number && len(r.brackets) == 0):
		r.key.id = last.text
	}
}

// runs returns the bounds of each stretch without a word that has so many cells or more, and a number among few.
func runs(tokens []token, least int) (bounds [][2]int) {
	start := 0
	for i := 0; i <= len(tokens); i++ {
		if i == len(tokens) || tokens[i].isWord() {
			if c := tally(tokens[start:i]); c.cells >= least && (c.numbers >= 2 || c.cells >= 8) {
				bounds = append(bounds, [2]int{start, i})
			}
			start = i + 1
		}
	}
	return bounds
}

// readSentence reads a segment that has words. Its runs of cells are rows, and the words before each are its label.
func (r *Reader) readSentence(tokens []token, c counts) {
	all, end := runs(tokens, 3), 0
	if i := slices.IndexFunc(tokens, token.isWord); c.words == 1 && c.numbers > 2 && tally(tokens[:i]).numbers > 0 && tally(tokens[i:]).numbers > 0 &&
		(len(runs(tokens, 8)) == 0 || isSquare(c.cells+1)) && labelOf(tokens[i].text, true, 0).role != roleGoal {
		all = [][2]int{{0, len(tokens)}} // one word among numbers is a cell
	} else if c.words == 1 && c.cells == 2 && i == 0 && labelOf(tokens[0].text, false, 0).isStartOrGoal() {
		all = [][2]int{{1, len(tokens)}}
	}
	for _, run := range all {
		words := filled(tokens[end:run[0]])
		l := labelOf(textOf(words), true, r.line)
		if l.isStartOrGoal() {
			l.doubtful = l.doubtful || l.role == roleGoal && run[1]-run[0] < 6 && len(words) > 2
			r.key = l
		} else if len(words) > 0 && r.key.role == roleNone && r.key.id == "" && len(words) <= 3 {
			r.key.id = textOf(words)
		}
		r.addRow(row{tokens: tokens[run[0]:run[1]], unsure: run[1]-run[0] < len(tokens)})
		end = run[1]
	}
	text := textOf(tokens[end:])
	l := labelOf(text, false, r.line)
	l.comment = r.inComment
	switch {
	case r.quiet || text == "":
	case l.isStartOrGoal() && r.key.role == roleNone:
		r.addLabel(l)
	case end == 0 && len(r.brackets) == 0 && !r.rowOnThisLine():
		r.addRow(row{tokens: tokens, prose: true})
	case end == 0 && (packedRow(tokens) != nil || c.words == 1 && c.cells >= 2):
		r.addRow(row{tokens: tokens, prose: true, unsure: true})
	}
	r.outcome, r.parted = !r.quiet && !hasDigit(text) && namesOutcome(text), r.parted || r.quiet
}

func (r *Reader) rowOnThisLine() bool {
	return len(r.rows) > 0 && r.rows[len(r.rows)-1].line == r.line && len(r.rows[len(r.rows)-1].tokens) > 0
}

// addLabel takes the label of a heading or a comment. It is for the row on its line, or else for the next.
func (r *Reader) addLabel(l label) {
	switch {
	case !l.isStartOrGoal():
	case l.goalName != "" && !l.doubtful:
		r.flush()
		r.setGoal(&block{label: l, line: r.line})
	case r.rowOnThisLine():
		l.doubtful = true
		r.rows[len(r.rows)-1].after = &l
	case r.key.role == roleNone:
		r.key = l
		if len(r.brackets) == 0 {
			r.passKey()
		}
	}
}
