package boardtext

import (
	"cmp"
	"errors"
	"slices"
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

func (s *scope) lacksGoal() bool { return s.board != nil && s.board.goal == nil && s.goal == nil }

func (r *Reader) scope() *scope  { return r.scopes[len(r.scopes)-1] }
func (r *Reader) inObject() bool { return len(r.scopes) > 1 }

func (r *Reader) frameOf(b *block) frame {
	l := &b.label
	f := frame{r.Size, r.scope().size, r.Layout, l.id != "" || r.scope().id != "", r.Goals || r.Pairs || l.role == roleGoal}
	if onlyGoal := l.role == roleGoal && !l.doubtful && !l.pair && !l.arrow; onlyGoal || r.inObject() || r.table.tiles != nil {
		f.layout = TilesOnly
	}
	return f
}

// setBlock takes a block as a board or as a goal.
func (r *Reader) setBlock(b *block) {
	s, l := r.scope(), b.label
	if r.label.line != l.line && l.role != roleGoal {
		r.dropLabel()
	}
	r.label, r.layout, r.sizeLine = label{}, cmp.Or(b.found.layout, r.layout), 0
	if hasBoard := s.board != nil && s.board.label.role != roleNone; r.inObject() && hasBoard && l.role == roleNone {
		if _, doubtful := errors.AsType[*Error](b.err); b.err == nil || doubtful && b.looksLikeBoard() {
			r.leaveOut(b.line, cmp.Or(l.id, textOf(b.rows[0].tokens)))
		}
		return
	}
	isBullet := l.arrow && (s.board == nil && r.goalless == 0 || s.board != nil && s.board.label.arrow)
	isAwaited := s.lacksGoal() && r.goalless == 0 && (s.board.label.role == roleStart || l.colon)
	switch {
	case b.goalRows != nil, isBullet:
	case l.role != roleGoal || r.Goals:
		if s.lacksGoal() && !r.Pairs && b.err == nil {
			r.suspectGoal(b, s.board)
		}
	case l.pair, l.doubtful && !isAwaited:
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
	replacesComment := b != nil && b.goal != nil && b.goal.label.comment && !g.label.comment
	switch {
	case r.Goals:
		r.emit()
		s.board = g
	case s.lacksGoal(), replacesComment, b != nil && g.label.arrow:
		r.setOwnGoal(b, g)
	case b == nil && r.goalless > 0 && s.before > 0:
		r.reject(Errorf(Ambiguous, g.line, "this goal came after its board was answered: put it first").Give("goal", ""))
	default:
		r.emit()
		r.dropGoal()
		s.goal = g
	}
}

func (r *Reader) setOwnGoal(b, g *block) {
	if b.goal != nil {
		r.warn(Errorf(Unread, b.goal.line, "this is left out, and the goal is that of line %d", g.line))
	}
	b.goal = g
	switch {
	case r.goalless == 0, g.label.arrow, r.inObject() && r.scope().before == 0: // no other board could be meant
	case b.label.role == roleNone || r.inObject():
		b.err, b.rows = Errorf(Ambiguous, 0, "the goal on line %d follows several boards: put it before them", g.line).Give("goal", ""), nil
	default:
		r.warn(Errorf(Unread, g.line, "this goal is taken for the last board alone").Give("goal", ""))
	}
}

// dropGoal gives up the scope's goal, and warns if no board had it.
func (r *Reader) dropGoal() {
	if g := r.scope().goal; g != nil && !g.used {
		r.warn(Errorf(Unread, g.line, "no board has this goal"))
	}
}

// setValue takes a labelled value that is neither board nor goal.
func (r *Reader) setValue(key role, tokens []token, line int) {
	parted := r.parted
	r.flush()
	s, first, b := r.scope(), tokens[0], r.scope().board
	inRecord := r.inObject() || b != nil && b.line == line
	switch size, isSize := sizeOf(tokens); {
	case key == roleID:
		if startsNext := !inRecord && b != nil && (b.label.role == roleNone || parted); startsNext || s.id != "" {
			r.emit()
		}
		s.id = textOf(tokens)
	case key == roleLength || key == roleOptimal:
		s.unproven = s.unproven || slices.ContainsFunc(wordsOf(textOf(tokens)), isDenial)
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

func isDenial(word string) bool {
	return word == "false" || word == "no" || word == "not" || word == "unproven"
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
