package main

import (
	"context"
	"errors"
	"fmt"

	"taquin/internal/app/cli"
	"taquin/internal/grid/rules"
	"taquin/pdb"
)

// tables are those that the flags describe.
type tables interface {
	build(ctx context.Context, store *pdb.Store, force bool) (built int, err error)
	describe(*pdb.Store) []pdb.Info
}

func hasOtherRules(common *cli.Common) bool {
	_, given, _ := common.SoleGame()
	return rules.KindOf(given) != 0
}

func chosenTables(common *cli.Common) (tables, error) {
	goal, given, err := common.SoleGame()
	switch kind := rules.KindOf(given); {
	case err != nil:
		return nil, err
	case kind == 0:
		partition, err := chosenPartition(common)
		stored := partition
		if err == nil && common.Partition == "" {
			stored, err = withSmallTables(common, partition)
		}
		return usualTables{partition, stored, common.Kind}, err
	case common.Kind != pdb.ZeroAware:
		return nil, cli.Usage(kind.Refusal("--blank " + common.Kind.String()))
	}
	chosen := pdb.RuleTables{Goal: goal, Rules: given, Partition: common.Partition}
	_, err = new(pdb.Store).DescribeUnder(chosen)
	return ruleTables(chosen), cli.Usage(err)
}

type usualTables struct {
	// stored may add the small tables to the partition.
	partition, stored pdb.Partition
	kind              pdb.Kind
}

func (t usualTables) build(ctx context.Context, store *pdb.Store, force bool) (int, error) {
	return store.Build(ctx, t.stored, t.kind, force)
}

func (t usualTables) describe(store *pdb.Store) []pdb.Info {
	infos := store.Describe(t.partition, t.kind)
	missing := fmt.Errorf("some tables are %w; to build them, run: %s", pdb.ErrMissing, store.Command(t.partition, t.kind))
	for i := range infos {
		if errors.Is(infos[i].Err, pdb.ErrMissing) {
			infos[i].Err = missing
		}
	}
	return infos
}

type ruleTables pdb.RuleTables

func (t ruleTables) build(ctx context.Context, store *pdb.Store, force bool) (int, error) {
	return store.BuildUnder(ctx, pdb.RuleTables(t), force)
}

func (t ruleTables) describe(store *pdb.Store) []pdb.Info {
	infos, _ := store.DescribeUnder(pdb.RuleTables(t)) // chosenTables has checked them
	return infos
}
