package run

import (
	"cmp"

	"taquin/internal/grid/rules"
	"taquin/internal/heuristic"
	"taquin/internal/table/tableset"
	"taquin/search"
)

// Heuristic is one row of a study.
type Heuristic struct {
	// Name must differ from those of the others. The default is that of the heuristic in Options.
	Name string
	// Options choose the heuristic, the search and its limits. An empty Partition
	// is the recommended one.
	Options search.Options
	// Boards, if above 0, confines the searches to that many of the first boards.
	Boards int

	// [Sweep] sets these. variant tells the row from the heuristic's others, and repeats says that the row before has the same heuristic.
	variant []string
	repeats bool
}

func (h Heuristic) name() string {
	if h.Options.Custom != nil {
		return cmp.Or(h.Name, h.Options.Custom.Name, "custom")
	}
	return cmp.Or(h.Name, string(h.Options.Heuristic), string(search.PDB))
}

// spec returns the heuristic with its partitions fixed, so that the solver does not change tables on the way.
func (h Heuristic) spec(game *rules.Game) (heuristic.Spec, error) {
	o := h.Options
	if o.Custom != nil {
		return heuristic.Spec{o.Custom.Term()}, nil
	}
	spec, err := heuristic.Parser{Batches: o.Supplied, Defaults: tablesOf(o)}.Parse(string(cmp.Or(o.Heuristic, search.PDB)))
	err = cmp.Or(err, spec.CheckRules(game.Kind))
	if err != nil {
		return nil, err
	}
	for i, term := range spec {
		if term.UsesTables() {
			set, err := tableset.Fix(game, term.Tables)
			if err != nil {
				return nil, err
			}
			spec[i].Tables = set.Choice
		}
	}
	return spec, nil
}

// searchOptions returns the options of the row's searches.
func (h Heuristic) searchOptions(spec heuristic.Spec) search.Options {
	o := h.Options
	if o.Custom == nil {
		o.Heuristic = search.Heuristic(spec.String())
	} else {
		// Whether it is admissible is for the study to find, so no search may rely on that.
		o.Custom = new(*o.Custom)
		o.Custom.Admissible = false
	}
	// These would change what a run counts, or be shared between boards.
	o.Fallback, o.MaxSolutions, o.Checkpoint, o.Progress = false, 0, "", nil
	return o
}
