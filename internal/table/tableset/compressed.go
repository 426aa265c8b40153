package tableset

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"taquin/internal/table"
	"taquin/internal/table/compressed"
	"taquin/internal/table/file"
	"taquin/internal/table/pattern"
	"taquin/internal/table/store"
	"taquin/internal/text"
)

// compressedSpec is a classic table of which factor entries share a value. It is stored as such, so that
// only its build takes the memory of the whole table. Its entries are counted as those of the whole.
type compressedSpec struct {
	patternSpec
	factor int
}

func parseCompressed(name string) (Spec, bool) {
	whole, digits, _ := strings.Cut(name, "-"+CompressOption)
	source, ok := parsePattern(whole)
	factor, _ := strconv.Atoi(digits)
	if !ok || factor < 1 || source.About().Kind != Classic {
		return nil, false
	}
	spec := compressedSpec{source.(patternSpec), factor}
	return spec, spec.Name() == name
}

func (s compressedSpec) compressedID() compressed.ID {
	return compressed.ID{Source: s.id, Factor: s.factor}
}

func (s compressedSpec) Name() string { return fmt.Sprint(s.id.Name(), "-", CompressOption, s.factor) }

func (s compressedSpec) String() string {
	return fmt.Sprintf("%v, compressed by %d", s.patternSpec, s.factor)
}

func (s compressedSpec) Command(dirFlag string) string {
	return studyCommand(s.goal, Choice{Partition: text.Ranges(s.About().Tiles), Kind: Classic, Compress: s.factor}) + dirFlag
}

func (s compressedSpec) Rough(uint64) (steps uint64, bytes int64) {
	return s.id.Placings(), int64(s.compressedID().Bytes())
}

func (s compressedSpec) Size() (store.Size, error) {
	whole, err := s.patternSpec.Size()
	bytes := int64(s.compressedID().Bytes())
	return store.Size{Entries: whole.Entries, Bytes: bytes, BuildBytes: whole.BuildBytes + bytes, Disk: bytes + bytes/32 + fileOverhead}, err
}

func (s compressedSpec) Form() file.Form {
	name := s.Name()
	return file.Form{Identity: file.Identity{Format: 2, Name: name, Ranking: "winding-gray-runs"}, DigestLine: name + "\n", Codec: file.Plain{}}
}

func (s compressedSpec) New() (*table.Contents, error) {
	t, err := compressed.NewTable(s.compressedID())
	if err != nil {
		return nil, err
	}
	return &t.Contents, nil
}

// Build counts the whole table as the first half of the work.
func (s compressedSpec) Build(ctx context.Context, threads int, progress func(done, total uint64)) (*table.Contents, error) {
	placings := s.id.Placings()
	report := func(halves float64) {
		if progress != nil {
			progress(uint64(halves/2*float64(placings)), placings)
		}
	}
	whole, err := pattern.Build(ctx, s.id, &indexes, threads, func(done, total uint64) { report(float64(done) / float64(total)) })
	if err != nil {
		return nil, err
	}
	defer whole.Free()
	t, err := compressed.Build(ctx, whole, s.factor, func(done uint64) { report(1 + float64(done)/float64(placings)) })
	if err != nil {
		return nil, err
	}
	return &t.Contents, nil
}
