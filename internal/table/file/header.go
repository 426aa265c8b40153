// Package file keeps one table in one bbolt file of zstd chunks.
// docs/file-format.md describes the format.
package file

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"taquin/internal/grid"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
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

var (
	tableBucket, chunkBucket = []byte("table"), []byte("chunks")
	headerKey, checksumKey   = []byte("header"), []byte("header-sha256")
	modelsKey                = []byte("models")
)

func chunkKey(i int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(i)) }

// chunkBytes is rounded to whole bands. It is small enough for a chunk to be
// decoded and hashed within the processor's cache. Tests lower it.
var chunkBytes = 256 << 10

func bandBytes(index *pattern.Index) int { return bandRanks * index.RowBytes() }

func chunkBytesOf(index *pattern.Index) int {
	return max(1, chunkBytes/bandBytes(index)) * bandBytes(index)
}

// Header says what a file holds.
type Header struct {
	Format     int      `json:"format"`
	Width      int      `json:"width"`
	Height     int      `json:"height"`
	Classic    bool     `json:"classic"`
	Cells      []int    `json:"cells"`
	Region     []int    `json:"region"`
	Ranking    string   `json:"ranking"`
	Entries    uint64   `json:"entries"`
	Bytes      int      `json:"bytes"`
	ChunkBytes int      `json:"chunk_bytes"`
	Histogram  []uint64 `json:"histogram"`
	Digest     string   `json:"digest"`
}

// Describe returns the header of a table in memory.
func Describe(table *pattern.Table) Header {
	id := table.ID
	h := Header{
		Format: Format, Width: id.Size.Width, Height: id.Size.Height, Classic: id.Classic,
		Cells: id.Cells.Slice(), Region: id.Region.Slice(), Ranking: ranking,
		Entries: table.Index.Entries(), Bytes: len(table.Data), Histogram: table.Histogram,
		ChunkBytes: chunkBytesOf(table.Index),
	}
	hashes := make([]uint64, h.chunks())
	for i := range hashes {
		hashes[i] = xxhash.Sum64(h.chunk(table, i))
	}
	h.Digest = h.digest(hashes)
	return h
}

// ID returns the identity of the table.
func (h *Header) ID() pattern.ID {
	size := puzzle.Size{Width: h.Width, Height: h.Height}
	return pattern.ID{Size: size, Cells: grid.SetOf(h.Cells...), Region: grid.SetOf(h.Region...), Classic: h.Classic}
}

func (h *Header) chunks() int { return (h.Bytes + h.ChunkBytes - 1) / h.ChunkBytes }

func (h *Header) chunk(table *pattern.Table, i int) []byte {
	return table.Data[i*h.ChunkBytes : min((i+1)*h.ChunkBytes, h.Bytes)]
}

// newBuffer has room for a stored chunk, and some to spare, with which the decoder is faster.
func (h *Header) newBuffer() []byte { return make([]byte, 0, h.ChunkBytes+64) }

// digest covers the chunks through a fast hash, since SHA-256 of the data would double the time to load.
func (h *Header) digest(chunkHashes []uint64) string {
	id := h.ID()
	text := fmt.Appendf(nil, "%v %t %d %d\n", id.Size, id.Classic, id.Cells, id.Region)
	for _, hash := range chunkHashes {
		text = binary.BigEndian.AppendUint64(text, hash)
	}
	return checksum(text)
}

func checksum(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:])
}

func decodeHeader(text, sum []byte) (Header, error) {
	if len(text) == 0 {
		return Header{}, damaged("it has no table header")
	}
	// The checksum comes first, so that a flipped bit does not pass for a newer format.
	if checksum(text) != string(sum) {
		return Header{}, damaged("its header fails its checksum")
	}
	var version struct{ Format int }
	if err := json.Unmarshal(text, &version); err == nil && version.Format > Format {
		return Header{}, fmt.Errorf("%w (version %d; this program reads up to %d)", ErrNewer, version.Format, Format)
	}
	var h Header
	if err := json.Unmarshal(text, &h); err != nil {
		return h, damaged("its header cannot be read: %v", err)
	}
	offBoard := func(cell int) bool { return cell < 0 || cell >= grid.MaxCells }
	if h.Format != Format || h.Ranking != ranking || h.ChunkBytes <= 0 || h.ChunkBytes > 1<<30 || h.Bytes <= 0 ||
		slices.ContainsFunc(h.Cells, offBoard) || slices.ContainsFunc(h.Region, offBoard) {
		return h, damaged("its header makes no sense")
	}
	if err := h.ID().Validate(); err != nil {
		return h, damaged("%v", err)
	}
	return h, nil
}
