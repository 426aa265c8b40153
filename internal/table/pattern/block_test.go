package pattern

import "testing"

var transposers = map[string]func(*[BlockBits]uint64){"portable": transposePortable, "fastest": TransposeBlock}

func TestBothTransposersMoveEveryBit(t *testing.T) {
	for name, transpose := range transposers {
		for i := range BlockBits {
			for j := range BlockBits {
				var got, want [BlockBits]uint64
				got[i], want[j] = 1<<j, 1<<i
				if transpose(&got); got != want {
					t.Fatalf("%s: bit %d of word %d becomes %x", name, j, i, got)
				}
			}
		}
	}
}

func BenchmarkTranspose(b *testing.B) {
	for name, transpose := range transposers {
		b.Run(name, func(b *testing.B) {
			var block [BlockBits]uint64
			for b.Loop() {
				transpose(&block)
			}
		})
	}
}
