package fitted

import (
	"math"
	"math/bits"

	"taquin/internal/engine/quick/anytime"
)

// seenPerWidth sizes the table of boards seen. It spans a few depths of a wide beam.
const seenPerWidth = 4

// selection picks the best moves of a depth that lead to new boards.
// Its loops avoid branches, which no processor could predict.
type selection struct {
	// seen has the hashes of boards that were kept. It is overwritten at will:
	// forgetting one costs only a duplicate, and mistaking one only a candidate.
	seen []uint32
	open []int32
	anytime.Splitter
}

func (s *selection) reset(width int) {
	s.seen = anytime.Resized(s.seen, max(seenPerWidth*width, 1<<12))
	clear(s.seen)
	s.open, s.Best = anytime.Resized(s.open, 3*width+2), anytime.Resized(s.Best, 3*width+2)
}

// keepBest returns, in ascending order, about the best width moves that lead to
// new boards. It gives them as a set for each board too.
func (s *selection) keepBest(l *level, width int) (kept []int32, sets []uint8) {
	open, count := s.open, 0
	least, greatest := int32(dropped), int32(math.MinInt32)
	for move, score := range l.scores {
		open[count] = int32(move)
		count += anytime.OneIf(score != dropped)
		least, greatest = min(least, score), max(greatest, score+1) // dropped wraps round
	}
	open, sets = open[:count], make([]uint8, len(l.scores)/4)
	precision := min(max(bits.Len(uint(len(l.scores)))-1, 7), 12)
	for room := width; room > width/8 && len(open) > 0; {
		var best []int32
		best, open = s.Split(open, l.scores, room, least, greatest, precision)
		for _, move := range best {
			n := l.nodes[move]
			slot, check := &s.seen[uint64(n>>32)*uint64(len(s.seen))>>32], uint32(n>>blankBits)
			fresh := anytime.OneIf(*slot != check)
			*slot = check
			sets[move>>2] |= uint8(fresh << (move & 3))
			room -= fresh
		}
	}
	kept, count = s.Best, 0
	for parent, set := range sets {
		for m := range 4 {
			kept[count] = int32(4*parent + m)
			count += int(set >> m & 1)
		}
	}
	return kept[:count], sets
}
