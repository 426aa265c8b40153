// Package file is the stored form of a table: a checked header and zstd chunks.
// [Write] gives those parts to a [Sink], and [Read] takes them from a [Source].
// The bolt files keep them in one bbolt file; they are left out for js/wasm.
// docs/file-format.md describes the format.
package file

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/cespare/xxhash/v2"

	"taquin/internal/table/pattern"
)

// Format is the version of the format that this package writes.
const Format = 1

const ranking = "grouped-cohorts-inversions"

// The kinds of file that cannot be used.
var (
	ErrDamaged = errors.New("damaged")
	ErrNewer   = errors.New("written in a newer format")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// chunkBytes is rounded to whole bands. It is small enough for a chunk to be
// decoded and hashed within the processor's cache. Tests lower it.
var chunkBytes = 256 << 10

func bandBytes(index *pattern.Index) int { return bandRanks * index.RowBytes() }

func chunkBytesOf(index *pattern.Index) int {
	return max(1, chunkBytes/bandBytes(index)) * bandBytes(index)
}

// Header says what a file holds.
type Header struct {
	Format int `json:"format"`
	pattern.Fields
	// Name is the identity of a table of other rules, which has no fields.
	Name       string   `json:"name,omitempty"`
	Ranking    string   `json:"ranking"`
	Entries    uint64   `json:"entries"`
	Bytes      int      `json:"bytes"`
	ChunkBytes int      `json:"chunk_bytes"`
	Histogram  []uint64 `json:"histogram"`
	Digest     string   `json:"digest"`
}

// Describe returns the header of a table in memory.
func Describe(table *pattern.Table) Header {
	h := withoutDigest(table)
	hashes := make([]uint64, h.chunks())
	for i := range hashes {
		hashes[i] = xxhash.Sum64(h.chunk(table.Data, i))
	}
	h.Digest = digest(table.ID.DigestLine(), hashes)
	return h
}

func withoutDigest(table *pattern.Table) Header {
	return Header{
		Format: Format, Fields: table.ID.Fields(), Ranking: ranking,
		Entries: table.Index.Entries(), Bytes: len(table.Data), Histogram: table.Histogram,
		ChunkBytes: chunkBytesOf(table.Index),
	}
}

func (h *Header) chunks() int { return (h.Bytes + h.ChunkBytes - 1) / h.ChunkBytes }

func (h *Header) chunk(data []byte, i int) []byte {
	return data[i*h.ChunkBytes : min((i+1)*h.ChunkBytes, h.Bytes)]
}

// bufferBytes is room for a stored chunk, and some to spare, with which the decoder is faster.
func (h *Header) bufferBytes() int { return h.ChunkBytes + 64 }

// digest covers the chunks through a fast hash, since SHA-256 of the data would double the time to load.
func digest(identity string, chunkHashes []uint64) string {
	text := []byte(identity)
	for _, hash := range chunkHashes {
		text = binary.BigEndian.AppendUint64(text, hash)
	}
	return checksum(text)
}

func checksum(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:])
}

// Decode returns the header in a head, which must be that of the table id.
func (head Head) Decode(id pattern.ID) (Header, error) {
	h, err := head.decode(Format, ranking)
	if err == nil && !h.Fields.Are(id) {
		err = errOtherTable
	}
	return h, err
}

var errOtherTable = damaged("it holds another table than its name says")

func (head Head) decode(format int, ranking string) (Header, error) {
	text := head.Header
	if len(text) == 0 {
		return Header{}, damaged("it has no table header")
	}
	// The checksum comes first, so that a flipped bit does not pass for a newer format.
	if checksum(text) != string(head.Checksum) {
		return Header{}, damaged("its header fails its checksum")
	}
	var version struct{ Format int }
	if err := json.Unmarshal(text, &version); err == nil && version.Format > format {
		return Header{}, fmt.Errorf("%w (version %d; this program reads up to %d)", ErrNewer, version.Format, format)
	}
	var h Header
	if err := json.Unmarshal(text, &h); err != nil {
		return h, damaged("its header cannot be read: %v", err)
	}
	if h.Format != format || h.Ranking != ranking || h.ChunkBytes <= 0 || h.ChunkBytes > 1<<30 || h.Bytes <= 0 {
		return h, damaged("its header makes no sense")
	}
	return h, nil
}

func (h Header) head(models []byte) (Head, error) {
	text, err := json.Marshal(h)
	return Head{Header: text, Checksum: []byte(checksum(text)), Models: models}, err
}
