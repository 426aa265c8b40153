package walled

import (
	"math/bits"
	"slices"
	"unsafe"

	"taquin/puzzle"
)

// node names each tile by its home, or as spare.
type node struct {
	tiles [MaxCells]uint8
	candidate
}

// candidate is a child that has not been made yet.
type candidate struct {
	hash     uint64
	parent   int32
	score    int32
	distance int16 // the sum of the tiles' steps to their homes
	blank    uint8
	move     puzzle.Move
}

// beam keeps the best boards of each depth. It takes only so many with the blank in one
// cell, or a trip along a corridor would be crowded out by the ways to stir a room.
type beam struct {
	*direction
	layer, next        []node
	candidates, sorted []candidate
	counts             []int32
	// trail has, for each depth, each node's parent and move.
	trail [][]int32
	// seen holds hashes, and forgets one when another needs its slot.
	seen []uint64
}

const (
	noMove = puzzle.Down + 1
	// crowding is how many times its even share of the width a cell of the blank may take.
	crowding = 6
	// seenDepths is for how many depths the table of hashes has room.
	seenDepths = 32
)

// bytesPerWidth is the memory of a beam that goes to some depth.
func bytesPerWidth(depth int) int64 {
	return int64(2*unsafe.Sizeof(node{})+8*unsafe.Sizeof(candidate{})) + 16*seenDepths + 4*int64(depth)
}

// run returns moves that lead to the goal, or else to the best board that it met. It wants fewer than limit,
// gives up when it has long found no better board, and stops when spend, which is told of each depth, returns false.
func (b *beam) run(d *direction, width, limit int, spend func(expanded, generated int) bool) (path puzzle.Path, solved bool) {
	b.direction, b.layer, b.trail = d, append(b.layer[:0], d.start), b.trail[:0]
	slots := 1 << bits.Len(uint(width*seenDepths))
	b.seen = slices.Grow(b.seen[:0], slots)[:slots]
	clear(b.seen)
	best, bestDepth := d.start.score, 0
	for depth := 1; depth-bestDepth <= d.free; depth++ {
		expanded := len(b.layer)
		generated := b.generate(limit - depth)
		i := slices.IndexFunc(b.candidates, d.isGoal)
		if i >= 0 {
			spend(expanded, generated)
			return append(b.pathTo(depth-1, b.candidates[i].parent), b.candidates[i].move), true
		}
		b.choose(width)
		if len(b.layer) > 0 && b.layer[0].score < best {
			best, bestDepth = b.layer[0].score, depth
		}
		if !spend(expanded, generated) || len(b.layer) == 0 {
			break
		}
	}
	return b.pathTo(bestDepth, 0), false
}

// generate lists the children that may reach the goal in fewer than so many more moves.
func (b *beam) generate(room int) (generated int) {
	b.candidates = b.candidates[:0]
	for i := range b.layer {
		n := &b.layer[i]
		blank := int(n.blank)
		for _, exit := range b.maze.Exits[blank] {
			if n.move != noMove && exit.Move == n.move.Opposite() {
				continue
			}
			generated++
			tile := n.tiles[exit.To]
			before, after := &b.terms[tile][exit.To], &b.terms[tile][blank]
			distance := n.distance + after.steps - before.steps
			if int(distance) < room {
				score := n.score + after.score - before.score + b.matesScore(n, tile, blank) - b.matesScore(n, tile, exit.To)
				b.candidates = append(b.candidates, candidate{n.hash ^ before.key ^ after.key, int32(i), score, distance, uint8(exit.To), exit.Move})
			}
		}
	}
	return generated
}

// choose makes the next layer of the best candidates, the very best first.
func (b *beam) choose(width int) {
	b.sort()
	var taken [MaxCells]int
	most := crowding*width/b.free + 1
	b.next = b.next[:0]
	links := make([]int32, 0, min(width, len(b.sorted)))
	for i := 0; i < len(b.sorted) && len(links) < width; i++ {
		c := &b.sorted[i]
		if taken[c.blank] >= most {
			continue
		}
		hash := c.hash ^ b.blankKeys[c.blank]
		slot := &b.seen[hash&uint64(len(b.seen)-1)]
		if *slot == hash {
			continue
		}
		*slot = hash
		taken[c.blank]++
		b.next = append(b.next, b.layer[c.parent])
		n := &b.next[len(links)]
		n.tiles[n.blank], n.tiles[c.blank], n.candidate = n.tiles[c.blank], spare, *c
		links = append(links, c.parent<<2|int32(c.move))
	}
	b.layer, b.next, b.trail = b.next, b.layer, append(b.trail, links)
}

// sort orders the candidates by counting their scores.
func (b *beam) sort() {
	b.sorted = slices.Grow(b.sorted[:0], len(b.candidates))[:len(b.candidates)]
	if len(b.sorted) == 0 {
		return
	}
	least, most := b.candidates[0].score, b.candidates[0].score
	for i := range b.candidates {
		least, most = min(least, b.candidates[i].score), max(most, b.candidates[i].score)
	}
	b.counts = append(b.counts[:0], make([]int32, most-least+2)...)
	for i := range b.candidates {
		b.counts[b.candidates[i].score-least+1]++
	}
	for i := 1; i < len(b.counts); i++ {
		b.counts[i] += b.counts[i-1]
	}
	for _, c := range b.candidates {
		b.sorted[b.counts[c.score-least]] = c
		b.counts[c.score-least]++
	}
}

func (b *beam) pathTo(depth int, place int32) puzzle.Path {
	path := make(puzzle.Path, depth)
	for i := depth - 1; i >= 0; i-- {
		link := b.trail[i][place]
		path[i], place = puzzle.Move(link&3), link>>2
	}
	return path
}
