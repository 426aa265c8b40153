package anytime

import "math/bits"

// Splitter picks moves by a histogram of their scores, which needs no sorting.
type Splitter struct {
	// Best must be as long as any list of moves.
	Best      []int32
	histogram []int32
}

// Split parts moves into the best few and the rest. All scores lie between least and greatest,
// and their first precision bits count. The rest overwrites moves.
func (s *Splitter) Split(moves, scores []int32, few int, least, greatest int32, precision int) (best, rest []int32) {
	if len(moves) <= few {
		return moves, nil
	}
	shift := max(bits.Len32(uint32(greatest-least))-precision, 0) & 31
	s.histogram = Resized(s.histogram, 1<<precision)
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
	best = s.Best
	taken, left := 0, 0
	for _, move := range moves {
		bucket := uint32(scores[move]-least) >> shift
		room -= OneIf(bucket == last)
		take := OneIf(bucket < last+uint32(OneIf(room >= 0)))
		best[taken], moves[left] = move, move
		taken, left = taken+take, left+1-take
	}
	return best[:taken], moves[:left]
}

// OneIf lets a loop do without a branch.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// Resized returns a slice of a length, with any contents.
func Resized[T any](s []T, length int) []T {
	if cap(s) < length {
		return make([]T, length)
	}
	return s[:length]
}

// Mix is the output function of SplitMix64.
func Mix(n uint64) uint64 {
	n *= 0x9e3779b97f4a7c15
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}
