package fitted

import (
	"math"

	"taquin/puzzle"
)

// node is a board that a move leads to: from the top bit down, its hash, its Manhattan
// distance and the cell of its blank. Its score is kept apart, for the selection to scan.
type node uint64

const blankBits, hashShift = 10, 24

func newNode(distance, blank int) node { return node(distance<<blankBits | blank) }

func (n node) blank() int    { return int(n % (1 << blankBits)) }
func (n node) distance() int { return int(n % (1 << hashShift) >> blankBits) }

// dropped is the score of a move that is illegal, or that cannot lead to a short enough solution.
const dropped = math.MaxInt32

// expand scores the moves from a board that last led to, and returns their number.
// Less is better. It drops those that leave a Manhattan distance of limit or more.
func (l *layout) expand(b *board, parent node, score int32, last puzzle.Move, limit int, children *[4]node, scores *[4]int32) int {
	*scores = [4]int32{dropped, dropped, dropped, dropped}
	slides := l.cells[parent.blank()].slides[last]
	parent -= node(parent.blank())
	for _, s := range slides {
		way := b[s.from%maxCells]
		e, home := &l.effects[s.move&3][way%maxCodes], &l.homes[(way+s.shift)%maxCodes]
		child := parent + node(home.key)*s.key + newNode(int(e.steps), int(s.from))
		total := score + s.weight + e.weight + home.urgency*int32(e.steps) + home.weights[e.after%maxClasses] - home.weights[e.before%maxClasses]
		if child.distance() < limit {
			children[s.move&3] = child
			scores[s.move&3] = total + int32(sumWindow(s.window, b, &l.columns[s.move&3], e.sheet))
		}
	}
	return len(slides)
}

// sumWindowPortable adds up what a sheet has for a window.
func sumWindowPortable(window []windowCell, b *board, columns *[maxCodes]uint8, changes *sheet) (sum int16) {
	for _, w := range window {
		sum += changes[w.start+uint16(columns[b[w.cell%maxCells]%maxCodes])]
	}
	return sum
}
