package data

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"taquin/puzzle"
)

//go:generate go run ./sets/gen -out sets

//go:embed sets/*.txt
var setFiles embed.FS

// SetNames lists the sets of boards that [Set] knows.
func SetNames() []string { return []string{"random-3x3", "random-4x4", "hard-4x4"} }

// Set returns one of the project's own sets. Each record has its goal, which is
// "last", and its optimal length.
func Set(name string) ([]Record, error) {
	known := strings.ToLower(strings.TrimSpace(name))
	if !slices.Contains(SetNames(), known) {
		return nil, fmt.Errorf("unknown set %q: the sets are %s", name, strings.Join(SetNames(), ", "))
	}
	file, err := setFiles.Open("sets/" + known + ".txt")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var records []Record
	for record, err := range Read(file, Options{Layout: IDTilesLength}) {
		if err == nil {
			err = record.Err
		}
		if err == nil {
			record.Goal, err = puzzle.Goal("last", record.Board.Size())
		}
		if err != nil {
			return nil, fmt.Errorf("set %s: %w", known, err)
		}
		records = append(records, record)
	}
	return records, nil
}
