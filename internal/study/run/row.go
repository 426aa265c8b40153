package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"taquin/internal/engine"
	"taquin/internal/heuristic"
	"taquin/internal/study/findings"
	"taquin/internal/table/tableset"
	"taquin/search"
)

// row is a heuristic that is ready to be measured.
type row struct {
	*findings.Row
	spec      heuristic.Spec
	options   search.Options
	estimator heuristic.Estimator
	tables    map[tableset.Choice]*tableset.Loaded
	// searched is the number of boards to search, and threads how many at a time.
	searched, threads int
	lockstep
	// same is an earlier row of the same heuristic, if there is one.
	same *row
}

func (r *runner) makeRows() error {
	for i, h := range r.Heuristics {
		name := h.rowName()
		if slices.ContainsFunc(r.rows, func(s *row) bool { return s.Name == name }) {
			return fmt.Errorf("two heuristics are called %q", name)
		}
		s := &row{Row: new(findings.Row), searched: len(r.study.Boards), threads: r.Threads}
		faulty := heuristic.CheckBatches(h.Options.Supplied) // the twins would hide a missing Estimate
		h.Options.Supplied = s.gather(h.Options.Supplied)
		spec, err := h.spec(r.game)
		s.spec, s.options = spec, h.searchOptions(spec)
		if err := cmp.Or(err, faulty, r.checkOptions(s.options)); err != nil {
			return fmt.Errorf("heuristic %q: %w", name, err)
		}
		_, supplied := spec.Supplied()
		s.Setup = findings.Setup{
			Heuristic: h.name(), Name: name, Repeats: h.repeats, Admissible: !supplied && spec.Admissible(),
			Algorithm: cmp.Or(s.options.Algorithm, search.IDA), Weight: max(s.options.Weight, 1),
		}
		if spec.Batched() {
			// A program answers one request at a time, so each search's time would include that of the others.
			s.Calls, s.threads = &s.direct, 1
		}
		if h.Boards > 0 {
			s.searched = min(s.searched, h.Boards)
		}
		if h.repeats {
			s.same = r.rows[i-1]
		}
		if !takes(s.Algorithm, engine.Heuristic) && !spec.Is(heuristic.None) {
			r.study.Note("%s searches without a heuristic, so the values of %s have no part in its effort.", s.Algorithm, name)
		}
		r.rows, r.study.Rows = append(r.rows, s), append(r.study.Rows, s.Row)
	}
	return nil
}

// checkOptions has the solver judge some options. Under a context that has ended, it does no more.
func (r *runner) checkOptions(options search.Options) error {
	ended, end := context.WithCancel(context.Background())
	end()
	_, err := r.solver.Solve(ended, r.Goal, r.Goal, options)
	if errors.Is(err, search.ErrInvalid) {
		return err
	}
	return nil
}

func (r *runner) prepareRows(ctx context.Context) error {
	for _, s := range r.rows {
		if err := r.prepare(ctx, s); err != nil {
			return fmt.Errorf("heuristic %q: %w", s.Name, err)
		}
	}
	return nil
}

func (r *runner) prepare(ctx context.Context, s *row) (err error) {
	s.tables = map[tableset.Choice]*tableset.Loaded{}
	s.estimator, err = s.spec.New(ctx, r.game, func(choice tableset.Choice) (loaded *tableset.Loaded, err error) {
		s.tables[choice], err = tableset.Load(ctx, r.Tables, r.game, choice, tableset.Always)
		return s.tables[choice], err
	})
	if err != nil {
		return err
	}
	s.Settings = describeSpec(s.spec, s.tables) + "; " + describeSearch(s.Algorithm, s.options)
	r.measureTables(s)
	for _, term := range s.spec {
		if term.Supplied {
			digest, err := r.fingerprint(ctx, s, term)
			if err != nil {
				return err
			}
			s.Digests = append(s.Digests, digest)
		}
	}
	if err := r.timeBuilds(ctx, s); err != nil {
		return err
	}
	// The first call pays for what the solver works out once.
	_, err = r.solver.Solve(ctx, r.Goal, r.Goal, s.options)
	return err
}
