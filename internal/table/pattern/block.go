package pattern

// BlockBits is the side of the squares of bits that are transposed at once.
const BlockBits = 64

// transposePortable exchanges bit j of word i with bit i of word j. It swaps the off-diagonal
// quarters of ever smaller squares, three sizes at a time in registers.
func transposePortable(b *[BlockBits]uint64) {
	const (
		m32, m16, m8 = 0x00000000ffffffff, 0x0000ffff0000ffff, 0x00ff00ff00ff00ff
		m4, m2, m1   = 0x0f0f0f0f0f0f0f0f, 0x3333333333333333, 0x5555555555555555
	)
	for i := range 8 {
		w0, w1, w2, w3, w4, w5, w6, w7 := b[i], b[i+8], b[i+16], b[i+24], b[i+32], b[i+40], b[i+48], b[i+56]
		w0, w4 = swap(w0, w4, 32, m32)
		w1, w5 = swap(w1, w5, 32, m32)
		w2, w6 = swap(w2, w6, 32, m32)
		w3, w7 = swap(w3, w7, 32, m32)
		w0, w2 = swap(w0, w2, 16, m16)
		w1, w3 = swap(w1, w3, 16, m16)
		w4, w6 = swap(w4, w6, 16, m16)
		w5, w7 = swap(w5, w7, 16, m16)
		w0, w1 = swap(w0, w1, 8, m8)
		w2, w3 = swap(w2, w3, 8, m8)
		w4, w5 = swap(w4, w5, 8, m8)
		w6, w7 = swap(w6, w7, 8, m8)
		b[i], b[i+8], b[i+16], b[i+24], b[i+32], b[i+40], b[i+48], b[i+56] = w0, w1, w2, w3, w4, w5, w6, w7
	}
	for i := range 8 {
		w := (*[8]uint64)(b[8*i:])
		w0, w1, w2, w3, w4, w5, w6, w7 := w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7]
		w0, w4 = swap(w0, w4, 4, m4)
		w1, w5 = swap(w1, w5, 4, m4)
		w2, w6 = swap(w2, w6, 4, m4)
		w3, w7 = swap(w3, w7, 4, m4)
		w0, w2 = swap(w0, w2, 2, m2)
		w1, w3 = swap(w1, w3, 2, m2)
		w4, w6 = swap(w4, w6, 2, m2)
		w5, w7 = swap(w5, w7, 2, m2)
		w0, w1 = swap(w0, w1, 1, m1)
		w2, w3 = swap(w2, w3, 1, m1)
		w4, w5 = swap(w4, w5, 1, m1)
		w6, w7 = swap(w6, w7, 1, m1)
		w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7] = w0, w1, w2, w3, w4, w5, w6, w7
	}
}

func swap(upper, lower uint64, side uint, mask uint64) (uint64, uint64) {
	change := (upper>>side ^ lower) & mask
	return upper ^ change<<side, lower ^ change
}
