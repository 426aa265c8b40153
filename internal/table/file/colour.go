package file

import (
	"context"
	"runtime"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/errgroup"

	"taquin/internal/machine"
	"taquin/internal/table/colour"
)

// A table of other rules has its own format, which earlier releases refuse as newer. Its
// chunks are not compressed: that would save little disk, and take longer than most searches.
const (
	colourFormat  = 2
	colourRanking = "colour-classes"
)

// DecodeColour is [Head.Decode] for a table of other rules.
func (head Head) DecodeColour(id colour.ID) (Header, error) {
	h, err := head.decode(colourFormat, colourRanking)
	switch {
	case err != nil:
		return h, err
	case h.Name != id.Name():
		return h, errOtherTable
	case h.Bytes != id.Bytes() || h.Entries != id.Entries():
		return h, damaged("its header gives the wrong length")
	}
	return h, nil
}

// WriteColour is [Write] for a table of other rules. It sets the table's digest.
func WriteColour(ctx context.Context, sink Sink, table *colour.Table, threads int) error {
	defer runtime.KeepAlive(table)
	h := Header{
		Format: colourFormat, Name: table.ID.Name(), Ranking: colourRanking,
		Entries: table.ID.Entries(), Bytes: len(table.Data), ChunkBytes: chunkBytes, Histogram: table.Histogram,
	}
	hashes := make([]uint64, h.chunks())
	err := putChunks(ctx, sink, h, threads, func(i int, stored []byte) []byte {
		stored = append(stored, h.chunk(table.Data, i)...)
		hashes[i] = xxhash.Sum64(stored)
		return stored
	})
	if err != nil {
		return err
	}
	h.Digest = digest(h.Name+"\n", hashes)
	table.Digest = h.Digest
	head, err := h.head([]byte{})
	if err != nil {
		return err
	}
	return sink.PutHead(head)
}

// ReadColour is [Read] for a table of other rules.
func ReadColour(ctx context.Context, source Source, id colour.ID, threads int) (*colour.Table, error) {
	h, err := source.Head().DecodeColour(id)
	if err != nil {
		return nil, err
	}
	table, err := colour.NewTable(id)
	if err != nil {
		return nil, err
	}
	table.Histogram, table.Digest = h.Histogram, h.Digest
	hashes := make([]uint64, h.chunks())
	group, ctx := errgroup.WithContext(ctx)
	for thread := range threads {
		group.Go(func() (err error) {
			for i := thread * len(hashes) / threads; i < (thread+1)*len(hashes)/threads && err == nil; i++ {
				err = source.Chunk(i, func(stored []byte) error {
					chunk := h.chunk(table.Data, i)
					if len(stored) != len(chunk) {
						return damaged("chunk %d has the wrong length", i)
					}
					machine.WillWrite(chunk)
					copy(chunk, stored)
					hashes[i] = xxhash.Sum64(chunk)
					return ctx.Err()
				})
			}
			return err
		})
	}
	if err = group.Wait(); err == nil && digest(h.Name+"\n", hashes) != h.Digest {
		err = damaged("its contents do not match its digest")
	}
	if err != nil {
		table.Free()
		return nil, err
	}
	return table, nil
}
