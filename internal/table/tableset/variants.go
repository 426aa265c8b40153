package tableset

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/table"
	"taquin/internal/table/compressed"
	"taquin/internal/table/lookup"
	"taquin/internal/table/partition"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

// variants are the pattern databases that are compressed, or have dual lookups. No search climbs among them.
var variants = family{
	serves: func(game *rules.Game, choice Choice) bool { return game.Kind == 0 && choice.Options() != nil },
	sets:   variantSets,
	parse:  parseCompressed,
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

// Variant is the lookups of such tables.
type Variant struct {
	Forward  *lookup.Heuristic
	Mirrored bool
	// Reversed has the lookups of [lookup.WithBlankAt] by its cell. It is nil without dual lookups.
	Reversed map[int]*lookup.Heuristic
	// Compressed, if set, has what the lookups read. Their own tables then have nothing but an ID.
	Compressed map[pattern.ID]*compressed.Table
}

func variantSets(game *rules.Game, choice Choice) ([]*Set, error) {
	goal := game.Goal
	named, err := partition.Parse(choice.Partition, goal)
	if err != nil {
		return nil, err
	}
	set := patternSet(goal, named, choice, "")
	set.Specs, set.Instant = nil, true
	set.Command = func(dirFlag string) string { return studyCommand(goal, set.Choice) + dirFlag }
	blanks := grid.SetOf(goal.Blank())
	if choice.Dual {
		for blank := range goal.Size().Cells() {
			for _, turn := range lookup.ReversedTurns(goal, blank, !choice.NoMirror) {
				blanks |= 1 << turn[blank]
			}
		}
	}
	for blank := range blanks.Each {
		moved, partitions := lookup.WithBlankAt(goal, named.Cells(), blank)
		for _, cells := range slices.Concat(partitions...) {
			id, _ := pattern.Identify(goal.Size(), cells, blank, choice.Kind == Classic)
			var spec Spec = patternSpec{id, moved, cells}
			if choice.Compress > 0 {
				spec = compressedSpec{patternSpec{id, moved, cells}, choice.Compress}
			}
			set.Specs = append(set.Specs, spec)
		}
	}
	set.assemble = func(ctx context.Context, tables map[string]*table.Contents, l *Loaded) error {
		l.Variant = &Variant{Mirrored: !choice.NoMirror}
		if choice.Dual {
			l.Variant.Reversed = map[int]*lookup.Heuristic{}
		}
		if choice.Compress > 0 {
			l.Variant.Compressed = map[pattern.ID]*compressed.Table{}
		}
		for blank := range blanks.Each {
			moved, partitions := lookup.WithBlankAt(goal, named.Cells(), blank)
			gathered, err := lookup.Gather(moved, partitions, choice.Kind == Classic, func(id pattern.ID) (*pattern.Table, error) {
				return l.takeVariant(ctx, tables, patternSpec{id: id}, choice.Compress)
			})
			if err != nil {
				return err
			}
			if blank == goal.Blank() {
				l.Variant.Forward = lookup.New(gathered, !choice.NoMirror)
			}
			if choice.Dual {
				l.Variant.Reversed[blank] = lookup.New(gathered, false)
			}
		}
		return nil
	}
	return []*Set{set}, nil
}

// takeVariant adds a table to those that are loaded, and returns what a lookup is to hold.
func (l *Loaded) takeVariant(ctx context.Context, tables map[string]*table.Contents, source patternSpec, factor int) (_ *pattern.Table, err error) {
	var spec Spec = source
	if factor > 0 {
		spec = compressedSpec{source, factor}
	}
	t := tables[spec.Name()]
	if t == nil { // of a tile that was left out
		t, err = spec.Build(ctx, 1, nil)
		if err != nil {
			return nil, err
		}
		tables[spec.Name()] = t
	}
	if !slices.Contains(l.Tables, t) {
		l.Tables = append(l.Tables, t)
	}
	if factor == 0 {
		return t.Owner.(*pattern.Table), nil
	}
	l.Variant.Compressed[source.id] = t.Owner.(*compressed.Table)
	return &pattern.Table{ID: source.id}, nil
}

// studyCommand builds such tables, since a study builds whatever it needs.
func studyCommand(goal puzzle.Board, choice Choice) string {
	words := append([]string{"pdb", choice.Partition}, choice.Options()...)
	flags := strings.TrimPrefix(command(goal, choice.Kind), "pdbgen")
	return "solve study" + flags + " --count 1 --max-nodes 1 --heuristic " + strings.Join(words, ":")
}
