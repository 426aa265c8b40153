package data

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

//go:generate go run ./sets/gen -out sets

//go:embed sets/*.txt
var setFiles embed.FS

// SetNames lists the sets of boards that [Set] knows.
func SetNames() []string { return []string{"random-3x3", "random-4x4", "hard-4x4"} }

// OpenSet returns the text of one of the project's own sets, whose layout is [IDTilesLength].
func OpenSet(name string) (fs.File, error) {
	known := strings.ToLower(strings.TrimSpace(name))
	if !slices.Contains(SetNames(), known) {
		return nil, fmt.Errorf("unknown set %q: the sets are %s", name, strings.Join(SetNames(), ", "))
	}
	return setFiles.Open("sets/" + known + ".txt")
}

// Set returns one of those sets. Each record has its goal, which is "last", and its optimal length.
func Set(name string) ([]Record, error) {
	file, err := OpenSet(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var records []Record
	for record, err := range Read(file, Options{Layout: IDTilesLength}) {
		if err == nil {
			err = record.Err
		}
		if err != nil {
			return nil, fmt.Errorf("set %s: %w", name, err)
		}
		records = append(records, record)
	}
	return records, nil
}
