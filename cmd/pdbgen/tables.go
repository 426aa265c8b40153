package main

import (
	"errors"
	"fmt"

	"taquin/internal/app/cli"
	"taquin/internal/grid/rules"
	"taquin/internal/table/file"
	"taquin/internal/table/store"
	"taquin/internal/table/tableset"
)

func hasOtherRules(common *cli.Common) bool {
	_, given, _ := common.SoleGame()
	return rules.KindOf(given) != 0
}

func choiceOf(common *cli.Common) tableset.Choice {
	return tableset.Choice{Partition: common.Partition, Kind: common.Kind}
}

// chosenTables returns the tables that the flags describe.
func chosenTables(common *cli.Common) (*rules.Game, *tableset.Set, error) {
	game, _, err := common.SoleGame()
	if err != nil {
		return nil, nil, err
	}
	set, err := tableset.Fix(game, choiceOf(common))
	return game, set, err
}

// tableInfo describes a file from its header alone. Its spec is nil if the file is foreign.
type tableInfo struct {
	spec tableset.Spec
	tableset.About
	Path      string
	FileBytes int64
	// Header is zero if Err says why the file cannot be used.
	file.Header
	Err error
}

func describe(s *store.Store, spec tableset.Spec) tableInfo {
	info := tableInfo{spec: spec, About: spec.About(), Path: s.Backend().Path(spec.Name())}
	info.Header, info.FileBytes, info.Err = s.Header(spec)
	return info
}

func describeSet(s *store.Store, set *tableset.Set) (infos []tableInfo) {
	missing := fmt.Errorf("some tables are %w; to build them, run: %s", store.ErrMissing, set.Command(s.DirFlag()))
	for _, spec := range set.Specs {
		info := describe(s, spec.(tableset.Spec))
		if errors.Is(info.Err, store.ErrMissing) {
			info.Err = missing
		}
		infos = append(infos, info)
	}
	return infos
}

func describeFolder(s *store.Store) (infos []tableInfo, err error) {
	names, err := s.Backend().Names()
	for _, name := range names {
		if spec, ok := tableset.Parse(name); ok {
			infos = append(infos, describe(s, spec))
		} else {
			path := s.Backend().Path(name)
			infos = append(infos, tableInfo{Path: path, Err: fmt.Errorf("%s does not have a table's name, and is never used", path)})
		}
	}
	return infos, err
}
