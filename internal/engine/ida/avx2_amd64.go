//go:build !purego

package ida

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// avx2 is the twin of [portable] that has all of a child's views in one or two registers.
type avx2 struct{}

func fastestKernel(e *Engine) kernel {
	if x := &cpu.X86; x.HasAVX2 && x.HasBMI1 && x.HasBMI2 && x.HasPOPCNT && e.views <= stagedViews {
		return avx2{}
	}
	return portable{}
}

func (avx2) slide(e *Engine, b *batch, limit uint8, staged bool) int {
	return slideAVX2(e, b, limit, staged)
}

func (avx2) sift(b *batch, living int, next viewSet) (kept, wanted int) {
	return siftAVX2(b, living, next)
}

func (avx2) read(e *Engine, b *batch, wanted int) { readAVX2(e.atlas, b, wanted) }

func (avx2) write(e *Engine, b *batch, living int, out unsafe.Pointer) { writeAVX2(e, b, living, out) }

//go:noescape
func slideAVX2(e *Engine, b *batch, limit uint8, staged bool) (wanted int)

//go:noescape
func siftAVX2(b *batch, living int, next viewSet) (kept, wanted int)

//go:noescape
func readAVX2(a *atlas, b *batch, wanted int)

//go:noescape
func writeAVX2(e *Engine, b *batch, living int, out unsafe.Pointer)
