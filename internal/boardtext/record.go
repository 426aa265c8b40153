package boardtext

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"taquin/puzzle"
)

var errNoBoard = errors.New("the input holds no board")

// recorder yields records, and remembers what the end of the text must account for.
type recorder struct {
	scopes     []*scope
	above      []numberAbove
	count      *numberAbove // of the boards, if the text starts with one
	yielded    int
	last       Record
	start      *Record // the first of a pair
	goalless   int     // boards without a goal just yielded
	ownGoal    int     // the line of the last goal that was one board's alone
	sizeLine   int     // of the last size that stood alone
	hintLine   int     // of the first words that describe a goal
	goalWarned int     // the last line whose goal was reported as unread
	ifTwo      *Error  // a warning for a text that has just two boards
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
	found, err = b.found, b.err
	isFinal := err == nil && found.tiles != nil && found.labels == nil && (f.size.Width == 0 || f.size == found.board.Size())
	switch {
	case b.label.goalName != "" && !b.label.doubtful:
		found.board, err = puzzle.Goal(b.label.goalName, f.size)
	case len(b.rows) > 0 && b.goalRows == nil && !isFinal:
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
		if found, err = r.read(goal, goalFrame(found.board.Size()), b.label.positions && goal.label.positions); err != nil {
			err = fmt.Errorf("the goal on line %d: %w", goal.line, err)
		}
		record.Goal, record.GoalLabels = found.board, found.labels
	}
	if err != nil {
		record = Record{ID: record.ID, Line: b.line, Length: -1, Err: atLine(b.line, err)}
	}
	if b.goal != nil && !r.inObject() {
		r.ownGoal = b.goal.line
	} else if goal == nil && r.ownGoal > 0 && err == nil && !r.Pairs {
		r.warn(Errorf(Unread, b.line, "this board has no goal of its own, and that of line %d is not used for it", r.ownGoal).Give("goal", ""))
		r.ownGoal = 0
	}
	r.spare, s.board, s.id, s.length, s.unproven = b, nil, "", nil, false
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
		r.start, r.goalless = new(record), 0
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
		var alone error = Errorf(Malformed, s.Line, "no goal follows this board, though boards are to come in pairs")
		r.yield(Record{ID: s.ID, Line: s.Line, Length: -1, Err: cmp.Or(s.Err, alone)})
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
	for r.inObject() {
		r.closeScope(0, false)
	}
	r.dropLabel()
	r.accountForNumbers(nil)
	s, n := r.scope(), r.count
	if oneBoard := r.yielded == 0 && s.board != nil || r.yielded == 1 && s.board == nil; oneBoard && n != nil && s.size.b == 0 {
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
	if r.ifTwo != nil && r.yielded == 2 {
		r.warn(r.ifTwo)
	}
	if r.hintLine > 0 && r.goalless == r.yielded && r.goalWarned == 0 {
		r.warnOfGoal(r.hintLine)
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
