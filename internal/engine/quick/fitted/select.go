package fitted

import (
	"math"
	"math/bits"
)

// seenPerWidth sizes the table of boards seen. It spans a few depths of a wide beam.
const seenPerWidth = 4

// selection picks the best moves of a depth by a histogram of their scores,
// which needs no sorting. Its loops avoid branches, which no processor could predict.
type selection struct {
	// seen has the hashes of boards that were kept. It is overwritten at will:
	// forgetting one costs only a duplicate, and mistaking one only a candidate.
	seen       []uint32
	histogram  []int32
	open, best []int32
}

func (s *selection) reset(width int) {
	s.seen = resized(s.seen, max(seenPerWidth*width, 1<<12))
	clear(s.seen)
	s.open, s.best = resized(s.open, 3*width+2), resized(s.best, 3*width+2)
}

// keepBest returns, in ascending order, about the best width moves that lead to
// new boards. It gives them as a set for each board too.
func (s *selection) keepBest(l *level, width int) (kept []int32, sets []uint8) {
	open, count := s.open, 0
	least, greatest := int32(dropped), int32(math.MinInt32)
	for move, score := range l.scores {
		open[count] = int32(move)
		count += oneIf(score != dropped)
		least, greatest = min(least, score), max(greatest, score+1) // dropped wraps round
	}
	open, sets = open[:count], make([]uint8, len(l.scores)/4)
	for room := width; room > width/8 && len(open) > 0; {
		var best []int32
		best, open = s.split(open, l.scores, room, least, greatest)
		for _, move := range best {
			n := l.nodes[move]
			slot, check := &s.seen[uint64(n>>32)*uint64(len(s.seen))>>32], uint32(n>>blankBits)
			fresh := oneIf(*slot != check)
			*slot = check
			sets[move>>2] |= uint8(fresh << (move & 3))
			room -= fresh
		}
	}
	kept, count = s.best, 0
	for parent, set := range sets {
		for m := range 4 {
			kept[count] = int32(4*parent + m)
			count += int(set >> m & 1)
		}
	}
	return kept[:count], sets
}

// split parts moves into the best few and the rest. All scores lie between least and greatest.
func (s *selection) split(moves, scores []int32, few int, least, greatest int32) (best, rest []int32) {
	if len(moves) <= few {
		return moves, nil
	}
	precision := min(max(bits.Len(uint(len(scores)))-1, 7), 12)
	shift := max(bits.Len32(uint32(greatest-least))-precision, 0) & 31
	s.histogram = resized(s.histogram, 1<<precision)
	histogram := s.histogram
	clear(histogram)
	for _, move := range moves {
		histogram[uint32(scores[move]-least)>>shift]++
	}
	// The last bucket that is taken has room for only some of its moves.
	last, room := uint32(0), few
	for ; int(histogram[last]) < room; last++ {
		room -= int(histogram[last])
	}
	best = s.best
	taken, left := 0, 0
	for _, move := range moves {
		bucket := uint32(scores[move]-least) >> shift
		room -= oneIf(bucket == last)
		take := oneIf(bucket < last+uint32(oneIf(room >= 0)))
		best[taken], moves[left] = move, move
		taken, left = taken+take, left+1-take
	}
	return best[:taken], moves[:left]
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
