package tableset

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"taquin/internal/grid"
	"taquin/internal/table"
	"taquin/internal/table/compressed"
	"taquin/internal/table/file"
	"taquin/internal/table/partition"
	"taquin/internal/table/pattern"
	"taquin/internal/table/store"
	"taquin/internal/text"
	"taquin/puzzle"
)

// indexes depend on nothing but a table's shape, so all stores share them.
var indexes pattern.Indexes

// patternName names a pattern's table. A factor above 0 is the number of its entries that share a value.
func patternName(id pattern.ID, factor int) string {
	if factor == 0 {
		return id.Name()
	}
	return fmt.Sprint(id.Name(), "-", CompressOption, factor)
}

func parsePattern(name string) (store.Spec, bool) {
	whole, digits, _ := strings.Cut(name, "-"+CompressOption)
	id, ok := pattern.ParseName(whole)
	factor, _ := strconv.Atoi(digits)
	if !ok || factor < 0 || factor > 0 && !id.Classic || patternName(id, factor) != name {
		return store.Spec{}, false
	}
	return specOf(id, factor), true
}

// specOf finds a pattern for a table, of the goal "last" if possible.
func specOf(id pattern.ID, factor int) store.Spec {
	goal, _ := puzzle.Goal("last", id.Size)
	for _, turn := range grid.Symmetries(id.Size) {
		if turn.Image == id.Size && turn.Apply(id.Region).Has(goal.Blank()) {
			return patternSpec(id, goal, turn.Apply(id.Cells), factor)
		}
	}
	tiles := goal.Tiles()
	goal, _ = puzzle.NewBoard(id.Size, slices.Insert(tiles[:len(tiles)-1], id.Region.First(), 0))
	return patternSpec(id, goal, id.Cells, factor)
}

// patternSpec returns a table, described by the cells of a goal that it serves.
func patternSpec(id pattern.ID, goal puzzle.Board, cells grid.Set, factor int) store.Spec {
	tiles, placings := partition.TilesOn(goal, cells), id.Placings()
	kind, _ := ParseKind(id.Kind())
	choice := Choice{Partition: text.Ranges(tiles), Kind: kind, Compress: factor}
	title := fmt.Sprintf("%v tiles %s", goal.Size(), choice.Partition)
	spec := store.Spec{
		Name: patternName(id, factor), Title: title, Command: command(goal, choice), Form: file.OfPattern(id, &indexes),
		About: store.About{Size: goal.Size().String(), Blank: id.Kind(), Goal: goal.Tiles(), Tiles: tiles},
		Size: func() (store.Size, error) {
			// This is far above any machine's memory, and even counting so many entries is slow.
			if placings > 1<<39 {
				return store.Size{}, fmt.Errorf("the table of %s needs more than %s of memory; use patterns of fewer tiles", title, text.Bytes(int64(placings/4)))
			}
			index := indexes.For(id)
			return store.Size{Entries: index.Entries(), Bytes: int64(index.Bytes()), BuildBytes: pattern.BuildMemory(id, &indexes)}, nil
		},
		Rough: func(entries uint64) (uint64, int64) {
			if id.Classic {
				return placings, int64(placings)
			}
			// Counting the regions would take longer than most searches. A placing has two or three.
			return placings, int64(cmp.Or(entries, 3*placings) / 8)
		},
		New: func() (*table.Contents, error) { return table.Of(pattern.NewTable(id, &indexes)) },
		Build: func(ctx context.Context, threads int, progress table.Progress) (*table.Contents, error) {
			return table.Of(pattern.Build(ctx, id, &indexes, threads, progress))
		},
	}
	if factor > 0 {
		return compressedSpec(spec, compressed.ID{Source: id, Factor: factor})
	}
	return spec
}

// compressedSpec is stored as such, so that only its build takes the memory of the whole table. Its entries
// are counted as those of the whole, whose build counts as the first half of the work.
func compressedSpec(whole store.Spec, id compressed.ID) store.Spec {
	spec, bytes, placings := whole, int64(id.Bytes()), id.Source.Placings()
	spec.Title = fmt.Sprintf("%s, compressed by %d", whole.Title, id.Factor)
	spec.Form = file.Named(spec.Name, "winding-gray-runs")
	spec.Size = func() (store.Size, error) {
		size, err := whole.Size()
		return store.Size{Entries: size.Entries, Bytes: bytes, BuildBytes: size.BuildBytes + bytes}, err
	}
	spec.Rough = func(uint64) (uint64, int64) { return placings, bytes }
	spec.New = func() (*table.Contents, error) { return table.Of(compressed.NewTable(id)) }
	spec.Build = func(ctx context.Context, threads int, progress table.Progress) (*table.Contents, error) {
		source, err := pattern.Build(ctx, id.Source, &indexes, threads, func(done, total uint64) {
			progress.Report(uint64(float64(done)/float64(total)*float64(placings)/2), placings)
		})
		if err != nil {
			return nil, err
		}
		defer source.Free()
		return table.Of(compressed.Build(ctx, source, id.Factor, func(done, _ uint64) { progress.Report((placings+done)/2, placings) }))
	}
	return spec
}
