// Package file is the stored form of a table: a checked header, and chunks that may be compressed.
// [Form.Write] gives those parts to a [Sink], and [Form.Read] takes them from a [Source].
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
	"reflect"

	"github.com/cespare/xxhash/v2"

	"taquin/internal/table"
	"taquin/internal/table/pattern"
)

// The kinds of file that cannot be used.
var (
	ErrDamaged = errors.New("damaged")
	ErrNewer   = errors.New("written in a newer format")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// chunkBytes is rounded to a form's units. It is small enough for a chunk to be
// decoded and hashed within the processor's cache. Tests lower it.
var chunkBytes = 256 << 10

// unit is the bytes of which each chunk but the last has a whole number.
func (f Form) unit() int {
	if f.index == nil {
		return 1
	}
	return bandRanks * f.index().RowBytes()
}

func (f Form) chunkBytes() int { return max(1, chunkBytes/f.unit()) * f.unit() }

// Form is how one table is stored.
type Form struct {
	Identity
	// digestLine is the text with which the digest starts.
	digestLine string
	// index is nil unless the chunks are compressed. It is asked only once they are wanted, since a large index takes a while.
	index func() *pattern.Index
}

// Identity is the part of a header that says which table it is.
type Identity struct {
	Format int `json:"format"`
	// A pattern's table has these fields, and any other a Name.
	Width   int    `json:"width"`
	Height  int    `json:"height"`
	Classic bool   `json:"classic"`
	Cells   []int  `json:"cells"`
	Region  []int  `json:"region"`
	Name    string `json:"name,omitempty"`
	Ranking string `json:"ranking"`
}

// OfPattern returns the form of a pattern's table.
func OfPattern(id pattern.ID, indexes *pattern.Indexes) Form {
	return Form{
		Identity: Identity{
			Format: 1, Ranking: "grouped-cohorts-inversions",
			Width: id.Size.Width, Height: id.Size.Height, Classic: id.Classic, Cells: id.Cells.Slice(), Region: id.Region.Slice(),
		},
		digestLine: fmt.Sprintf("%v %t %d %d\n", id.Size, id.Classic, id.Cells, id.Region),
		index:      func() *pattern.Index { return indexes.For(id) },
	}
}

// Named returns the form of any other table. Compression would save little disk, and take longer than most searches.
func Named(name, ranking string) Form {
	return Form{Identity: Identity{Format: 2, Name: name, Ranking: ranking}, digestLine: name + "\n"}
}

// Header says what a file holds.
type Header struct {
	Identity
	Entries    uint64   `json:"entries"`
	Bytes      int      `json:"bytes"`
	ChunkBytes int      `json:"chunk_bytes"`
	Histogram  []uint64 `json:"histogram"`
	Digest     string   `json:"digest"`
}

// Digest returns the digest that a table in memory would have if it were stored.
func (f Form) Digest(t *table.Contents) string {
	h := f.headerOf(t)
	hashes := make([]uint64, h.chunks())
	for i := range hashes {
		hashes[i] = xxhash.Sum64(h.chunk(t.Data, i))
	}
	return f.digest(hashes)
}

// headerOf leaves out the digest.
func (f Form) headerOf(t *table.Contents) Header {
	return Header{Identity: f.Identity, Entries: t.Entries, Bytes: len(t.Data), ChunkBytes: f.chunkBytes(), Histogram: t.Histogram}
}

func (h *Header) chunks() int { return (h.Bytes + h.ChunkBytes - 1) / h.ChunkBytes }

func (h *Header) chunk(data []byte, i int) []byte {
	return data[i*h.ChunkBytes : min((i+1)*h.ChunkBytes, h.Bytes)]
}

// digest covers the chunks through a fast hash, since SHA-256 of the data would double the time to load.
func (f Form) digest(chunkHashes []uint64) string {
	text := []byte(f.digestLine)
	for _, hash := range chunkHashes {
		text = binary.BigEndian.AppendUint64(text, hash)
	}
	return checksum(text)
}

func checksum(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:])
}

// Decode returns the header in a head, which must be that of the form's table.
func (f Form) Decode(head Head) (Header, error) {
	text := head.Header
	if len(text) == 0 {
		return Header{}, damaged("it has no table header")
	}
	// The checksum comes first, so that a flipped bit does not pass for a newer format.
	if checksum(text) != string(head.Checksum) {
		return Header{}, damaged("its header fails its checksum")
	}
	var version struct{ Format int }
	if json.Unmarshal(text, &version) == nil && version.Format > f.Format {
		return Header{}, fmt.Errorf("%w (version %d; this program reads up to %d)", ErrNewer, version.Format, f.Format)
	}
	var h Header
	if err := json.Unmarshal(text, &h); err != nil {
		return h, damaged("its header cannot be read: %v", err)
	}
	if h.Format != f.Format || h.Ranking != f.Ranking || h.ChunkBytes <= 0 || h.ChunkBytes > 1<<30 || h.Bytes <= 0 {
		return h, damaged("its header makes no sense")
	}
	if !reflect.DeepEqual(h.Identity, f.Identity) {
		return h, damaged("it holds another table than its name says")
	}
	return h, nil
}

func (h Header) head(models []byte) Head {
	text, _ := json.Marshal(h) // it has only numbers and text
	return Head{Header: text, Checksum: []byte(checksum(text)), Models: models}
}
