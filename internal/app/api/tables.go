package api

import (
	"context"
	"errors"
	"slices"
	"strings"

	"taquin/internal/grid/rules"
	"taquin/internal/table/partition"
	"taquin/internal/table/store"
	"taquin/internal/table/tableset"
	"taquin/puzzle"
	"taquin/search"
)

// partitions lists those that a request may choose for a goal, the default first.
// It also gives the bytes of those that are worth a warning before they are built.
//
// This list is what bounds the memory of tables. Its shapes depend only on the size
// and the blank's cell, and each is small, or stored, or within Config.BuildMemory.
func (s *Service) partitions(goal puzzle.Board) (names []string, unbuilt map[string]int64) {
	names, unbuilt = []string{}, map[string]int64{}
	add := func(name string) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if s.config.Partition != "" && goal.Equal(s.config.Goal) {
		add(s.config.Partition) // WarmUp reports a partition that cannot be read
	}
	sets, _ := tableset.Ladder(rules.Usual(goal), tableset.Choice{Kind: s.config.Kind}) // a board that is too large has none
	var next *tableset.Set
	for _, set := range slices.Backward(sets) {
		if set.Small || !slices.ContainsFunc(set.Specs, s.isMissing) {
			add(set.Name)
		} else {
			next = set
		}
		if set.Small {
			break
		}
	}
	textbook, err := partition.Parse("5-5-5", goal)
	if err == nil {
		add(textbook.String())
	}
	// One step up at a time keeps a build within what a solver will do unasked.
	if next != nil && s.config.BuildMemory > 0 {
		plan, err := s.config.Store.Plan(next.Specs)
		if err == nil && plan.Memory+plan.Disk <= s.config.BuildMemory {
			add(next.Name)
			if len(plan.Specs) > 0 {
				unbuilt[next.Name] = plan.Disk
			}
		}
	}
	return names, unbuilt
}

func (s *Service) isMissing(spec store.Spec) bool {
	_, _, err := s.config.Store.Header(spec)
	return errors.Is(err, store.ErrMissing)
}

// optionsFor returns the default search within the server's limits, on a partition that it offers.
func (s *Service) optionsFor(goal puzzle.Board, partition string) (search.Options, error) {
	offered, _ := s.partitions(goal)
	switch {
	case partition == "" && len(offered) > 0:
		partition = offered[0]
	case partition != "" && len(offered) == 0:
		return search.Options{}, Invalidf("partition: a %v board is too large for tables", goal.Size())
	case partition != "" && !slices.Contains(offered, partition):
		return search.Options{}, Invalidf("partition: for this goal the server has only %s", strings.Join(offered, " or "))
	}
	limits := search.Limits{Timeout: s.config.Limits.Timeout, MaxMemory: s.config.Limits.Memory}
	return search.Options{Partition: partition, Kind: s.config.Kind, Limits: limits}, nil
}

// WarmUp loads the tables of Config.Goal, and so finds any fault in Config.Partition.
func (s *Service) WarmUp(ctx context.Context) error {
	options, err := s.optionsFor(s.config.Goal, "")
	if err != nil {
		return err
	}
	return s.warmUp(ctx, s.config.Goal, options)
}

// warmUp loads a goal's tables and sets up the tuned search, whose first run would otherwise seem slow.
func (s *Service) warmUp(ctx context.Context, goal puzzle.Board, options search.Options) error {
	if options.Partition == "" {
		return nil
	}
	_, err := s.solver.Solve(ctx, goal, goal, options)
	return err
}
