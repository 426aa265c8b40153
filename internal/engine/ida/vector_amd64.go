//go:build !purego

package ida

import (
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"

	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
)

// The vector kernels give each view one 64-bit lane, so a child's slot words change
// together. Each has three steps, of which they share the second:
//
//   - slide fills b.words, and leaves each one's region in the top byte of b.slides and its probe in b.entries;
//   - locate reads the entries into b.stored;
//   - finish writes the children, and returns how many are within the limit.

const (
	vectorViews = 8
	// vectorTiles keeps a rank within 16 bits, and a pass code within 4.
	vectorTiles = 8
)

// vectorKernels returns those that suit the processor and the heuristic, the fastest first.
func vectorKernels(e *Engine) (kernels []func() kernel) {
	h, x := e.heuristic, &cpu.X86
	tooLarge := func(slot lookup.Slot) bool { return len(slot.Tiles) > vectorTiles }
	if !x.HasAVX2 || !x.HasBMI2 || !x.HasPOPCNT || h.Classic || e.views > vectorViews || slices.ContainsFunc(h.Slots, tooLarge) {
		return nil
	}
	if x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VL && x.HasAVX512VBMI && len(h.Slots) <= avx512Slots {
		kernels = append(kernels, func() kernel { return newAVX512Plan(e) })
	}
	return append(kernels, func() kernel { return newAVX2Plan(e) })
}

// vectorPlan is the start of each kernel's plan.
type vectorPlan struct {
	// next is the blank's new cell, indexed as slides are.
	next      [len(slides{})]uint8
	automaton *[4]uint16

	views, movesPerTile               uintptr
	pathOffset, slotsOffset, nodeSize uintptr
}

func newVectorPlan(e *Engine) vectorPlan {
	g := e.heuristic.Grid
	v := vectorPlan{
		automaton: &e.automaton[0], views: uintptr(e.views), movesPerTile: uintptr(4 * g.Cells()),
		pathOffset: e.pathOffset, slotsOffset: e.slotsOffset, nodeSize: e.nodeSize,
	}
	for cell := range g.Cells() {
		copy(v.next[4*cell:], g.Next[cell][:])
	}
	return v
}

// passChanges turns a pass code into a change of rank.
var passChanges = func() (changes [2 * vectorTiles]int16) {
	for tile := 1; tile < vectorTiles; tile++ {
		changes[tile], changes[vectorTiles+tile] = int16(pattern.Pass(0, tile)), int16(pattern.Pass(tile, 0))
	}
	return changes
}()

func passCode(change int32) uint8 { return uint8(slices.Index(passChanges[:], int16(change))) }

func (v *vectorPlan) locate(b *batch, out unsafe.Pointer) {
	locateVector(b, b.count*int(v.views), out, uintptr(b.count)*v.nodeSize)
}

// locateVector replaces each probe in b.entries with the address of its entry's bit, reads
// the entries into b.stored, and prefetches the bytes that the children will fill.
//
//go:noescape
func locateVector(b *batch, count int, out unsafe.Pointer, bytes uintptr)
