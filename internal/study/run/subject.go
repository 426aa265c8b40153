package run

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"taquin/internal/heuristic"
	"taquin/internal/study/findings"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

// subject is a heuristic that is ready to be measured.
type subject struct {
	*findings.Subject
	options   search.Options
	evaluator heuristic.Evaluator
	// searched is the number of boards to search.
	searched int
	tables   []*pattern.Table
}

// checkHeuristics finds what is wrong before the first table is built.
func (r *runner) checkHeuristics() error {
	for _, h := range r.Heuristics {
		name := h.name()
		if slices.ContainsFunc(r.study.Subjects, func(s *findings.Subject) bool { return s.Name == name }) {
			return invalidf("two heuristics are called %q", name)
		}
		if err := h.check(r.Goal); err != nil {
			return invalidf("heuristic %q: %w", name, err)
		}
		r.study.Subjects = append(r.study.Subjects, &findings.Subject{Setup: findings.Setup{Name: name}})
	}
	return nil
}

func (r *runner) prepareSubjects(ctx context.Context) error {
	builds := map[pattern.ID]float64{}
	for i, h := range r.Heuristics {
		s := &subject{Subject: r.study.Subjects[i]}
		err := r.prepare(ctx, s, h)
		if err == nil {
			err = r.measureTables(ctx, s, builds)
		}
		if err != nil {
			return fmt.Errorf("heuristic %q: %w", s.Name, err)
		}
		r.subjects = append(r.subjects, s)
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

func usesTables(o search.Options) bool {
	return o.Custom == nil && cmp.Or(o.Heuristic, search.PDB) == search.PDB
}

// Algorithms lists those that search by a heuristic of the user's choice.
func Algorithms() []search.Algorithm {
	return slices.DeleteFunc(search.Algorithms(), func(a search.Algorithm) bool { return !a.Informed() || a == search.Quick })
}

func (h Heuristic) check(goal puzzle.Board) error {
	if algorithm := cmp.Or(h.Options.Algorithm, search.IDA); !slices.Contains(Algorithms(), algorithm) {
		return fmt.Errorf("the algorithm %s does not search by a heuristic of your choice", algorithm)
	}
	for _, term := range h.terms() {
		if term.Custom != nil && term.Custom.Estimate == nil {
			return fmt.Errorf("the custom heuristic %q has no Estimate", term.Custom.Name)
		}
		if usesTables(term) {
			if _, err := pdb.ParsePartition(term.Partition, goal); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *runner) prepare(ctx context.Context, s *subject, h Heuristic) error {
	terms := h.terms()
	evaluators, words, admissible := make([]heuristic.Evaluator, len(terms)), make([]string, len(terms)), true
	for i := range terms {
		var err error
		if evaluators[i], words[i], err = r.load(ctx, s, &terms[i]); err != nil {
			return err
		}
		if custom := terms[i].Custom; custom != nil {
			// Whether it is admissible is for the study to find, so no search may rely on that.
			terms[i].Custom, admissible = &search.CustomHeuristic{Name: custom.Name, Estimate: custom.Estimate}, false
		}
	}
	s.options, s.evaluator, s.Settings = terms[0], evaluators[0], words[0]
	if len(terms) > 1 {
		s.options.Custom = &search.CustomHeuristic{Name: s.Name, Estimate: greatest(evaluators), Admissible: admissible}
		s.evaluator, s.Settings = heuristic.Function(s.options.Custom.Estimate), "maximum of ("+strings.Join(words, ") and (")+")"
	}
	// These would change what a run counts, or be shared between boards.
	s.options.Fallback, s.options.MaxSolutions, s.options.Checkpoint, s.options.Progress = false, 0, "", nil
	s.Algorithm = cmp.Or(s.options.Algorithm, search.IDA)
	s.Settings += "; " + describeSearch(s.Algorithm, s.options)

	if s.searched = len(r.study.Boards); h.Boards > 0 {
		s.searched = min(s.searched, h.Boards)
	}
	// The first call checks the options, and pays for what the solver works out once.
	_, err := r.solver.Solve(ctx, r.Goal, r.Goal, s.options)
	return err
}

// load returns one heuristic and its description. It fixes the partition in o, so
// that the solver does not change tables on the way.
func (r *runner) load(ctx context.Context, s *subject, o *search.Options) (heuristic.Evaluator, string, error) {
	if o.Custom != nil {
		return heuristic.Function(o.Custom.Estimate), "custom " + o.Custom.Name, nil
	}
	if !usesTables(*o) {
		evaluator, err := builtIn(o.Heuristic, r.Goal)
		if err != nil {
			err = invalidError{err}
		}
		return evaluator, string(o.Heuristic), err
	}
	partition, err := pdb.ParsePartition(o.Partition, r.Goal)
	if err != nil {
		return nil, "", err
	}
	database, err := r.Tables.Load(ctx, partition, o.Kind, pdb.LoadOptions{BuildLimit: math.MaxUint64})
	if err != nil {
		return nil, "", err
	}
	o.Partition = partition.String()
	tables := (*lookup.Tables)(database)
	for _, table := range tables.Distinct() {
		if !slices.Contains(s.tables, table) {
			s.tables = append(s.tables, table)
		}
	}
	h, words := lookup.New(tables, !o.NoMirror), fmt.Sprintf("%v tables %v", o.Kind, partition)
	if slices.ContainsFunc(h.Views, func(v lookup.View) bool { return v.Mirrored }) {
		words += ", mirrored"
	}
	return heuristic.Tables(h), words, nil
}

func builtIn(name search.Heuristic, goal puzzle.Board) (heuristic.Evaluator, error) {
	switch name {
	case search.WalkingDistance:
		return heuristic.WalkingDistance(goal)
	case search.NoHeuristic:
		return heuristic.Zero(), nil
	}
	build, known := map[search.Heuristic]func(puzzle.Board) heuristic.Evaluator{
		search.Misplaced: heuristic.Misplaced, search.Euclidean: heuristic.Euclidean,
		search.Manhattan: heuristic.Manhattan, search.LinearConflict: heuristic.LinearConflict,
	}[name]
	if !known {
		return nil, fmt.Errorf("the heuristics are %s", heuristicNames())
	}
	return build(goal), nil
}

func greatest(evaluators []heuristic.Evaluator) func(tiles []uint8) int {
	return func(tiles []uint8) (value int) {
		for _, evaluator := range evaluators {
			value = max(value, evaluator.Evaluate(tiles, make([]byte, evaluator.MemoSize())))
		}
		return value
	}
}

func describeSearch(algorithm search.Algorithm, o search.Options) string {
	words := []string{string(algorithm)}
	add := func(given bool, format string, args ...any) {
		if given {
			words = append(words, fmt.Sprintf(format, args...))
		}
	}
	add(algorithm == search.IDA && o.NoPruning, "no move pruning")
	add(len(o.Order) > 0, "order %v", o.Order)
	add(o.Weight > 1, "weight %v", o.Weight)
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
func (r *runner) measureTables(ctx context.Context, s *subject, builds map[pattern.ID]float64) error {
	timed := r.TimeBuilds || !slices.ContainsFunc(s.tables, func(t *pattern.Table) bool { return t.Index.Entries() > quickBuild })
	for _, table := range s.tables {
		s.TableBytes += int64(len(table.Data))
		if table.Digest != "" {
			s.Digests = append(s.Digests, table.Digest)
		}
		if !timed {
			continue
		}
		if _, known := builds[table.ID]; !known {
			started := time.Now()
			again, err := pattern.Build(ctx, table.ID, new(pattern.Indexes), r.Threads, nil)
			if err != nil {
				return err
			}
			builds[table.ID] = time.Since(started).Seconds()
			again.Free()
		}
		s.BuildSeconds += builds[table.ID]
	}
	return nil
}
