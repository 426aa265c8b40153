package data

import (
	"cmp"
	"io"
	"strings"

	"taquin/puzzle"
)

const (
	maxLine      = 1 << 20 // bytes
	maxObject    = 64 << 20
	maxCell      = 64 << 10 // bytes of a table's cell that spans lines
	maxNesting   = 64
	maxCells     = puzzle.MaxSide * puzzle.MaxSide
	maxTokens    = 4 * maxCells // of one row, with its empty cells and words
	maxIdleLines = 10_000       // before the first board
	maxHeld      = 1 << 16      // cells wait, so that a doubt late in a text still refuses the boards before it
	maxGoals     = 8            // may be stated for one board, if they agree
	maxFaults    = 5            // bad boards are told of one by one, in a text that has no good one
)

// reader reads one text: the input, one of its records, or a goal.
type reader struct {
	Options
	emit   func([]*entry) error
	isGoal bool  // each board of the text is a goal, whether labelled so or not
	level  int   // how many texts it lies within
	err    error // ends the reading

	input *lines
	rest  string // lines that come before the input's
	line  int

	scanner
	queue
	entries
	doubts
	table    table
	answer   answer
	inner    *reader             // of the last record, for its memory
	lastGoal map[string][]*block // of the last record, since a batch mostly has a single goal
}

func (r *reader) stop(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) read(input io.Reader) error {
	r.input = newLines(input, r.answerSettled)
	for line, ok := r.next(); ok; line, ok = r.next() {
		switch {
		case r.line > maxIdleLines && r.last == nil && r.valueAt == 0 && r.depth == 0:
			r.stop(errorAt(0, "the text holds no board in its first %d lines", maxIdleLines))
		case r.readBlockComment(line), r.readTableLine(line), r.readProblem(line), r.readObjects(line):
		case r.readItem(line), r.readAnswerLine(line), r.readHeader(line):
		default:
			r.readPlain(line)
		}
	}
	r.endText()
	fault := r.err
	if fault != errEnough && len(r.held) > 1 { // what came before a limit or a failure is still good
		r.err = nil
		r.release(len(r.held) - 1)
	}
	return cmp.Or(r.err, fault)
}

func (r *reader) next() (line string, ok bool) {
	switch {
	case r.err != nil, r.rest == "" && r.input == nil:
	case r.rest != "":
		line, r.rest, _ = strings.Cut(r.rest, "\n")
		return line, true
	case r.input.Scan() && r.input.Err() == nil: // a failed read leaves half a line
		r.line = r.input.number
		return r.input.Text(), true
	default:
		r.stop(r.input.Err())
	}
	return "", false
}

// extend adds lines to a text until it is whole. isWhole has seen all before the byte from.
func (r *reader) extend(first string, limit int, isWhole func(text string, from int) bool) string {
	if isWhole(first, 0) {
		return first
	}
	var text strings.Builder
	text.WriteString(first)
	start := r.line
	for line, ok := r.next(); ok && text.Len() <= limit; line, ok = r.next() {
		from := text.Len()
		text.WriteString("\n" + line)
		if isWhole(text.String(), from) {
			return text.String()
		}
	}
	r.stop(errorAt(start, "a bracket, a comment or a quotation mark is never closed, or not within the limit of %d KiB", limit>>10))
	return ""
}
