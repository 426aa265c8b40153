package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/internal/heuristic"
	"taquin/internal/invalid"
	"taquin/internal/study/findings"
	"taquin/internal/table"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
	"taquin/internal/table/tableset"
	"taquin/search"
)

// row is a heuristic that is ready to be measured.
type row struct {
	*findings.Row
	options   search.Options
	estimator heuristic.Estimator
	// batched says that the estimator asks a heuristic that takes batches.
	batched bool
	// searched is the number of boards to search.
	searched int
	tables   []*table.Contents
	bytes    int64
	// same is an earlier row of the same heuristic, if there is one.
	same *row
}

func (s *row) evaluator() *heuristic.Deferred { return &heuristic.Deferred{Estimator: s.estimator} }

// checkHeuristics finds what is wrong before the first table is built.
func (r *runner) checkHeuristics() error {
	for _, h := range r.Heuristics {
		name := h.rowName()
		if slices.ContainsFunc(r.study.Rows, func(s *findings.Row) bool { return s.Name == name }) {
			return invalid.Errorf("two heuristics are called %q", name)
		}
		if err := h.check(r.game); err != nil {
			return invalid.Errorf("heuristic %q: %w", name, err)
		}
		r.study.Rows = append(r.study.Rows, &findings.Row{Setup: findings.Setup{Heuristic: h.name(), Name: name, Repeats: h.repeats}})
	}
	return nil
}

func (r *runner) prepareRows(ctx context.Context) error {
	builds := map[pattern.ID]float64{}
	for i, h := range r.Heuristics {
		s := &row{Row: r.study.Rows[i]}
		if h.repeats {
			s.same = r.rows[i-1]
		}
		err := r.prepare(ctx, s, h)
		if err == nil {
			err = r.measureTables(ctx, s, builds)
		}
		if err != nil {
			return fmt.Errorf("heuristic %q: %w", s.Name, err)
		}
		r.rows = append(r.rows, s)
	}
	return nil
}

func (h Heuristic) terms() []search.Options { return append([]search.Options{h.Options}, h.Max...) }

func (h Heuristic) name() string {
	var names []string
	for _, term := range h.terms() {
		if term.Custom != nil {
			names = append(names, cmp.Or(term.Custom.Name, "custom"))
		} else {
			names = append(names, string(cmp.Or(term.Heuristic, search.PDB)))
		}
	}
	return cmp.Or(h.Name, strings.Join(names, "+"))
}

// spec returns the heuristic with its partitions fixed, so that the solver does not change tables on the way.
func (h Heuristic) spec(game *rules.Game) (spec heuristic.Spec, err error) {
	for _, o := range h.terms() {
		if custom := o.Custom; custom != nil && custom.Estimate == nil {
			return nil, fmt.Errorf("the custom heuristic %q has no Estimate", custom.Name)
		} else if custom != nil {
			// Whether it is admissible is for the study to find, so no search may rely on that.
			spec = append(spec, heuristic.FromFunction(custom.Name, custom.Estimate, false))
			continue
		}
		terms, err := heuristic.Parser{Batches: o.Supplied, Defaults: tablesOf(o)}.Parse(string(cmp.Or(o.Heuristic, search.PDB)))
		if err != nil {
			return nil, err
		}
		spec = append(spec, terms...)
	}
	if err := spec.CheckRules(game.Kind); err != nil {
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

func (h Heuristic) check(game *rules.Game) error {
	if catalog.Find(h.Options.Algorithm) == nil {
		return fmt.Errorf("unknown algorithm %q: the algorithms are %v", h.Options.Algorithm, search.Algorithms())
	}
	_, err := h.spec(game)
	return err
}

func (r *runner) prepare(ctx context.Context, s *row, h Heuristic) error {
	spec, err := h.spec(r.game)
	if err != nil {
		return err
	}
	mirrored := map[tableset.Choice]bool{}
	s.estimator, err = spec.New(ctx, r.game, func(choice tableset.Choice) (*tableset.Loaded, error) {
		loaded, err := tableset.Load(ctx, r.Tables, r.game, choice, tableset.Always)
		if err != nil {
			return nil, err
		}
		mirrored[choice] = !choice.NoMirror && isMirrored(loaded)
		for _, t := range loaded.Tables {
			if !slices.Contains(s.tables, t) {
				s.tables = append(s.tables, t)
			}
		}
		return loaded, nil
	})
	if err != nil {
		return err
	}
	s.options, s.Settings = h.Options, describeSpec(spec, mirrored)
	s.options.Heuristic, s.options.Custom = search.Heuristic(spec.String()), nil
	if s.batched = spec.Batched(); s.batched {
		s.countCalls()
	} else if name, supplied := spec.Supplied(); supplied {
		s.options.Heuristic, s.options.Custom = "", &search.CustomHeuristic{Name: name, Estimate: func(tiles []uint8) int {
			value, _ := s.estimator.Estimate(tiles, make([]byte, s.estimator.MemoSize())) // Go functions and tables cannot fail
			return value
		}}
	}
	// These would change what a run counts, or be shared between boards.
	s.options.Fallback, s.options.MaxSolutions, s.options.Checkpoint, s.options.Progress = false, 0, "", nil
	s.Algorithm, s.Weight = cmp.Or(s.options.Algorithm, search.IDA), max(s.options.Weight, 1)
	if !takes(s.Algorithm, engine.Heuristic) && !spec.Is(heuristic.None) {
		r.study.Notes = append(r.study.Notes, fmt.Sprintf("%s searches without a heuristic, so the values of %s have no part in its effort.", s.Algorithm, s.Name))
	}
	s.Settings += "; " + describeSearch(s.Algorithm, s.options)

	if s.searched = len(r.study.Boards); h.Boards > 0 {
		s.searched = min(s.searched, h.Boards)
	}
	// The first call checks the options, and pays for what the solver works out once.
	_, err = r.solver.Solve(ctx, r.Goal, r.Goal, s.options)
	return err
}

func isMirrored(tables *tableset.Loaded) bool {
	if tables.Colours != nil {
		return len(tables.Colours.Views) > 1
	}
	return slices.ContainsFunc(tables.Patterns.Views, func(v lookup.View) bool { return v.Mirrored })
}

func describeSpec(spec heuristic.Spec, mirrored map[tableset.Choice]bool) string {
	words := make([]string, len(spec))
	for i, term := range spec {
		switch words[i] = term.Name; {
		case term.IsBatch():
			words[i] = term.Supplied.Batch.String()
		case term.Supplied != nil:
			words[i] = "custom " + term.Name
		case term.UsesTables():
			if words[i] = fmt.Sprintf("%v tables %s", term.Tables.Kind, term.Tables.Partition); mirrored[term.Tables] {
				words[i] += ", mirrored"
			}
		}
	}
	if len(words) == 1 {
		return words[0]
	}
	return "maximum of (" + strings.Join(words, ") and (") + ")"
}

func describeSearch(algorithm search.Algorithm, o search.Options) string {
	words := []string{string(algorithm)}
	add := func(given bool, format string, args ...any) {
		if given {
			words = append(words, fmt.Sprintf(format, args...))
		}
	}
	add(catalog.Find(algorithm).Takes.Has(engine.Pruning) && o.NoPruning, "no move pruning")
	add(len(o.Order) > 0, "order %v", o.Order)
	add(o.Weight > 1, "weight %v", o.Weight)
	add(catalog.Find(algorithm).Takes.Has(engine.Width) && o.Width > 0, "width %d", o.Width)
	add(catalog.Find(algorithm).Takes.Has(engine.Batch) && o.Batch > 0, "batches of %d", o.Batch)
	add(o.Limits.Timeout > 0, "up to %v", o.Limits.Timeout)
	add(o.Limits.MaxNodes > 0, "up to %d nodes", o.Limits.MaxNodes)
	add(o.Limits.MaxMemory > 0, "up to %d bytes", o.Limits.MaxMemory)
	add(o.Limits.MaxDepth > 0, "up to %d moves", o.Limits.MaxDepth)
	return strings.Join(words, ", ")
}

// quickBuild is the number of entries up to which a table's build is timed unasked.
const quickBuild = 20e6

// measureTables records the tables' digests, size and build time. A stored table
// does not tell how long it took, so it is built again, once for the whole study.
func (r *runner) measureTables(ctx context.Context, s *row, builds map[pattern.ID]float64) error {
	timed := r.TimeBuilds || !slices.ContainsFunc(s.tables, func(t *table.Contents) bool { return t.Entries > quickBuild })
	for _, table := range s.tables {
		s.bytes += int64(len(table.Data))
		if table.Digest != "" {
			s.Digests = append(s.Digests, table.Digest)
		}
		built, isPattern := table.Owner.(*pattern.Table)
		if !timed || !isPattern {
			continue
		}
		if _, known := builds[built.ID]; !known {
			started := time.Now()
			again, err := pattern.Build(ctx, built.ID, new(pattern.Indexes), r.Threads, nil)
			if err != nil {
				return err
			}
			builds[built.ID] = time.Since(started).Seconds()
			again.Free()
		}
		s.BuildSeconds += builds[built.ID]
	}
	return nil
}
