package pdb

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/table/colour"
	"taquin/internal/table/keep"
	"taquin/puzzle"
)

// RuleTables names the tables of a goal under rules other than the usual ones.
type RuleTables struct {
	Goal  puzzle.Board
	Rules puzzle.Rules
	// Partition is as [ParsePartition] reads it, or empty for the recommended tables. Under
	// slides its groups are the colours of one table. Open cells and alike tiles take none.
	Partition string
}

func (r RuleTables) ids() ([]colour.ID, error) {
	game, err := rules.New(r.Rules, r.Goal)
	if err = errors.Join(err, grid.Check(r.Goal.Size())); err != nil {
		return nil, err
	}
	if game.Has(rules.Walls) {
		return nil, rules.Walls.Refusal("a stored table")
	}
	if game.Kind == 0 {
		return nil, errors.New("the rules are the usual ones, whose tables a Partition names")
	}
	if strings.TrimSpace(r.Partition) == "" {
		plans := colour.Ladder(game, true)
		return plans[len(plans)-1].IDs(), nil
	}
	partition, err := ParsePartition(r.Partition, r.Goal)
	if err != nil {
		return nil, err
	}
	plan, err := colour.PlanOf(game, partition.Patterns(), true)
	return plan.IDs(), err
}

// DescribeUnder is [Store.Describe] under other rules. It fails if the rules, or the partition, do not fit the goal.
func (s *Store) DescribeUnder(tables RuleTables) ([]Info, error) {
	ids, err := tables.ids()
	var infos []Info
	for _, id := range ids {
		infos = append(infos, s.describeColour(id))
	}
	return infos, err
}

// BuildUnder is [Store.Build] under other rules.
func (s *Store) BuildUnder(ctx context.Context, tables RuleTables, force bool) (built int, err error) {
	ids, err := tables.ids()
	if err != nil {
		return 0, err
	}
	leave, err := s.occupyFolder(ctx)
	if err != nil {
		return 0, err
	}
	defer leave()
	var plan Plan
	for _, id := range ids {
		if _, _, err := s.shelf().ColourHeader(id); force || needsBuilding(err) {
			plan = Plan{plan.Tables + 1, plan.Entries + id.Entries(), max(plan.Memory, id.BuildMemory()), plan.Disk + keep.ColourDisk(id)}
		}
	}
	if plan.Tables > 0 {
		s.shelf().Notify("to build: %s in %s", plan.describe(), s.Dir())
	}
	for _, id := range ids {
		table, fresh, err := s.shelf().KeepColour(ctx, id, force)
		if table != nil {
			table.Free()
		}
		if err != nil {
			return built, err
		}
		if fresh {
			built++
		}
	}
	return built, nil
}

func (s *Store) describeColour(id colour.ID) Info {
	info := Info{Path: s.keeper().Path(id.Name()), Metric: id.Metric()}
	info.Goal, _ = puzzle.Goal("last", id.Size)
	header, size, err := s.shelf().ColourHeader(id)
	info.FileBytes = size
	if info.Err = colourFault(info.Path, err); err == nil {
		info.Format, info.Digest, info.Entries, info.Histogram = header.Format, header.Digest, header.Entries, header.Histogram
	}
	return info
}

func colourFault(path string, err error) error {
	if needsBuilding(err) {
		return fmt.Errorf("table %s is %w; pdbgen builds it, given the same rules and goal", path, err)
	} else if err != nil {
		return fmt.Errorf("table %s: %w", path, err)
	}
	return nil
}

// colourOf is [Store.idOf] for a table of other rules.
func (s *Store) colourOf(path string) (colour.ID, bool) {
	id, ok := colour.ParseName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	return id, ok && s.keeper().Path(id.Name()) == path
}

func (s *Store) verifyColour(ctx context.Context, path string, id colour.ID, recompute bool) error {
	leave, err := s.shelf().Occupy(ctx)
	if err != nil {
		return err
	}
	defer leave()
	stored, err := s.shelf().ReadColour(ctx, id)
	if err != nil {
		return colourFault(path, err)
	}
	defer stored.Free()
	if !recompute {
		return nil
	}
	fresh, err := s.shelf().ComputeColour(ctx, id, false)
	if err != nil {
		return err
	}
	defer fresh.Free()
	if !bytes.Equal(stored.Data, fresh.Data) || !slices.Equal(stored.Histogram, fresh.Histogram) {
		return fmt.Errorf("%w, and --force", colourFault(path, fmt.Errorf("%w: it differs from a new build", ErrDamaged)))
	}
	return nil
}
