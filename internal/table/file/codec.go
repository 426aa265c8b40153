package file

import (
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// A pattern's chunks go through zstd, after the rearranging of bands.go. Others are stored as they are.

// spare is added to a chunk's buffer, as the decoder is then faster.
const spare = 64

// scratch is what one thread needs for a chunk.
type scratch struct {
	*bands
	buffer []byte
}

func (f Form) scratches(m *models, chunkBytes int) *sync.Pool {
	return &sync.Pool{New: func() any { return &scratch{newBands(f.index(), m), make([]byte, 0, chunkBytes+spare)} }}
}

// packer returns a table's Head.Models, and a function, safe for concurrent use, that appends a chunk's stored form.
func (f Form) packer(data []byte, chunkBytes, threads int) ([]byte, func(to, chunk []byte) []byte) {
	if f.index == nil {
		return []byte{}, func(to, chunk []byte) []byte { return append(to, chunk...) }
	}
	// The entropy coder gains the most, and higher levels add next to nothing. Only a
	// wrong option is an error, and an encoder that writes no stream need not be closed.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(threads), zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true))
	var m *models
	var distances []byte
	if !f.Classic {
		distances = chooseModels(f.index(), data, threads)
		m = decodeModels(distances, f.index().Cohorts())
	}
	scratches := f.scratches(m, chunkBytes)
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

// unpacker returns a function, safe for concurrent use, that fills a chunk from its stored form and reports whether it could.
func (f Form) unpacker(frame []byte, chunkBytes int) (func(chunk, stored []byte) bool, error) {
	if f.index == nil {
		return copyChunk, nil
	}
	var m *models
	if !f.Classic {
		cohorts := f.index().Cohorts()
		distances, err := decompress(frame, make([]byte, 0, 2*cohorts))
		m = decodeModels(distances, cohorts)
		if err != nil || m == nil {
			return nil, damaged("its models cannot be read")
		}
	}
	scratches := f.scratches(m, chunkBytes)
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

func copyChunk(chunk, stored []byte) bool {
	return len(stored) == len(chunk) && copy(chunk, stored) > 0
}
