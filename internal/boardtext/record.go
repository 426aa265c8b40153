package boardtext

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"taquin/puzzle"
)

var (
	errNoBoard = errors.New("the input holds no board")
	manyDigits = regexp.MustCompile(`^(\D*\d){8}`)
)

// scope is the whole text, an object or a table's row. It holds a record whose fields are still arriving.
type scope struct {
	goal     *block // for all boards to come
	size     sizeHint
	board    *block
	id, name string
	length   *int
	unproven bool // the length is not known to be optimal
	before   int  // boards yielded from it
}

// numberAbove is a number that stands alone above a board.
type numberAbove struct {
	token
	line int
}

type recorder struct {
	scopes   []*scope
	above    []numberAbove
	count    *numberAbove // of the boards, if the text starts with one
	yielded  int
	last     Record
	sizeLine int     // of the last size that stood alone
	goalless int     // boards without a goal just yielded
	ownGoal  int     // the line of the last goal that was one board's alone
	start    *Record // the first of a pair
}

func (r *Reader) scope() *scope { return r.scopes[len(r.scopes)-1] }

func (r *Reader) frameOf(b *block) frame {
	f := frame{r.Size, r.scope().size, r.Layout, b.label.id != "" || r.scope().id != "", r.Goals || r.Pairs || b.label.role == roleGoal}
	if len(r.scopes) > 1 || r.table.tiles != nil || b.label.role == roleGoal && !b.label.doubtful && !b.label.pair && !b.label.arrow {
		f.layout = TilesOnly
	}
	return f
}

// setHeading accounts for a row that is no part of a board.
func (r *Reader) setHeading(w row) {
	cells, l := filled(uncommented.see(w.tokens, 0, nil)), w.label
	size, isSize := sizeOf(cells)
	if l.role != roleNone || l.id != "" && r.label.role == roleNone {
		if r.label.isStartOrGoal() && l.role == roleBoard && l.id == "" {
			l = r.label
		} else if r.label.role == roleGoal && l.role != roleGoal {
			r.dropLabel()
		}
		l.id = cmp.Or(l.id, r.label.id)
		r.label = l
	}
	bare := !w.unsure && w.label.line != w.line && w.label.id == ""
	switch c := tally(cells); {
	case len(cells) == 0:
		return
	case isSize && size.b > 0 && (bare || size.ordered):
		if !size.fits(puzzle.Size{Width: r.scope().size.a, Height: r.scope().size.b}) {
			r.dropSize()
		}
		r.scope().size, r.sizeLine = size, w.line
		return
	case bare && c.words == 0 && c.letters == 0 && c.cells <= 2 && c.numbers > 0 || bare && textOf(cells) == "-1":
		for _, t := range cells {
			r.above = append(r.above, numberAbove{t, w.line})
		}
		if len(r.above) > 8 {
			r.accountForNumbers(nil)
		}
		if !r.label.arrow {
			return
		}
	case w.quiet || w.label.role == roleGoal:
	case c.numbers > 2 && !w.prose && (w.unsure && len(r.scopes) == 1 || len(cells) < 8 && cells[len(cells)-1].value != cells[0].value+int32(len(cells)-1)),
		c.words == 1 && len(cells) == 1 && bare && hasDigit(cells[0].text) && !hasLetter(cells[0].text), c.letters >= 6 && c.words == 0,
		c.numbers == 2 && c.words == 0 && w.label.role != roleNone && w.label.line == w.line, w.prose && manyDigits.MatchString(textOf(cells)):
		r.leaveOut(w.line, textOf(cells))
	case c.words == 0 && w.label.id == "":
		return
	}
	for i, t := range cells {
		if size, ok := sizeOf(cells[i : i+1]); ok && t.isWord() && !r.scope().size.binding {
			r.scope().size = sizeHint{a: size.a, b: size.b} // a title may mean rows by columns
		}
	}
	// Whatever stands between a label and its board loosens the tie.
	if r.label.id, r.label.doubtful = "", true; r.label.role != roleGoal || r.label.arrow {
		r.label = label{role: r.label.role % roleGoal}
	} else if w.label.role == roleGoal {
		r.label.colon = false
		if w.numbers > 2 {
			r.dropLabel()
		}
	}
}

// dropSize warns of a size that no board followed.
func (r *Reader) dropSize() {
	if r.sizeLine > r.last.Line {
		r.warn(Errorf(Unread, r.sizeLine, "this is taken as a size, but no board has it"))
	}
}

// dropLabel gives up a label that no board followed.
func (r *Reader) dropLabel() {
	if r.label.role == roleGoal && !r.label.arrow && !r.label.faint && !r.Goals {
		r.warn(Errorf(Unread, r.label.line, "this speaks of a goal, but none is read from it").Give("goal", ""))
	}
	r.label = label{}
}

// setBlock takes a block as a board or as a goal.
func (r *Reader) setBlock(b *block) {
	s, l := r.scope(), b.label
	if r.label.line != l.line && l.role != roleGoal {
		r.dropLabel()
	}
	r.label, r.layout, r.sizeLine = label{}, cmp.Or(b.found.layout, r.layout), 0
	if _, unnamed := errors.AsType[*Error](b.err); len(r.scopes) > 1 && l.role == roleNone && s.board != nil && s.board.label.role != roleNone {
		if b.err == nil || unnamed && b.looksLikeBoard() { // another field of an object that has its board
			r.leaveOut(b.line, cmp.Or(l.id, textOf(b.rows[0].tokens)))
		}
		return
	}
	awaits := s.board != nil && s.board.goal == nil && s.goal == nil
	switch isGoal := l.role == roleGoal && !r.Goals; {
	case !isGoal || b.goalRows != nil:
		// An unknown name after a board that has none may be a goal's, in other words.
		if awaits && !r.Pairs && b.err == nil && b.goalRows == nil && (b.rows[0].outcome || l.role == roleNone && l.colon && l.id != "" && !hasDigit(l.id) && s.board.label.id == "") {
			r.warn(Errorf(Unread, b.line, "this is taken as another board, not as the goal of that on line %d", s.board.line).Give("pairs", ""))
		}
	case l.arrow && s.board == nil && r.goalless == 0, l.arrow && s.board != nil && s.board.label.arrow: // a list's bullets
	case l.pair, l.doubtful && !(awaits && r.goalless == 0 && (s.board.label.role == roleStart || l.colon)):
		if r.label = l; !r.Pairs {
			r.dropLabel()
		}
		r.label, b.label.role = label{}, roleBoard
	default:
		if l.doubtful {
			r.warn(Errorf(Unread, b.line, "this is taken as the goal of the board on line %d", s.board.line))
		}
		r.setGoal(b)
		r.accountForNumbers(b)
		return
	}
	r.emit()
	if s.board, s.size.binding = b, false; b.goalRows != nil {
		b.goal = &block{rows: b.goalRows, line: b.line}
	}
	r.accountForNumbers(b)
}

// setGoal gives a goal to the board before it, or else to all that follow.
func (r *Reader) setGoal(g *block) {
	s, b := r.scope(), r.scope().board
	switch {
	case r.Goals:
		r.emit()
		s.board = g
	case b != nil && (b.goal == nil && s.goal == nil || g.label.arrow || b.goal != nil && b.goal.label.comment && !g.label.comment):
		if b.goal != nil {
			r.warn(Errorf(Unread, b.goal.line, "this is left out, and the goal is that of line %d", g.line))
		}
		if b.goal = g; r.goalless > 0 && !g.label.arrow && (len(r.scopes) == 1 || s.before > 0) {
			several := Errorf(Ambiguous, 0, "the goal on line %d follows several boards: put it before them", g.line).Give("goal", "")
			if b.label.role == roleNone || s.before > 0 && len(r.scopes) > 1 {
				b.err, b.rows = several, nil
			} else {
				r.warn(Errorf(Unread, g.line, "this goal is taken for the last board alone").Give("goal", ""))
			}
		}
	case b == nil && r.goalless > 0 && s.before > 0:
		r.reject(Errorf(Ambiguous, g.line, "this goal came after its board was answered: put it first").Give("goal", ""))
	default:
		r.emit()
		r.dropGoal()
		s.goal = g
	}
}

// dropGoal gives up the scope's goal, and warns if no board had it.
func (r *Reader) dropGoal() {
	if g := r.scope().goal; g != nil && !g.used {
		r.warn(Errorf(Unread, g.line, "no board has this goal"))
	}
}

// accountForNumbers explains those above a block: as its size, its position, the cell of its goal's blank, or a count of boards.
func (r *Reader) accountForNumbers(b *block) {
	above, size := r.above, puzzle.Size{}
	if r.above = nil; len(above) == 0 || b != nil && b.err != nil { // its error is enough
		return
	} else if b != nil {
		size = b.found.board.Size()
	}
	if n := len(above); n >= 2 && b != nil {
		first, second := int(above[n-2].value), int(above[n-1].value)
		if first > 0 && second > 0 && (sizeHint{a: first, b: second}).fits(size) || first == size.Cells()-1 && (above[n-1].text == "-1" || second == first) {
			above = above[:n-2]
		} else if first == size.Cells()-1 && first >= 8 && second < first && second != size.Width && above[n-1].kind == number && r.scope().board == b {
			cells := make([]token, size.Cells())
			for tile := 1; tile < len(cells); tile++ {
				cells[tile-1+min(1, max(0, tile-second))].value = int32(tile)
			}
			b.goal = &block{rows: []row{{tokens: cells}}, line: above[n-1].line}
			r.warn(Errorf(Unread, above[n-1].line, "%d is taken as the cell of the goal's blank, counted from 0", second))
			above = above[:n-2]
		}
	}
	for i, n := range above {
		fits := b != nil && n.value > 0 && (sizeHint{a: int(n.value)}).fits(size)
		if i == 0 && b != nil && r.yielded == 0 && r.start == nil && r.count == nil && n.kind == number && n.value > 1 && (!fits || len(above) > 1 && int(n.value) != size.Width) {
			r.count = &n
		} else if !fits && (b == nil || int(n.value) != r.yielded+1) {
			r.leaveOut(n.line, n.text)
		}
	}
}

// setValue takes a labelled value that is neither board nor goal.
func (r *Reader) setValue(key role, tokens []token, line int) {
	parted := r.parted
	r.flush()
	s, first, b := r.scope(), tokens[0], r.scope().board
	inRecord := len(r.scopes) > 1 || b != nil && b.line == line
	switch size, isSize := sizeOf(tokens); {
	case key == roleID:
		if s.id != "" || !inRecord && b != nil && (b.label.role == roleNone || parted) {
			r.emit()
		}
		s.id = textOf(tokens)
	case key == roleLength || key == roleOptimal:
		s.unproven = s.unproven || slices.ContainsFunc(wordsOf(textOf(tokens)), func(w string) bool { return slices.Contains([]string{"false", "no", "not", "unproven"}, w) })
		if first.kind != number || key == roleOptimal && s.length != nil {
			s.unproven = s.unproven || first.text == "0"
			return
		} else if s.length != nil {
			r.emit()
		}
		s.length = new(int(first.value))
	case key == roleBlank:
		if first.kind == number && first.value > 0 && len(tokens) == 1 {
			r.leaveOut(line, "blank "+first.text)
		}
	case isSize && key >= roleSize:
		switch key {
		case roleWidth:
			size = sizeHint{size.a, s.size.b, true, true}
		case roleHeight:
			size = sizeHint{s.size.a, size.a, true, true}
		case roleReshape:
			size = sizeHint{size.b, size.a, true, true}
		}
		if s.size = size; b != nil && (inRecord || key == roleReshape) {
			b.frame.hint, b.found = size, reading{}
		}
	}
}

// closeScope ends an object. One that has an id must have a board, if it is a record.
func (r *Reader) closeScope(line int, isRecord bool) {
	r.flush()
	if s := r.scope(); isRecord && s.board == nil && s.id != "" && s.before == 0 {
		r.reject(Errorf(Malformed, line, "the object holds no board"))
	}
	r.emit()
	r.dropLabel()
	r.dropGoal()
	r.scopes = r.scopes[:len(r.scopes)-1]
}

// reject yields a record for a place that should hold a board.
func (r *Reader) reject(err *Error) {
	r.emit()
	r.scope().board = &block{line: err.Line, err: err}
	r.emit()
	r.goalless = 0
}

// read returns a block's board, now that its frame is certain.
func (r *Reader) read(b *block, f frame, positions bool) (found reading, err error) {
	switch found, err = b.found, b.err; {
	case b.label.goalName != "" && !b.label.doubtful:
		found.board, err = puzzle.Goal(b.label.goalName, f.size)
	case b.rows != nil && b.goalRows == nil && (err != nil || found.tiles == nil || found.labels != nil || f.size.Width > 0 && f.size != found.board.Size()):
		found, err = r.readRows(b.rows, f)
	}
	if err == nil && positions {
		found.board, err = puzzle.NewBoard(found.board.Size(), found.board.Positions())
	}
	return found, err
}

// emit yields the scope's record, if it has its board.
func (r *Reader) emit() {
	s := r.scope()
	b := s.board
	if b == nil {
		return
	}
	goal := b.goal
	for i := len(r.scopes) - 1; i >= 0; i-- {
		goal = cmp.Or(goal, r.scopes[i].goal)
		r.scopes[i].before++
	}
	f := b.frame
	if f.goal = r.Goals || r.start != nil; r.start != nil && r.start.Err == nil && goal == nil {
		f.size = r.start.Board.Size()
	}
	found, err := r.read(b, f, b.label.positions)
	if r.Layout.hasID() && found.id != "" {
		b.label.id = ""
	}
	record := Record{ID: strings.Clone(cmp.Or(s.id, b.label.id, found.id, s.name)), Line: b.line, Board: found.board, Labels: found.labels, Length: -1}
	if length := cmp.Or(found.length, s.length); length != nil && !s.unproven {
		if record.Length = *length; s.length != nil && *s.length != *length {
			r.warn(Errorf(Unread, b.line, "this board has two lengths, and %d is left out", *s.length))
		}
	}
	if found.doubt != nil && err == nil {
		found.doubt.Line = b.line
		r.warn(found.doubt)
	} else if !strings.HasSuffix(record.ID, found.id) && err == nil {
		r.leaveOut(b.line, found.id)
	}
	if r.goalless++; goal != nil {
		r.goalless, goal.used = 0, true
	}
	if goal != nil && err == nil {
		if found, err = r.read(goal, frame{size: found.board.Size(), layout: TilesOnly, goal: true}, b.label.positions && goal.label.positions); err != nil {
			err = fmt.Errorf("the goal on line %d: %w", goal.line, err)
		}
		record.Goal, record.GoalLabels = found.board, found.labels
	}
	if err != nil {
		record = Record{ID: record.ID, Line: b.line, Length: -1, Err: atLine(b.line, err)}
	}
	if b.goal != nil && len(r.scopes) == 1 {
		r.ownGoal = b.goal.line
	} else if goal == nil && r.ownGoal > 0 && err == nil && !r.Pairs {
		r.warn(Errorf(Unread, b.line, "this board has no goal of its own, and that of line %d is not used for it", r.ownGoal).Give("goal", ""))
		r.ownGoal = 0
	}
	s.board, s.id, s.length, s.unproven = nil, "", nil, false
	r.pair(record, goal != nil)
}

// pair yields a record, or, where boards come in twos, keeps it until its goal comes.
func (r *Reader) pair(record Record, hasGoal bool) {
	start := r.start
	switch r.start = nil; {
	case !r.Pairs:
	case hasGoal:
		r.start = start
		r.endPair()
	case start == nil:
		r.start, r.goalless = &record, 0
		return
	default:
		start.Goal, start.GoalLabels, start.Err = record.Board, record.Labels, cmp.Or(start.Err, record.Err)
		if record, r.goalless = *start, 0; record.Err != nil {
			record.Board = puzzle.Board{}
		}
	}
	r.yield(record)
}

func (r *Reader) endPair() {
	if s := r.start; s != nil {
		r.start = nil
		r.yield(Record{ID: s.ID, Line: s.Line, Length: -1, Err: cmp.Or(s.Err, error(Errorf(Malformed, s.Line, "no goal follows this board, though boards are to come in pairs")))})
	}
}

func (r *Reader) yield(record Record) {
	if r.yielded++; record.ID == "" {
		record.ID = strconv.Itoa(r.yielded)
	}
	r.last = record
	r.stopped = r.stopped || !r.Yield(record)
}

// endRecords yields what is left, and accounts for what the text promised.
func (r *Reader) endRecords() error {
	for len(r.scopes) > 1 {
		r.closeScope(0, false)
	}
	r.dropLabel()
	r.accountForNumbers(nil)
	s, n := r.scope(), r.count
	if n != nil && s.size.b == 0 && (r.yielded == 0 && s.board != nil || r.yielded == 1 && s.board == nil) {
		size := r.last.Board.Size()
		if s.board != nil {
			size, s.board = s.board.found.board.Size(), nil
		}
		r.start = nil
		r.reject(Errorf(Malformed, n.line, "%d is not the number of boards, and the board below is %v, not %[1]dx%[1]d", n.value, size))
		r.endPair()
		return nil
	}
	r.emit()
	if r.endPair(); r.yielded == 0 && s.goal != nil {
		return Errorf(NoBoard, 0, "%w, only a goal on line %d", errNoBoard, s.goal.line)
	} else if r.yielded == 0 {
		return Errorf(NoBoard, 0, "%w", errNoBoard)
	}
	r.dropSize()
	if r.dropGoal(); n != nil && int(n.value) != r.yielded {
		warning := Errorf(Unread, n.line, "%d is neither the size nor the number of boards, which is %d", n.value, r.yielded)
		if 2*int(n.value) == r.yielded {
			warning.Give("pairs", "")
		}
		r.warn(warning)
	}
	return nil
}
