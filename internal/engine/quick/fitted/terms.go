// Package fitted is a beam search that ranks boards by a sum of fitted weights.
// docs/quick.md explains the terms of the sum, and internal/dev/fit finds the weights.
//
// All arithmetic is on integers, so a search goes the same way on every machine.
package fitted

import "sync"

// Kind is a family of terms. A tile's way is the offset from its cell to its home.
type Kind int

const (
	// Way has a term for each tile: A is its way.
	Way Kind = iota
	// Urgency has a term for each step of a tile's way: A is its home, seen from the blank's.
	Urgency
	// Home has a term for each tile: A is the zone of its home, and B its way.
	Home
	// Return has one term: A is the blank's way.
	Return
	// Zone has one term: A is the blank's zone.
	Zone
	// Blank has a term for each tile within reach: A is its offset from the blank, and B its way.
	Blank
	// Pair has a term for two tiles within reach: A is the offset from the first
	// to the second, and B and C are their ways.
	Pair
)

const (
	// MaxSide is the longest side that a board may have.
	MaxSide = 24

	// reach is the most steps between two cells of a term.
	reach = 4
	// A way that is B or C is clamped to near, which leaves this many classes.
	near, classes = 4, (2*near + 1) * (2*near + 1)
	// Zones are numbered from the middle of the board, up to outerZone at its edges.
	outerZone = 3
)

// kinds has the radii of A, B and C, and how many of the square's symmetries
// leave a weight as it is. Zones tell where the blank's home is, so they have only the diagonal.
var kinds = [...]struct{ a, b, c, symmetries int }{
	Way:     {MaxSide - 1, 0, 0, 8},
	Urgency: {MaxSide - 1, 0, 0, 8},
	Home:    {outerZone, near, 0, 2},
	Return:  {MaxSide - 1, 0, 0, 8},
	Zone:    {outerZone, 0, 0, 2},
	Blank:   {reach, near, 0, 8},
	Pair:    {reach, near, near, 8},
}

// Term is what one weight stands for.
type Term struct {
	Kind    Kind
	A, B, C Offset
}

// Images appends the terms that have the same weight as t, which is among them.
func (t Term) Images(images []Term) []Term {
	for symmetry := range kinds[t.Kind].symmetries {
		a, b, c := t.A.turn(symmetry), t.B.turn(symmetry), t.C.turn(symmetry)
		images = append(images, Term{t.Kind, a, b, c})
		if t.Kind == Pair {
			images = append(images, Term{Pair, Offset{}.minus(a), c, b})
		}
	}
	return images
}

// slot numbers all the terms of a kind. It clamps the offsets.
func (t Term) slot() int {
	k := &kinds[t.Kind]
	return (t.A.index(k.a)*offsetsWithin(k.b)+t.B.index(k.b))*offsetsWithin(k.c) + t.C.index(k.c)
}

// inReach reports whether two cells that are so far apart have a term.
func inReach(o Offset) bool { return o != Offset{} && o.Steps() <= reach }

// numbering gives each term the index of its weight.
type numbering struct {
	// bySlot has 0 for cells out of reach: weight 0 stands for no term, and is zero.
	bySlot [len(kinds)][]uint16
	terms  []Term
}

var numbers = sync.OnceValue(func() *numbering {
	n := &numbering{terms: make([]Term, 1, 1<<15)}
	var images []Term
	for kind, k := range kinds {
		bs, cs := offsetsWithin(k.b), offsetsWithin(k.c)
		slots := make([]uint16, offsetsWithin(k.a)*bs*cs)
		for i := range offsetsWithin(k.a) {
			a := offsetAt(i, k.a)
			if Kind(kind) >= Blank && !inReach(a) {
				continue
			}
			for j := range bs * cs {
				if slots[i*bs*cs+j] == 0 {
					images = Term{Kind(kind), a, offsetAt(j/cs, k.b), offsetAt(j%cs, k.c)}.Images(images[:0])
					for _, image := range images {
						slots[image.slot()] = uint16(len(n.terms))
					}
					n.terms = append(n.terms, images[0])
				}
			}
		}
		n.bySlot[kind] = slots
	}
	return n
})

// Terms returns a term for each weight but the first, which is always zero. The caller must not change them.
func Terms() []Term { return numbers().terms }

func (n *numbering) of(t Term) uint16 { return n.bySlot[t.Kind][t.slot()] }

// row returns the numbers of the Home, Blank or Pair terms with some A, by the class of their last way. A Pair's first has class b.
func (n *numbering) row(kind Kind, a Offset, b uint8) *[classes]uint16 {
	if kind != Home && !inReach(a) {
		a = Offset{} // which has no terms either
	}
	k := &kinds[kind]
	return (*[classes]uint16)(n.bySlot[kind][(a.index(k.a)*offsetsWithin(k.c)+int(b))*classes:])
}
