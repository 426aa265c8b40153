package file

import (
	"encoding/binary"

	"taquin/internal/table/pattern"
)

// One bit an entry looks like noise to zstd, but some cohorts resemble an earlier
// one, their model, and the XOR of the two compresses. So a zero-aware chunk is
// stored by cohort: each band of 64 ranks becomes one word for each cohort. First
// come the words of the cohorts that have a model, XORed with the model's; then the
// others. zstd stores those as they are, and reads them ten times as fast.

const bandRanks = pattern.BlockBits

// bands rearranges chunks. Without models, as for a classic table, it leaves them
// as they are. It is not for concurrent use.
type bands struct {
	*models
	rowBytes int
	// words holds one band, by cohort.
	words []uint64
}

func newBands(index *pattern.Index, m *models) *bands {
	return &bands{models: m, rowBytes: index.RowBytes(), words: make([]uint64, index.RankStride)}
}

func (c *bands) bandBytes() int { return bandRanks * c.rowBytes }

// parts cuts a buffer to the length of a chunk's two parts, and returns them.
func (c *bands) parts(buffer, chunk []byte) (deltas, plain []byte) {
	count := (len(chunk) + c.bandBytes() - 1) / c.bandBytes()
	split := 8 * count * len(c.modelled)
	return buffer[:split], buffer[split:][:8*count*len(c.plain)]
}

// encode rearranges a chunk into buffer.
func (c *bands) encode(buffer, chunk []byte) (deltas, plain []byte) {
	if c.models == nil {
		return nil, chunk
	}
	deltas, plain = c.parts(buffer[:cap(buffer)], chunk)
	deltas, plain = deltas[:0], plain[:0]
	for band := 0; band < len(chunk); band += c.bandBytes() {
		c.readBand(chunk[band:min(band+c.bandBytes(), len(chunk))])
		for _, m := range c.modelled {
			deltas = binary.LittleEndian.AppendUint64(deltas, c.words[m.cohort]^c.words[m.model])
		}
		for _, cohort := range c.plain {
			plain = binary.LittleEndian.AppendUint64(plain, c.words[cohort])
		}
	}
	return deltas, plain
}

// decode undoes encode, and reports whether encoded has the right length.
func (c *bands) decode(chunk, encoded []byte) bool {
	if c.models == nil {
		return copyChunk(chunk, encoded)
	}
	deltas, plain := c.parts(encoded[:cap(encoded)], chunk)
	if len(encoded) != len(deltas)+len(plain) {
		return false
	}
	words := c.words
	for band := 0; band < len(chunk); band += c.bandBytes() {
		for i, cohort := range c.plain {
			words[cohort] = binary.LittleEndian.Uint64(plain[8*i:][:8])
		}
		for i, m := range c.modelled {
			words[m.cohort] = binary.LittleEndian.Uint64(deltas[8*i:][:8]) ^ words[m.model]
		}
		clear(words[len(c.plain)+len(c.modelled):])
		deltas, plain = deltas[8*len(c.modelled):], plain[8*len(c.plain):]
		c.writeBand(chunk[band:min(band+c.bandBytes(), len(chunk))])
	}
	return true
}

// readBand fills c.words from up to bandRanks rows.
func (c *bands) readBand(rows []byte) {
	clear(c.words)
	for column := 0; column < c.rowBytes; column += 8 {
		block := (*[bandRanks]uint64)(c.words[8*column:])
		for i := range len(rows) / c.rowBytes {
			block[i] = binary.LittleEndian.Uint64(rows[i*c.rowBytes+column:])
		}
		pattern.TransposeBlock(block)
	}
}

// writeBand undoes readBand, and leaves c.words in disorder.
func (c *bands) writeBand(rows []byte) {
	// Eight blocks fill a cache line of each row.
	const side, lineBlocks = bandRanks, 8
	words, count, column := c.words, len(rows)/c.rowBytes, 0
	for ; len(words) >= lineBlocks*side; words, column = words[lineBlocks*side:], column+8*lineBlocks {
		blocks := (*[lineBlocks * side]uint64)(words)
		for i := range lineBlocks {
			pattern.TransposeBlock((*[side]uint64)(blocks[i*side:]))
		}
		for i := range min(count, side) {
			line := (*[8 * lineBlocks]byte)(rows[i*c.rowBytes+column:])
			binary.LittleEndian.PutUint64(line[0:], blocks[i+0*side])
			binary.LittleEndian.PutUint64(line[8:], blocks[i+1*side])
			binary.LittleEndian.PutUint64(line[16:], blocks[i+2*side])
			binary.LittleEndian.PutUint64(line[24:], blocks[i+3*side])
			binary.LittleEndian.PutUint64(line[32:], blocks[i+4*side])
			binary.LittleEndian.PutUint64(line[40:], blocks[i+5*side])
			binary.LittleEndian.PutUint64(line[48:], blocks[i+6*side])
			binary.LittleEndian.PutUint64(line[56:], blocks[i+7*side])
		}
	}
	for ; len(words) > 0; words, column = words[side:], column+8 {
		pattern.TransposeBlock((*[side]uint64)(words))
		for i := range count {
			binary.LittleEndian.PutUint64(rows[i*c.rowBytes+column:], words[i])
		}
	}
}
