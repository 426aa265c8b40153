package pattern

import "testing"

func TestBothTransposersMoveEveryBit(t *testing.T) {
	for name, transpose := range map[string]func(*[BlockBits]uint64){"portable": transposePortable, "fastest": TransposeBlock} {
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
