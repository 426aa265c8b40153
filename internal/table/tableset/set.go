// Package tableset says which tables make a heuristic for a goal and its rules, and loads them.
//
// There are two families: patterns for the usual rules, and colours for any others.
package tableset

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/invalid"
	"taquin/internal/table"
	"taquin/internal/table/colour"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
	"taquin/internal/table/store"
)

// Choice is what a user may say of a heuristic's tables.
type Choice struct {
	// Partition is empty if the choice is left to the solver.
	Partition string
	Kind      Kind
	NoMirror  bool
	// Compress, if above 0, is the number of entries that share a value, and Dual adds the lookups of the reversed problem.
	Compress int
	Dual     bool
}

// The words of a [Choice] that have no flag.
const (
	CompressOption = "compress-"
	DualOption     = "dual"
)

// Options returns the words for Compress and Dual, as far as they are set.
func (c Choice) Options() (words []string) {
	if c.Compress > 0 {
		words = append(words, fmt.Sprint(CompressOption, c.Compress))
	}
	if c.Dual {
		words = append(words, DualOption)
	}
	return words
}

// Set is the tables of one heuristic, whether or not they exist.
type Set struct {
	// Name lists the tiles of each table, and Choice gives this set and no other.
	Name   string
	Choice Choice
	// Specs may have several of one name.
	Specs []store.Spec
	// Command builds the tables, once [store.Store.DirFlag] is added.
	Command string
	// Small tables are not worth storing, and Instant ones so quickly made that no search need earn them.
	Small, Instant bool
	Pace           Pace

	// unstored tables are of one set of walls, of which there are too many for any folder.
	unstored bool
	// The most entries that [Unasked] and [InMemory] build.
	unasked, inMemory uint64
	// companions, which may be nil, lists the tables of [Loaded.Companions].
	companions func(large bool) []store.Spec
	// assemble makes the heuristic of the tables, which are given by name.
	assemble func(context.Context, map[string]*table.Contents, *Loaded) error
}

// Pace says how long a set's tables take to build.
type Pace struct {
	// PerNode is the steps whose building one node of search repays.
	PerNode uint64
	// Brief is the most steps for which even a hurried search stops, and Longest the most for which any does.
	Brief, Longest uint64
}

// Ladder returns the sets that a choice leaves for a game, from the weakest to the recommended one.
// A partition leaves only one. Its errors are [invalid.Err].
func Ladder(game *rules.Game, choice Choice) ([]*Set, error) {
	if err := grid.Check(game.Goal.Size()); err != nil {
		return nil, invalid.Mark(err)
	}
	choice.Partition = strings.TrimSpace(choice.Partition)
	family := patternSets
	if game.Kind != 0 {
		family = colourSets
	}
	sets, err := family(game, choice)
	return sets, invalid.Mark(err)
}

// Fix returns the set that a choice names, or else the recommended one.
func Fix(game *rules.Game, choice Choice) (*Set, error) {
	sets, err := Ladder(game, choice)
	if err != nil {
		return nil, err
	}
	return sets[len(sets)-1], nil
}

// Parse returns the table of a name, if there is one.
func Parse(name string) (store.Spec, bool) {
	if id, ok := colour.ParseName(name); ok {
		return colourSpec(id), true
	}
	return parsePattern(name)
}

// Build is [store.Store.Build] for the set of [Fix]. It adds the tables with which a lone board
// begins, which would otherwise be made in every run, and take longer than an easy search, and the companions.
func Build(ctx context.Context, s *store.Store, game *rules.Game, choice Choice, force bool) (built int, err error) {
	sets, err := Ladder(game, choice)
	if err != nil {
		return 0, err
	}
	if game.Has(rules.Walls) {
		return 0, invalid.Mark(rules.Walls.Refusal("a stored table"))
	}
	var specs []store.Spec
	for i, set := range sets {
		if set.Instant && game.Kind == 0 || i == len(sets)-1 {
			specs = append(specs, set.Specs...)
		}
		if set.companions != nil {
			specs = slices.Concat(specs, set.companions(false), set.companions(true))
		}
	}
	return s.Build(ctx, specs, force)
}

// Building says what a load does about tables that are missing or damaged.
type Building uint8

const (
	Always   Building = iota // it builds and stores them
	Unasked                  // it does so unless that would take too long for a program that was asked to search
	InMemory                 // it builds only what takes a moment, and stores nothing
	Never                    // it fails, and so waits for no build
)

// Load fixes a choice, and loads its tables.
func Load(ctx context.Context, s *store.Store, game *rules.Game, choice Choice, building Building) (*Loaded, error) {
	set, err := Fix(game, choice)
	if err != nil {
		return nil, err
	}
	return set.Load(ctx, s, building)
}

// Load returns the set's heuristic.
func (set *Set) Load(ctx context.Context, s *store.Store, building Building) (*Loaded, error) {
	limits := [...]uint64{Always: math.MaxUint64, Unasked: set.unasked, InMemory: set.inMemory, Never: 0}
	tables, err := s.Load(ctx, store.Request{
		Specs: set.Specs, Title: set.Name, Command: set.Command,
		BuildLimit: limits[building], InMemory: set.Small || set.unstored || building == InMemory, Small: set.Small || building == Never,
	})
	if err != nil {
		return nil, err
	}
	loaded := &Loaded{Name: set.Name}
	if set.companions != nil {
		loaded.Companions = func(large bool) ([]*pattern.Table, error) {
			return set.loadCompanions(context.WithoutCancel(ctx), s, building, large)
		}
	}
	return loaded, set.assemble(ctx, tables, loaded)
}

// Loaded is a set in memory. It is safe for concurrent use.
type Loaded struct {
	Name string
	// Tables has each table once.
	Tables []*table.Contents
	// Patterns is the heuristic under the usual rules, and Colours under any others.
	Patterns *lookup.Heuristic
	Colours  *colour.Heuristic
	// Variant takes the place of Patterns if the choice has options.
	Variant *Variant
	// Companions, if set, loads the small tables with which a search may choose other views. Any
	// but the recommended tables are searched as given. With large set it adds the tables that only the
	// longest searches repay, or returns nil if there are none.
	Companions func(large bool) ([]*pattern.Table, error)

	derived sync.Map
}

// Digests identifies the contents of the tables.
func (l *Loaded) Digests() (digests []string) {
	for _, t := range l.Tables {
		if t.Digest != "" {
			digests = append(digests, t.Digest)
		}
	}
	return digests
}

// Bytes returns the memory that the tables take.
func (l *Loaded) Bytes() (bytes int64) {
	for _, t := range l.Tables {
		bytes += int64(len(t.Data))
	}
	return bytes
}

// Derive returns what an engine works out once from some tables, and keeps it for as long as they are loaded.
func Derive[K comparable, V any](l *Loaded, key K, work func() V) V {
	once, known := l.derived.Load(key)
	if !known {
		once, _ = l.derived.LoadOrStore(key, sync.OnceValue(work))
	}
	return once.(func() V)()
}
