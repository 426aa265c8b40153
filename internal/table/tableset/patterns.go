package tableset

import (
	"context"
	"fmt"
	"slices"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/table"
	"taquin/internal/table/file"
	"taquin/internal/table/lookup"
	"taquin/internal/table/partition"
	"taquin/internal/table/pattern"
	"taquin/internal/table/store"
	"taquin/internal/text"
	"taquin/puzzle"
)

// patterns are the additive pattern databases of the usual rules. The steps of a build are placings.
var patterns = family{
	serves: func(game *rules.Game, _ Choice) bool { return game.Kind == 0 },
	sets:   patternSets,
	parse:  parsePattern,
}

// indexes depend on nothing but a table's shape, so all stores share them.
var indexes pattern.Indexes

func patternSets(game *rules.Game, choice Choice) ([]*Set, error) {
	goal, defaults := game.Goal, partition.Defaults(game.Goal)
	recommended := defaults[len(defaults)-1].String()
	if choice.Partition != "" {
		named, err := partition.Parse(choice.Partition, goal)
		if err != nil {
			return nil, err
		}
		return []*Set{patternSet(goal, named, choice, recommended)}, nil
	}
	// Up to here the first default is made as quickly as anything smaller.
	const tinyCells = 9
	small := 1
	if goal.Size().Cells() > tinyCells {
		defaults, small = slices.Insert(defaults, 0, partition.Starter(goal)), 2
	}
	sets := make([]*Set, len(defaults))
	for i, p := range defaults {
		sets[i] = patternSet(goal, p, choice, recommended)
		if i < small {
			// A small table takes longer for each placing.
			sets[i].Small, sets[i].Instant, sets[i].Pace.PerNode = true, true, 5
		}
	}
	return sets, nil
}

func patternSet(goal puzzle.Board, p partition.Partition, choice Choice, recommended string) *Set {
	choice.Partition = p.String()
	classic := choice.Kind == Classic
	// A search stops for some seconds' work at most.
	set := &Set{Name: choice.Partition, Choice: choice, Pace: Pace{PerNode: 16, Longest: 1500e6}, unasked: 3500e6, inMemory: 150e6}
	for _, cells := range slices.Concat(p.Cells()...) {
		id, _ := pattern.Identify(goal.Size(), cells, goal.Blank(), classic)
		set.Specs = append(set.Specs, patternSpec{id, goal, cells})
	}
	if set.Name == recommended && !choice.NoMirror && !classic && isTailored(goal.Size()) {
		set.companions = func(large bool) []store.Spec { return companionsOf(set.Specs, large) }
	}
	set.Command = func(dirFlag string) string {
		if set.Name == recommended {
			return command(goal, choice.Kind) + dirFlag
		}
		return command(goal, choice.Kind) + " --partition " + set.Name + dirFlag
	}
	set.assemble = func(ctx context.Context, tables map[string]*table.Contents, l *Loaded) error {
		gathered, err := lookup.Gather(goal, p.Cells(), classic, func(id pattern.ID) (*pattern.Table, error) {
			if t := tables[id.Name()]; t != nil {
				return t.Owner.(*pattern.Table), nil
			}
			return pattern.Build(ctx, id, &indexes, 1, nil) // of a tile that was left out
		})
		if err != nil {
			return err
		}
		for _, t := range gathered.Distinct() {
			l.Tables = append(l.Tables, &t.Contents)
		}
		l.Patterns = lookup.New(gathered, !choice.NoMirror)
		return nil
	}
	return set
}

func command(goal puzzle.Board, kind Kind) string {
	command := "pdbgen --size " + goal.Size().String()
	if name := puzzle.GoalName(goal); name == "" {
		command += fmt.Sprintf(" --goal %q", goal.String())
	} else if name != "last" {
		command += " --goal " + name
	}
	if kind == Classic {
		command += " --blank min"
	}
	return command
}

// patternSpec is a table, and a pattern that it serves.
type patternSpec struct {
	id    pattern.ID
	goal  puzzle.Board
	cells grid.Set
}

func parsePattern(name string) (Spec, bool) {
	id, ok := pattern.ParseName(name)
	if !ok {
		return nil, false
	}
	return specOf(id), true
}

// specOf finds a pattern for a table, of the goal "last" if possible.
func specOf(id pattern.ID) patternSpec {
	goal, _ := puzzle.Goal("last", id.Size)
	for _, turn := range grid.Symmetries(id.Size) {
		if turn.Image == id.Size && turn.Apply(id.Region).Has(goal.Blank()) {
			return patternSpec{id, goal, turn.Apply(id.Cells)}
		}
	}
	tiles := goal.Tiles()
	goal, _ = puzzle.NewBoard(id.Size, slices.Insert(tiles[:len(tiles)-1], id.Region.First(), 0))
	return patternSpec{id, goal, id.Cells}
}

func (s patternSpec) Name() string { return s.id.Name() }

func (s patternSpec) String() string {
	return fmt.Sprintf("%v tiles %s", s.goal.Size(), text.Ranges(s.About().Tiles))
}

func (s patternSpec) About() About {
	about := About{Size: s.goal.Size(), Goal: s.goal, Tiles: partition.TilesOn(s.goal, s.cells)}
	if s.id.Classic {
		about.Kind = Classic
	}
	return about
}

func (s patternSpec) Command(dirFlag string) string {
	about := s.About()
	return command(s.goal, about.Kind) + " --partition " + text.Ranges(about.Tiles) + dirFlag
}

func (s patternSpec) Rough(entries uint64) (steps uint64, bytes int64) {
	placings := s.id.Placings()
	switch {
	case s.id.Classic:
		return placings, int64(placings)
	case entries > 0:
		return placings, int64(entries / 8)
	}
	// Counting the regions would take longer than most searches. A placing has two or three.
	return placings, int64(placings * 3 / 8)
}

const (
	// maxPlacings is a number far above any machine's memory, at which even counting the entries is slow.
	maxPlacings = 1 << 39
	// fileOverhead covers bbolt's own pages, and those that it has rewritten.
	fileOverhead = 1 << 20
)

func (s patternSpec) Size() (store.Size, error) {
	if placings := s.id.Placings(); placings > maxPlacings {
		return store.Size{}, fmt.Errorf("the table of %v needs more than %s of memory; use patterns of fewer tiles", s, text.Bytes(int64(placings/4)))
	}
	index := indexes.For(s.id)
	bytes := int64(index.Bytes())
	return store.Size{Entries: index.Entries(), Bytes: bytes, BuildBytes: pattern.BuildMemory(s.id, &indexes), Disk: bytes + fileOverhead}, nil
}

func (s patternSpec) Form() file.Form {
	return file.Form{
		Identity:   file.Identity{Format: 1, Fields: s.id.Fields(), Ranking: "grouped-cohorts-inversions"},
		DigestLine: s.id.DigestLine(), Codec: file.Compressed{ID: s.id, Indexes: &indexes},
	}
}

func (s patternSpec) New() (*table.Contents, error) {
	t, err := pattern.NewTable(s.id, &indexes)
	if err != nil {
		return nil, err
	}
	return &t.Contents, nil
}

func (s patternSpec) Build(ctx context.Context, threads int, progress func(done, total uint64)) (*table.Contents, error) {
	t, err := pattern.Build(ctx, s.id, &indexes, threads, progress)
	if err != nil {
		return nil, err
	}
	return &t.Contents, nil
}
