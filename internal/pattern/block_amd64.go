//go:build !purego

package pattern

import "golang.org/x/sys/cpu"

func transposeFastest(b *[BlockBits]uint64) {
	if cpu.X86.HasAVX512F {
		transposeVector(b, &laneSteps)
	} else {
		transposePortable(b)
	}
}

// laneStep swaps quarters between the lanes of one register.
type laneStep struct {
	// Each lane keeps some of its bits, and takes the others from its partner, turned left.
	partner, turn, keep [8]uint64
}

var laneSteps = func() (steps [3]laneStep) {
	for i, keep := range []uint64{0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f} {
		s, side := &steps[i], uint64(1)<<i
		for lane := range uint64(8) {
			s.partner[lane], s.turn[lane], s.keep[lane] = lane^side, side, keep
			if lane&side != 0 {
				s.turn[lane], s.keep[lane] = BlockBits-side, ^keep
			}
		}
	}
	return steps
}()

// transposeVector is the twin of transposePortable, with the block in eight registers.
//
//go:noescape
func transposeVector(b *[BlockBits]uint64, steps *[3]laneStep)
