package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"taquin/internal/machine"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
	"taquin/internal/table/tableset"
	"taquin/internal/text"
	"taquin/internal/wholefile"
)

// manifest is lookups.json: how a board's value follows from the tables. docs/data.md explains it.
type manifest struct {
	Size      string `json:"size"`
	Goal      []int  `json:"goal"`
	Partition string `json:"partition"`
	Kind      string `json:"kind"`
	Sums      []sum  `json:"sums"`
}

type sum struct {
	Mirrored bool    `json:"mirrored"`
	Lookups  []share `json:"lookups"`
}

type share struct {
	Table string `json:"table"`
	Tiles []int  `json:"tiles"`
	Frame []int  `json:"frame"`
}

// File is a table that has been written.
type File struct {
	Path    string `json:"path"`
	Entries uint64 `json:"entries"`
}

// Tables writes each table of a partition into an existing folder, with the files that
// index them. It writes nothing if that would replace a file that is not of the same export.
func Tables(ctx context.Context, dir string, loaded *tableset.Loaded, threads int, written func(File) error) error {
	var guard wholefile.Guard
	var tables []*pattern.Table
	for _, contents := range loaded.Tables {
		tables = append(tables, contents.Owner.(*pattern.Table))
	}
	starts := map[string]array{}
	pathOf := func(table *pattern.Table) string { return filepath.Join(dir, table.ID.Name()+".npy") }
	for _, table := range tables {
		upToShape, _, _ := bytes.Cut(array{dtype: "|u1", shape: []int{int(table.Index.Entries())}}.header(), []byte(")"))
		if err := guard.Chosen(pathOf(table), wholefile.Marked(string(upToShape))); err != nil {
			return err
		}
		starts[table.ID.Name()] = arrayOf(table.Index.Starts(), table.ID.Size.Cells())
	}
	firstArray := slices.Sorted(maps.Keys(starts))[0]
	var lookups bytes.Buffer
	startsPath, lookupsPath := filepath.Join(dir, "starts.npz"), filepath.Join(dir, "lookups.json")
	err := cmp.Or(
		json.NewEncoder(&lookups).Encode(describe(loaded.Name, loaded.Patterns)),
		guard.Chosen(lookupsPath, wholefile.Equal(lookups.Bytes())),
		guard.Chosen(startsPath, wholefile.Marked(firstArray)),
	)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if err := writeValues(ctx, pathOf(table), table, threads); err != nil {
			return err
		}
		if err := written(File{pathOf(table), table.Index.Entries()}); err != nil {
			return err
		}
	}
	if err := wholefile.Write(startsPath, func(w io.Writer) error { return writeArchive(w, starts) }); err != nil {
		return err
	}
	return wholefile.WriteBytes(lookupsPath, lookups.Bytes())
}

func writeValues(ctx context.Context, path string, table *pattern.Table, threads int) error {
	bytes := int64(table.Index.Entries())
	free, err := machine.FreeMemory()
	if err == nil && bytes > free {
		return fmt.Errorf("the values of %s need %s of memory, but only %s is free", table.ID.Name(), text.Bytes(bytes), text.Bytes(free))
	}
	block, err := machine.Allocate(int(bytes))
	if err != nil {
		return err
	}
	defer block.Free()
	values := block.Bytes[:bytes]
	if err := table.Values(ctx, values, threads); err != nil {
		return err
	}
	return wholefile.Write(path, arrayOf(values).write)
}

func describe(partition string, h *lookup.Heuristic) manifest {
	size := h.Goal.Size()
	m := manifest{Size: size.String(), Goal: h.Goal.Tiles(), Partition: partition, Kind: h.Slots[0].Table.ID.Kind()}
	for _, view := range h.Views {
		s := sum{Mirrored: view.Mirrored}
		for _, number := range view.Slots {
			slot := &h.Slots[number]
			s.Lookups = append(s.Lookups, share{slot.Table.ID.Name(), numbers(slot.Tiles), numbers(slot.Frame[:size.Cells()])})
		}
		m.Sums = append(m.Sums, s)
	}
	return m
}

// numbers keeps JSON from writing bytes as text.
func numbers(bytes []uint8) []int {
	list := make([]int, len(bytes))
	for i, b := range bytes {
		list[i] = int(b)
	}
	return list
}
