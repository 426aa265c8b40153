package fitted

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"taquin/internal/engine/quick/anytime"
	"taquin/puzzle"
)

// Gradient is the slope of the fitting's loss for each weight.
type Gradient []float32

// fixedWidth is a budget without end.
type fixedWidth int

func (w fixedWidth) Width(int) int    { return int(w) }
func (fixedWidth) Spend(_, _ int) int { return math.MaxInt }

// rival is a board that competed with the answer's at some depth.
type rival struct {
	ways         []uint16
	depth, blank int
}

// A depth gets one rival for so many boards of the width, which takes about a tenth of the time.
const widthPerRival = 128

// Learn searches at a width, and adds to g what the answer teaches. The loss is
// the surprise, under a softmax of the scores, at which board of a depth the answer
// goes through. Its slope is estimated from rivals that are drawn by that softmax.
func (b *Beam) Learn(s *Score, p Problem, width int, rng *rand.Rand, g Gradient) (puzzle.Path, Outcome) {
	var rivals []rival
	var odds []int
	scratch, likelihood := new(board), likelihoods()
	b.watch = func(kept []int32) {
		draws := (width + rng.IntN(widthPerRival)) / widthPerRival
		if draws == 0 {
			return
		}
		least, sum := int32(dropped), 0
		for _, move := range kept {
			least = min(least, b.now.scores[move])
		}
		odds = odds[:0]
		for _, move := range kept {
			sum += int(likelihood[min(int(b.now.scores[move]-least), len(likelihood)-1)])
			odds = append(odds, sum)
		}
		for range draws {
			drawn, _ := slices.BinarySearch(odds, 1+rng.IntN(sum))
			n := b.makeMove(scratch, kept[drawn])
			rivals = append(rivals, rival{slices.Clone(scratch[:len(b.cells)]), len(b.history), n.blank()})
		}
	}
	path, outcome := b.Search(s, p, math.MaxInt32, width, fixedWidth(width))
	b.watch = nil

	moves := slices.Clone(path)
	b.unmirror(moves) // a second mirroring undoes the first
	answer, blank := b.board(p)
	depth, contrast := 0, newContrast(b.layout, g)
	for _, r := range rivals {
		if r.depth > len(moves) {
			break
		}
		for ; depth < r.depth; depth++ {
			blank += b.stride(steps[moves[depth]])
			b.play(answer, blank, moves[depth])
		}
		copy(scratch[:], r.ways)
		contrast.add(answer, blank, scratch, r.blank)
	}
	return path, outcome
}

// likelihoods has the softmax's weight for each score above the least.
var likelihoods = sync.OnceValue(func() []int32 {
	table := make([]int32, 16*Unit)
	for above := range table {
		table[above] = int32((1 << 24) * math.Exp(-float64(above)/Unit))
	}
	return table
})

// contrast adds the terms in which two boards differ to a gradient.
type contrast struct {
	*layout
	gradient Gradient
	// reached has for each cell those within reach.
	reached [][]reachedCell
	differs []bool
	class   [maxCodes]uint8
}

// reachedCell has a cell's offset as an index within the reach.
type reachedCell struct{ cell, apart int }

func newContrast(l *layout, g Gradient) *contrast {
	c := &contrast{layout: l, gradient: g, reached: make([][]reachedCell, len(l.cells)), differs: make([]bool, len(l.cells))}
	for i, cell := range l.cells {
		c.reached[i] = make([]reachedCell, 0, places)
		for index := range offsetsWithin(reach) {
			apart := offsetAt(index, reach)
			other := l.cellAt(cell.at.plus(apart))
			if other >= 0 && inReach(apart) {
				c.reached[i] = append(c.reached[i], reachedCell{other, index})
			}
		}
	}
	for code := range c.class {
		c.class[code] = l.effects[0][code].before
	}
	return c
}

// add counts the terms of the first board up, and those of the second down.
func (c *contrast) add(first *board, firstBlank int, second *board, secondBlank int) {
	for cell := range c.cells {
		c.differs[cell] = first[cell] != second[cell]
	}
	c.differs[firstBlank], c.differs[secondBlank] = true, true
	c.addTerms(1, first, firstBlank)
	c.addTerms(-1, second, secondBlank)
}

func (c *contrast) addTerms(amount float32, b *board, blank int) {
	g, blanks, pairs := c.gradient, c.bySlot[Blank], c.bySlot[Pair]
	g[c.of(Term{Kind: Return, A: c.blankHome.minus(c.cells[blank].at)})] += amount
	g[c.of(Term{Kind: Zone, A: c.zone(c.cells[blank].at)})] += amount
	for _, o := range c.reached[blank] {
		g[blanks[o.apart*classes+int(c.class[b[o.cell]])]] += amount
	}
	for i, differs := range c.differs {
		if !differs || i == blank {
			continue
		}
		way, class := wayOf(b[i]), int(c.class[b[i]])
		home := c.cells[i].at.plus(way)
		g[c.bySlot[Way][b[i]]] += amount
		g[c.bySlot[Urgency][home.minus(c.blankHome).code()]] += amount * float32(way.Steps())
		g[c.row(Home, c.zone(home), 0)[class]] += amount
		for _, o := range c.reached[i] {
			// A term of two cells that differ is counted from the earlier.
			counts := anytime.OneIf(o.cell != blank) & (anytime.OneIf(o.cell > i) | anytime.OneIf(!c.differs[o.cell]))
			g[pairs[(o.apart*classes+class)*classes+int(c.class[b[o.cell]])]] += amount * float32(counts)
		}
	}
}
