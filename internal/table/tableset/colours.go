package tableset

import (
	"context"
	"math"
	"slices"

	"taquin/internal/grid/rules"
	"taquin/internal/table"
	"taquin/internal/table/colour"
	"taquin/internal/table/file"
	"taquin/internal/table/partition"
	"taquin/internal/table/store"
)

// colours are the tables of all other rules. The steps of a build are entries.
var colours = family{
	serves: func(game *rules.Game, _ Choice) bool { return game.Kind != 0 },
	sets:   colourSets,
	parse: func(name string) (Spec, bool) {
		id, ok := colour.ParseName(name)
		return colourSpec{id}, ok
	},
}

// colourPace makes a search climb after about a third of the work that the build takes,
// since an entry takes as long as a node and each rung is many times stronger.
var colourPace = Pace{PerNode: 3, Brief: 80e6, Longest: math.MaxUint64}

func colourSets(game *rules.Game, choice Choice) (sets []*Set, err error) {
	if choice.Kind != ZeroAware {
		return nil, game.Kind.Refusal("the kind of table " + choice.Kind.String())
	}
	plans := colour.Ladder(game, !choice.NoMirror)
	if choice.Partition == "" {
		for _, plan := range plans {
			choice.Partition = plan.Name
			sets = append(sets, colourSet(plan, choice))
		}
		sets[0].Instant = true
		return sets, nil
	}
	// A plan of the ladder can be named even where no other partition can.
	for _, plan := range slices.Backward(plans) {
		if plan.Name == choice.Partition {
			return []*Set{colourSet(plan, choice)}, nil
		}
	}
	named, err := partition.Parse(choice.Partition, game.Goal)
	if err != nil {
		return nil, err
	}
	plan, err := colour.PlanOf(game, named.Patterns(), !choice.NoMirror)
	if err != nil {
		return nil, err
	}
	return []*Set{colourSet(plan, choice)}, nil
}

func colourSet(plan colour.Plan, choice Choice) *Set {
	set := &Set{
		Name: plan.Name, Choice: choice, Command: colourSpec{}.Command,
		Small: plan.IsSmall(), Pace: colourPace, unasked: colourPace.Longest, inMemory: colourPace.Brief,
	}
	for _, id := range plan.IDs() {
		set.Specs, set.unstored = append(set.Specs, colourSpec{id}), id.HasWalls()
	}
	if set.unstored {
		set.Pace.PerNode = 1 // no later run will repay them
	}
	set.assemble = func(_ context.Context, tables map[string]*table.Contents, l *Loaded) error {
		byID := map[colour.ID]*colour.Table{}
		for _, id := range plan.IDs() {
			t := tables[id.Name()]
			byID[id], l.Tables = t.Owner.(*colour.Table), append(l.Tables, t)
		}
		l.Colours = colour.NewHeuristic(plan, byID)
		return nil
	}
	return set
}

type colourSpec struct{ colour.ID }

func (s colourSpec) String() string { return s.Name() }

func (s colourSpec) About() About { return About{Size: s.ID.Size, Metric: s.Metric()} }

func (colourSpec) Command(dirFlag string) string {
	return "pdbgen" + dirFlag + " with the same size, goal, rules and partition"
}

func (s colourSpec) Rough(uint64) (steps uint64, bytes int64) { return s.Entries(), int64(s.Bytes()) }

func (s colourSpec) Size() (store.Size, error) {
	bytes := int64(s.Bytes())
	return store.Size{Entries: s.Entries(), Bytes: bytes, BuildBytes: s.BuildMemory(), Disk: bytes + bytes/32 + fileOverhead}, nil
}

// Form has no compression: that would save little disk, and take longer than most searches.
func (s colourSpec) Form() file.Form {
	name := s.Name()
	return file.Form{Identity: file.Identity{Format: 2, Name: name, Ranking: "colour-classes"}, DigestLine: name + "\n", Codec: file.Plain{}}
}

func (s colourSpec) New() (*table.Contents, error) {
	t, err := colour.NewTable(s.ID)
	if err != nil {
		return nil, err
	}
	return &t.Contents, nil
}

func (s colourSpec) Build(ctx context.Context, threads int, progress func(done, total uint64)) (*table.Contents, error) {
	total := s.Entries()
	t, err := colour.Build(ctx, s.ID, threads, func(done uint64) {
		if progress != nil {
			progress(done, total)
		}
	})
	if err != nil {
		return nil, err
	}
	return &t.Contents, nil
}
