package store

import (
	"context"
	"slices"

	"taquin/internal/table"
	"taquin/internal/table/file"
	"taquin/puzzle"
)

// Spec is one table, whether or not it exists.
type Spec struct {
	// Name determines the contents, and Title describes them to people.
	Name, Title string
	About       About
	// Command builds the table, once [Store.DirFlag] is added.
	Command string
	Form    file.Form
	// Size fails for a table that is far too large.
	Size func() (Size, error)
	// Rough is quicker than Size. It gives the steps of a build, and about the
	// bytes in memory. entries is 0 unless a stored header has told them.
	Rough func(entries uint64) (steps uint64, bytes int64)
	// New returns the table with its data all zero, and Build computes it.
	New   func() (*table.Contents, error)
	Build func(ctx context.Context, threads int, progress table.Progress) (*table.Contents, error)
}

// About is what a listing says of a table.
type About struct {
	Size  string `json:"size,omitempty"`
	Blank string `json:"blank,omitempty"`
	// Metric is set just for a table of other rules, which has only a Size besides.
	Metric puzzle.Metric `json:"metric,omitempty"`
	// Goal and Tiles are a pattern that the table serves.
	Goal  []int `json:"goal,omitempty"`
	Tiles []int `json:"tiles,omitempty"`
}

// Size is what one table takes: Bytes is its memory, and BuildBytes that of its build.
type Size struct {
	Entries           uint64
	Bytes, BuildBytes int64
}

// Distinct returns the first spec of each name.
func Distinct(specs []Spec) (distinct []Spec) {
	for _, spec := range specs {
		if !slices.ContainsFunc(distinct, func(other Spec) bool { return other.Name == spec.Name }) {
			distinct = append(distinct, spec)
		}
	}
	return distinct
}
