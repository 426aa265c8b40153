package file

import (
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"taquin/internal/table"
	"taquin/internal/table/pattern"
)

// Codec turns a table's chunks into what is stored, and back. The functions that it returns are safe for concurrent use.
type Codec interface {
	// Unit is the bytes of which each chunk but the last has a whole number.
	Unit() int
	// Packer returns the table's Head.Models, and a function that appends a chunk's stored form.
	Packer(t *table.Contents, chunkBytes, threads int) (models []byte, pack func(to, chunk []byte) []byte)
	// Unpacker returns a function that fills a chunk from its stored form, and reports whether it could.
	Unpacker(models []byte, chunkBytes int) (unpack func(chunk, stored []byte) bool, err error)
}

// Plain stores chunks as they are.
type Plain struct{}

func (Plain) Unit() int { return 1 }

func (Plain) Packer(*table.Contents, int, int) ([]byte, func(to, chunk []byte) []byte) {
	return []byte{}, func(to, chunk []byte) []byte { return append(to, chunk...) }
}

func (Plain) Unpacker([]byte, int) (func(chunk, stored []byte) bool, error) {
	return func(chunk, stored []byte) bool { return len(stored) == len(chunk) && copy(chunk, stored) > 0 }, nil
}

// Compressed is the codec of a pattern's table: zstd, after the rearranging of bands.go.
type Compressed struct {
	ID pattern.ID
	// Indexes is asked only once the chunks are wanted, since a large index takes a while.
	Indexes *pattern.Indexes
}

// spare is added to a chunk's buffer, as the decoder is then faster.
const spare = 64

func (c Compressed) Unit() int { return bandRanks * c.Indexes.For(c.ID).RowBytes() }

// scratch is what one thread needs for a chunk.
type scratch struct {
	*bands
	buffer []byte
}

func (c Compressed) scratches(m *models, chunkBytes int) *sync.Pool {
	return &sync.Pool{New: func() any { return &scratch{newBands(c.Indexes.For(c.ID), m), make([]byte, 0, chunkBytes+spare)} }}
}

func (c Compressed) Packer(t *table.Contents, chunkBytes, threads int) ([]byte, func(to, chunk []byte) []byte) {
	// The entropy coder gains the most, and higher levels add next to nothing. Only a
	// wrong option is an error, and an encoder that writes no stream need not be closed.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(threads), zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true))
	var m *models
	var distances []byte
	if owner := t.Owner.(*pattern.Table); !c.ID.Classic {
		distances = chooseModels(owner, threads)
		m, _ = decodeModels(distances, owner.Index.Cohorts())
	}
	scratches := c.scratches(m, chunkBytes)
	return encoder.EncodeAll(distances, nil), func(to, chunk []byte) []byte {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		deltas, plain := s.encode(s.buffer, chunk)
		return encoder.EncodeAll(plain, encoder.EncodeAll(deltas, slices.Grow(to, cap(s.buffer))))
	}
}

// decoders take longer to make than a small table takes to decode, so they serve one table after another.
var decoders = sync.Pool{New: func() any {
	// The digest makes the frames' own checksums redundant.
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true), zstd.IgnoreChecksum(true))
	return decoder
}}

// decompress fills no more than the buffer's capacity.
func decompress(frames, buffer []byte) ([]byte, error) {
	decoder := decoders.Get().(*zstd.Decoder)
	decoded, err := decoder.DecodeAll(frames, buffer)
	decoders.Put(decoder) // not deferred: a fault in a mapped file may stop it halfway
	return decoded, err
}

func (c Compressed) Unpacker(frame []byte, chunkBytes int) (func(chunk, stored []byte) bool, error) {
	var m *models
	if !c.ID.Classic {
		cohorts := c.Indexes.For(c.ID).Cohorts()
		distances, err := decompress(frame, make([]byte, 0, 2*cohorts))
		decoded, ok := decodeModels(distances, cohorts)
		if err != nil || !ok {
			return nil, damaged("its models cannot be read")
		}
		m = decoded
	}
	scratches := c.scratches(m, chunkBytes)
	return func(chunk, stored []byte) bool {
		if len(stored) > 2*(chunkBytes+spare)+1024 {
			return false
		}
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		decoded, err := decompress(stored, s.buffer)
		return err == nil && s.decode(chunk, decoded)
	}, nil
}
