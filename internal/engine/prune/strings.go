package prune

import (
	"math/bits"
	"slices"

	"taquin/puzzle"
)

// MaxLength is the length of the longest strings that [Build] can examine.
const MaxLength = 14

// word is a move string: a leading 1 bit, then two bits a move. Words compare
// as strings do, by length and then alphabetically.
type word uint32

const emptyWord word = 1

func (w word) then(m puzzle.Move) word { return w<<2 | word(m) }

func (w word) length() int { return bits.Len32(uint32(w)) / 2 }

// rest returns all but the first move.
func (w word) rest() word {
	lead := word(1) << (2 * max(w.length()-1, 0))
	return w&(lead-1) | lead
}

// box gives how far the blank strays in the direction of each move.
type box [4]int8

func (b box) within(other box) bool {
	return b[0] <= other[0] && b[1] <= other[1] && b[2] <= other[2] && b[3] <= other[3]
}

// forbiddenWords returns the forbidden strings of up to some length
// that hold no shorter forbidden string.
func forbiddenWords(maxLength int) (forbidden []word) {
	stay, _ := play(emptyWord)
	boxes := map[string][]box{stay: {{}}} // of the allowed strings, by their effect
	allowed := []word{emptyWord}
	for range maxLength {
		var longer []word
		for _, prefix := range allowed {
			for m := puzzle.Up; m <= puzzle.Down; m++ {
				w := prefix.then(m)
				if _, ok := slices.BinarySearch(allowed, w.rest()); !ok {
					continue
				}
				effect, own := play(w)
				if slices.ContainsFunc(boxes[effect], func(twin box) bool { return twin.within(own) }) {
					forbidden = append(forbidden, w)
					continue
				}
				boxes[effect] = append(boxes[effect], own)
				longer = append(longer, w)
			}
		}
		allowed = longer
	}
	return forbidden
}

// play makes the moves on an endless board. The effect lists where the blank
// ends, and where each displaced tile is and was.
func play(w word) (effect string, bounds box) {
	type point struct{ row, column int8 }
	type tile struct{ now, was point }
	steps := [4]point{puzzle.Up: {-1, 0}, puzzle.Left: {0, -1}, puzzle.Right: {0, 1}, puzzle.Down: {1, 0}}

	var blank point
	moved := make([]tile, 0, MaxLength)
	for later := w.length() - 1; later >= 0; later-- {
		step := steps[w>>(2*later)&3]
		next := point{blank.row + step.row, blank.column + step.column}
		at := slices.IndexFunc(moved, func(t tile) bool { return t.now == next })
		if at >= 0 {
			moved[at].now = blank
		} else {
			moved = append(moved, tile{now: blank, was: next})
		}
		blank = next
		for m, step := range steps {
			bounds[m] = max(bounds[m], step.row*blank.row+step.column*blank.column)
		}
	}

	rank := func(p point) int { return int(p.row)<<8 + int(p.column) }
	slices.SortFunc(moved, func(a, b tile) int { return rank(a.was) - rank(b.was) })
	key := append(make([]byte, 0, 2+4*MaxLength), byte(blank.row), byte(blank.column))
	for _, t := range moved {
		if t.now != t.was {
			key = append(key, byte(t.was.row), byte(t.was.column), byte(t.now.row), byte(t.now.column))
		}
	}
	return string(key), bounds
}
