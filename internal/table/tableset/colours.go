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

// colourPace makes a search climb after about a third of the work that the build takes,
// since an entry takes as long as a node and each rung is many times stronger.
var colourPace = Pace{PerNode: 3, Brief: 80e6, Longest: math.MaxUint64}

// colourSets are those of all other rules. The steps of a build are entries.
func colourSets(game *rules.Game, choice Choice) (sets []*Set, err error) {
	if choice.Kind != ZeroAware {
		return nil, game.Kind.Refusal("the kind of table " + choice.Kind.String())
	}
	plans := colour.Ladder(game, !choice.NoMirror)
	if choice.Partition == "" {
		for _, plan := range plans {
			choice.Partition = plan.Name
			sets = append(sets, colourSet(game, plan, choice))
		}
		sets[0].Instant = true
		return sets, nil
	}
	// A plan of the ladder can be named even where no other partition can.
	for _, plan := range slices.Backward(plans) {
		if plan.Name == choice.Partition {
			return []*Set{colourSet(game, plan, choice)}, nil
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
	return []*Set{colourSet(game, plan, choice)}, nil
}

func colourSet(game *rules.Game, plan colour.Plan, choice Choice) *Set {
	set := &Set{
		Name: plan.Name, Choice: choice, Command: colourCommand, Pace: colourPace,
		unstored: game.Has(rules.Walls), unasked: colourPace.Longest, inMemory: colourPace.Brief,
	}
	var entries uint64
	for _, id := range plan.IDs() {
		set.Specs, entries = append(set.Specs, colourSpec(id)), entries+id.Entries()
	}
	set.Small = entries <= 8e6
	if set.unstored {
		set.Pace.PerNode = 1 // no later run will repay them
	}
	set.assemble = func(_ context.Context, tables map[string]*table.Contents, l *Loaded) error {
		for _, spec := range set.Specs {
			l.Tables = append(l.Tables, tables[spec.Name])
		}
		l.Colours = colour.NewHeuristic(plan, tables)
		return nil
	}
	return set
}

const colourCommand = "pdbgen (with the same size, goal, rules and partition)"

func colourSpec(id colour.ID) store.Spec {
	name := id.Name()
	size := store.Size{Entries: id.Entries(), Bytes: int64(id.Bytes()), BuildBytes: id.BuildMemory()}
	return store.Spec{
		Name: name, Title: name, Command: colourCommand, Form: file.Named(name, "colour-classes"),
		About: store.About{Size: id.Size.String(), Metric: id.Metric()},
		Size:  func() (store.Size, error) { return size, nil },
		Rough: func(uint64) (uint64, int64) { return size.Entries, size.Bytes },
		New:   func() (*table.Contents, error) { return table.Of(colour.NewTable(id)) },
		Build: func(ctx context.Context, threads int, progress table.Progress) (*table.Contents, error) {
			return table.Of(colour.Build(ctx, id, threads, progress))
		},
	}
}
