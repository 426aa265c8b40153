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
	"taquin/internal/table/store"
	"taquin/puzzle"
)

// patternSets are the additive pattern databases of the usual rules. The steps of a build are placings.
func patternSets(game *rules.Game, choice Choice) ([]*Set, error) {
	goal, defaults := game.Goal, partition.Defaults(game.Goal)
	recommended := defaults[len(defaults)-1].String()
	// No search climbs among tables that are compressed, or have dual lookups.
	if choice.Partition != "" || choice.Options() != nil {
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
	classic, varied := choice.Kind == Classic, choice.Options() != nil
	// A search stops for some seconds' work at most.
	set := &Set{Name: choice.Partition, Choice: choice, Instant: varied, Pace: Pace{PerNode: 16, Longest: 1500e6}, unasked: 3500e6, inMemory: 150e6}
	var ids []pattern.ID
	for blank := range blanksOf(goal, choice).Each {
		moved, partitions := lookup.WithBlankAt(goal, p.Cells(), blank)
		for _, cells := range slices.Concat(partitions...) {
			id, _ := pattern.Identify(goal.Size(), cells, blank, classic)
			ids = append(ids, id)
			set.Specs = append(set.Specs, patternSpec(id, moved, cells, choice.Compress))
		}
	}
	if set.Name == recommended && !varied {
		choice.Partition = ""
		if !choice.NoMirror && !classic && isTailored(goal.Size()) {
			set.companions = func(large bool) []store.Spec { return companionsOf(ids, large) }
		}
	}
	set.Command = command(goal, choice)
	set.assemble = func(ctx context.Context, tables map[string]*table.Contents, l *Loaded) error {
		return l.gather(ctx, tables, goal, p, choice)
	}
	return set
}

// blanksOf returns the cells that the blank has in the goals of a choice's lookups.
func blanksOf(goal puzzle.Board, choice Choice) grid.Set {
	blanks := grid.SetOf(goal.Blank())
	for blank := 0; choice.Dual && blank < goal.Size().Cells(); blank++ {
		for _, turn := range lookup.ReversedTurns(goal, blank, !choice.NoMirror) {
			blanks |= 1 << turn[blank]
		}
	}
	return blanks
}

// Variant is the lookups of tables that are compressed, or have dual lookups.
type Variant struct {
	Forward  *lookup.Heuristic
	Mirrored bool
	// Reversed has the lookups of [lookup.WithBlankAt] by its cell. It is empty without dual lookups.
	Reversed map[int]*lookup.Heuristic
	// Compressed, unless it is empty, has what the lookups read. Their own tables then have nothing but an ID.
	Compressed map[pattern.ID]*compressed.Table
}

// gather makes the lookups of a partition.
func (l *Loaded) gather(ctx context.Context, tables map[string]*table.Contents, goal puzzle.Board, p partition.Partition, choice Choice) error {
	v := &Variant{Mirrored: !choice.NoMirror, Reversed: map[int]*lookup.Heuristic{}, Compressed: map[pattern.ID]*compressed.Table{}}
	take := func(id pattern.ID) (_ *pattern.Table, err error) {
		name := patternName(id, choice.Compress)
		if tables[name] == nil { // of a tile that was left out
			tables[name], err = specOf(id, choice.Compress).Build(ctx, 1, nil)
			if err != nil {
				return nil, err
			}
		}
		t := tables[name]
		if !slices.Contains(l.Tables, t) {
			l.Tables = append(l.Tables, t)
		}
		if choice.Compress == 0 {
			return t.Owner.(*pattern.Table), nil
		}
		v.Compressed[id] = t.Owner.(*compressed.Table)
		return &pattern.Table{ID: id}, nil
	}
	for blank := range blanksOf(goal, choice).Each {
		moved, partitions := lookup.WithBlankAt(goal, p.Cells(), blank)
		gathered, err := lookup.Gather(moved, partitions, choice.Kind == Classic, take)
		if err != nil {
			return err
		}
		if blank == goal.Blank() {
			v.Forward = lookup.New(gathered, v.Mirrored)
		}
		if choice.Dual {
			v.Reversed[blank] = lookup.New(gathered, false)
		}
	}
	if choice.Options() == nil {
		l.Patterns = v.Forward
	} else {
		l.Variant = v
	}
	return nil
}

// command builds the tables of a choice. Those with options take a study, which builds whatever it needs.
func command(goal puzzle.Board, choice Choice) string {
	flags := " --size " + goal.Size().String()
	name := puzzle.GoalName(goal)
	if name == "" {
		flags += fmt.Sprintf(" --goal %q", goal.String())
	} else if name != "last" {
		flags += " --goal " + name
	}
	if choice.Kind == Classic {
		flags += " --blank min"
	}
	if choice.Options() != nil {
		return "solve study" + flags + " --count 1 --max-nodes 1 --heuristic pdb:" + choice.Partition + ":" + strings.Join(choice.Options(), ":")
	}
	if choice.Partition != "" {
		flags += " --partition " + choice.Partition
	}
	return "pdbgen" + flags
}
