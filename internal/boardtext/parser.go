package boardtext

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"taquin/puzzle"
)

// parser follows brackets and labels. It cuts the tokens into segments, at
// brackets, labels and line ends, and decides which segments are rows of tiles.
type parser struct {
	options Options
	goals   bool
	yield   func(Record) bool
	stopped bool
	count   int // of records yielded

	line       int
	lineLength int
	tokens     []token
	brackets   []bracket
	segment    []token
	segmentAt  int  // its line
	inList     bool // the segment starts at an opening bracket, so it may span lines
	label      label
	name       string // for the next board, from a label
	table      table
	inStep     bool // the indented lines that follow draw a step of a solution

	block   block
	indexed bool // each row starts with its number
	draft   draft
	// What holds for all boards to come, within the brackets where it was stated.
	goal      goal
	hint      sizeHint
	hintDepth int
	goalless  int // boards without a goal just yielded

	layout Layout // of the last line that left no doubt
	tiles  []int
	seen   tileSet
}

type bracket struct {
	text   string
	line   int
	object bool // it holds labelled values
}

func (p *parser) run(r io.Reader) error {
	if err := p.options.validate(); err != nil {
		return err
	}
	lines := newLines(r, p.idle)
	for !p.stopped && lines.Scan() {
		if lines.Err() != nil {
			break // a failed read leaves half a line
		}
		p.line = lines.number
		if err := p.readLine(lines.Text()); err != nil {
			p.answerIfSettled()
			return atLine(p.line, err)
		}
	}
	if err := lines.Err(); err != nil {
		p.answerIfSettled()
		return err
	}
	p.endSegment(false)
	if i := slices.IndexFunc(p.brackets, func(b bracket) bool { return b.text != "(" }); i >= 0 && p.block.rows > 0 && !p.block.isOneLine() {
		p.block.fault = fmt.Errorf("the %s of line %d is never closed", p.brackets[i].text, p.brackets[i].line)
	}
	p.endBlock()
	if p.table.open != "" {
		p.reject(p.table.line, errors.New("a quotation mark is never closed"))
	}
	p.endDraft()
	if p.count > 0 {
		return nil
	}
	if p.goal.line > 0 {
		return fmt.Errorf("%w, only a goal on line %d", errNoBoard, p.goal.line)
	}
	return errNoBoard
}

var errStopped = errors.New("the caller wants no more boards")

// idle is called before a read that may wait.
func (p *parser) idle() error {
	if p.answerIfSettled(); p.stopped {
		return errStopped
	}
	return nil
}

func (p *parser) readLine(line string) error {
	if strings.IndexByte(line, 0x1b) >= 0 {
		line = colourCode.ReplaceAllString(line, "")
	}
	if strings.IndexByte(line, 0) >= 0 && p.table.columns == nil && strings.Trim(line, "\x00") != "" {
		return errors.New("this is not text: save it as UTF-8, or as UTF-16 with a byte order mark")
	}
	if done, err := p.tableLine(line); done {
		return err
	}
	if p.readAnswer(line) {
		return nil
	}
	if line != "" && line[0] > '9' && len(p.brackets) == 0 {
		if id, rest, ok := cutNamed(line); ok {
			p.setLabel(label{role: roleBoard, id: id, given: true})
			line = rest
		}
	}
	p.lineLength = len(line)
	p.tokens = lex(p.tokens[:0], line)
	if len(p.tokens) > 1 && p.tokens[0].kind == word && len(line) < 100 && len(p.brackets) == 0 && pairTitle.MatchString(line) {
		p.setLabel(label{role: roleStart, pair: true, given: true})
		return nil
	}
	if len(p.brackets) == 0 && p.readHeader(line) {
		return nil
	}
	if strings.TrimLeft(line, " \t,;") == "" && len(p.segment) == 0 {
		p.part()
	}
	if len(p.segment) > 0 && len(p.tokens) > 0 {
		p.tokens[0].gap = gapWrap
	}
	from := 0 // where the text of a label would start; -1 if it is a single token
	for i, t := range p.tokens {
		switch t.kind {
		case opening:
			if len(p.brackets) == maxNesting {
				return fmt.Errorf("brackets nest deeper than the limit of %d", maxNesting)
			}
			p.beforeList()
			p.brackets, p.inList, from = append(p.brackets, bracket{text: t.text, line: p.line}), true, -1
		case closing:
			p.close(line)
			from = -1
		case colon:
			p.colon(line, t, from == 0 && len(p.segment) == i)
			from = -1
		default:
			if p.push(t); len(p.segment) > maxTokens {
				return fmt.Errorf("the row is longer than the largest board, %dx%[1]d", puzzle.MaxSide)
			}
		}
	}
	if p.inList && !slices.ContainsFunc(p.segment[max(0, len(p.segment)-len(p.tokens)):], isBareWord) {
		if last := len(p.segment) - 1; last >= 0 && p.segment[last].kind == empty {
			p.segment = p.segment[:last] // the comma before the line's end
		}
		return nil
	}
	if last := len(p.brackets) - 1; p.inList && p.brackets[last].text == "(" {
		p.brackets = p.brackets[:last] // prose may leave a parenthesis open
	}
	p.endSegment(false)
	return nil
}

func isBareWord(t token) bool { return t.kind == word && !t.quoted }

// push adds a token to the segment, or the tiles that it packs or quotes.
func (p *parser) push(t token) {
	if len(p.segment) == 0 {
		p.segmentAt = p.line
	}
	if len(t.text) < 3 || p.label.role >= roleIgnored || !hasDigit(t.text) {
		p.segment = append(p.segment, t)
		return
	}
	tiles, ok := unpackBoard(nil, t)
	if !ok && t.quoted {
		tiles = cellsOf(t.text)
		counts := tally(tiles)
		ok = len(tiles) > 1 && len(t.text) > 4 && counts.tiles > 2*counts.words
	}
	switch {
	case !ok:
		p.segment = append(p.segment, t)
	case len(p.brackets) > 0: // a list may hold many
		p.beforeList()
		p.segment, p.segmentAt = append(p.segment, tiles...), p.line
		p.endSegment(true)
	default:
		tiles[0].gap = max(t.gap, gapDash)
		p.segment = append(p.segment, tiles...)
	}
}

// beforeList ends the segment before a bracket, where a few tokens are no row
// but an id, a function's name or a label.
func (p *parser) beforeList() {
	counts := tally(p.segment)
	if counts.tiles > 2 || p.label.role >= roleID && counts.tiles+counts.words > 0 || p.label.role == roleGoal && counts.words == 1 {
		p.endSegment(false)
		return
	}
	for _, t := range p.segment {
		switch {
		case strings.HasSuffix(t.text, "reshape"):
			p.setLabel(label{role: roleReshape})
		case t.kind == word && t.text[0] == '[':
			p.readSubscripts(t.text)
		case t.kind == word && !t.quoted && !p.label.given:
			if l := labelOf(t.text); l.role == roleGoal || l.role == roleStart {
				p.setLabel(l)
			}
		case counts.tiles+counts.words == 1 && (t.quoted || t.kind == number && len(p.brackets) == 0):
			p.name = t.text
		}
	}
	p.segment = p.segment[:0]
}

func (p *parser) readSubscripts(text string) {
	var size puzzle.Size
	if _, err := fmt.Sscanf(text, "[%d][%d]", &size.Height, &size.Width); err == nil && size.Validate() == nil {
		p.endBlock()
		p.endDraft()
		p.hint, p.hintDepth = sizeHint{a: size.Width, b: size.Height, ordered: true}, len(p.brackets)
	}
}

func (p *parser) close(line string) {
	last := len(p.brackets) - 1
	if last < 0 {
		if len(p.segment) == 1 { // "1) …"
			p.colon(line, token{text: ":", at: int32(p.segment[0].end())}, false)
		}
		return
	}
	closed, holdsLists := p.brackets[last], !p.inList
	if p.endSegment(true); holdsLists {
		p.endBlock()
	}
	if closed.object && p.draft.depth > last {
		if p.draft.line == 0 && p.draft.id != "" {
			p.reject(closed.line, errors.New("the object holds no board"))
		}
		p.endDraft()
		p.draft.reset()
	}
	if p.brackets = p.brackets[:last]; p.goal.depth > last {
		p.goal = goal{}
	}
	if p.hintDepth > last {
		p.hint, p.hintDepth = sizeHint{}, 0
	}
	if p.label.depth > last || p.label.depth == last && p.label.role >= roleIgnored {
		p.label = label{}
	}
}

// colon takes the label before it off the segment: the whole line so far, or one token.
func (p *parser) colon(line string, t token, wholeLine bool) {
	if len(p.segment) == 0 {
		return
	}
	start := len(p.segment) - 1
	text := p.segment[start].text
	if wholeLine && !p.segment[start].quoted && tally(p.segment).longestRun < 4 && !(p.inList && start > 0) {
		start, text = 0, strings.TrimLeft(line[:t.at], " \t-*#")
	} else if p.segment[start].kind != word && !p.segment[start].quoted && start > 0 {
		return
	}
	subscript := p.segment[len(p.segment)-1]
	p.segment = p.segment[:start]
	p.endSegment(false)
	if p.label.role == roleIgnored && (p.label.depth < len(p.brackets) || len(p.brackets) == 0 && !wholeLine && start == 0) {
		return
	}
	if subscript.kind == word && strings.HasPrefix(subscript.text, "[") {
		p.readSubscripts(subscript.text)
	}
	l := labelOf(text)
	if t.text == "=" {
		l.id = "" // a variable's name
	}
	if last := len(p.brackets) - 1; last >= 0 && p.brackets[last].text == "{" {
		p.brackets[last].object = true
	}
	p.setLabel(l)
}

func (p *parser) setLabel(l label) {
	if l.role != roleUnknown || p.inObject() {
		p.endBlock()
	}
	l.depth = len(p.brackets)
	if p.label = l; l.id != "" || l.role > roleStart {
		p.name = l.id
	}
}

func (p *parser) inObject() bool {
	return slices.ContainsFunc(p.brackets, func(b bracket) bool { return b.object })
}
