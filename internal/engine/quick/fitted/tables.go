package fitted

import (
	"slices"

	"taquin/puzzle"
)

const (
	// Tables are as long as a power of two, so that a remainder replaces the check of an index.
	maxCells, maxCodes, maxClasses = 1 << 10, 1 << 12, 1 << 7

	// places counts the other cells within reach of either end of a move.
	places = 2*(reach+1)*(reach+1) - 2
	// columns is the classes, rounded up to whole cache lines.
	columns = (classes + 31) / 32 * 32
)

// The sheets are for a move of the blank to the right. The others are turned
// into that one, which keeps the sheets within the processor's second cache.
var (
	right = Offset{1, 0}
	turns = [4]int{puzzle.Up: 3, puzzle.Left: 2, puzzle.Right: 0, puzzle.Down: 1}
)

// sheet has for one way of the tile that slides, and for each other tile near
// it, the change in the terms that the other shares with it and with the blank.
// It goes by the other's place, then by the column of its way. A spare place has zeros.
type sheet [(places + 1) * columns]int16

// Score is a set of weights, laid out to follow moves. A move changes only the
// terms of the blank and of one tile, so its cost does not grow with the board.
type Score struct {
	weights Weights
	*numbering
	// places has their offsets from the blank, for each move.
	places [4][places]Offset
	// columns and effects go by the move, then by the code of a way. Short ways
	// have the first columns, so that most reads are of one cache line in three.
	columns  [4][maxCodes]uint8
	effects  [4][maxCodes]effect
	columnOf [classes]uint8
	// Ways that are the same when clamped, before a move and after it, share a sheet.
	sheets map[transition]*sheet
	// zones has the Home weights, by the class of the way.
	zones [(2*outerZone + 1) * (2*outerZone + 1)][maxClasses]int32
}

// transition has the class of a tile's way before and after it slides.
type transition struct{ before, after uint8 }

func transitionOf(way, step Offset) transition {
	return transition{way.class(), way.plus(step).class()}
}

// effect is what a slide does to a tile.
type effect struct {
	sheet  *sheet
	weight int32 // the change in its Way and Blank terms
	steps  int8  // the change in its way's length
	transition
}

// NewScore lays out weights. It takes a few milliseconds, and a megabyte.
func NewScore(w Weights) *Score {
	s := &Score{weights: w, numbering: numbers(), sheets: map[transition]*sheet{}}
	var byLength [classes]int
	for class := range byLength {
		byLength[class] = class
	}
	slices.SortStableFunc(byLength[:], func(a, b int) int { return offsetAt(a, near).Steps() - offsetAt(b, near).Steps() })
	for column, class := range byLength {
		s.columnOf[class] = uint8(column)
	}
	for m, step := range steps {
		for code := range uint16(offsetsWithin(MaxSide - 1)) {
			way := wayOf(code)
			turned := transitionOf(way.turn(turns[m]), right)
			if s.sheets[turned] == nil {
				s.sheets[turned] = new(sheet)
			}
			s.columns[m][code] = s.columnOf[turned.before]
			s.effects[m][code] = effect{sheet: s.sheets[turned], steps: int8(way.plus(step).Steps() - way.Steps()), transition: transitionOf(way, step)}
		}
		places := s.places[m][:0]
		for i := range offsetsWithin(reach + 1) {
			o := offsetAt(i, reach+1)
			if o != (Offset{}) && o != step && (inReach(o) || inReach(o.minus(step))) {
				places = append(places, o)
			}
		}
		slices.SortFunc(places, func(a, b Offset) int { return a.turn(turns[m]).index(reach+1) - b.turn(turns[m]).index(reach+1) })
	}
	s.Refresh()
	return s
}

func (s *Score) weight(kind Kind, a Offset) int32 { return s.weights[s.of(Term{Kind: kind, A: a})] }

// Refresh takes up a change in the weights. No search may be using the score.
func (s *Score) Refresh() {
	w, ways := s.weights, s.bySlot[Way]
	for m, step := range steps {
		before, after := s.row(Blank, step, 0), s.row(Blank, Offset{}.minus(step), 0)
		for code, number := range ways {
			e := &s.effects[m][code]
			e.weight = w[ways[wayOf(uint16(code)).plus(step).code()]] - w[number] + w[after[e.after]] - w[before[e.before]]
		}
	}
	for zone := range s.zones {
		for class, number := range s.row(Home, offsetAt(zone, outerZone), 0) {
			s.zones[zone][class] = w[number]
		}
	}
	for i, place := range s.places[puzzle.Right] {
		// The tile goes to where the blank was, and the other way round.
		fromTile := place.minus(right)
		blankBefore, blankAfter := s.row(Blank, place, 0), s.row(Blank, fromTile, 0)
		for t, sheet := range s.sheets {
			before, after := s.row(Pair, fromTile, t.before), s.row(Pair, place, t.after)
			for class, column := range &s.columnOf {
				sheet[i*columns+int(column)] = int16(w[after[class]] - w[before[class]] + w[blankAfter[class]] - w[blankBefore[class]])
			}
		}
	}
}
