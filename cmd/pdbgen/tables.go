package main

import (
	"errors"
	"fmt"

	"taquin/internal/app/cli"
	"taquin/internal/grid/rules"
	"taquin/internal/table/store"
	"taquin/internal/table/tableset"
	"taquin/pdb"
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

// tableRecord is what is reported of a file, from its header alone.
type tableRecord struct {
	File    string `json:"file"`
	Status  string `json:"status"`
	Message string `json:"message,omitempty"`
	store.About
	Entries   uint64   `json:"entries"`
	Mean      float64  `json:"mean"`
	Histogram []uint64 `json:"histogram,omitempty"`
	Bytes     int64    `json:"bytes"`
	Format    int      `json:"format,omitempty"`
	Digest    string   `json:"digest,omitempty"`

	spec store.Spec
	err  error
}

// setFault records why the file cannot be used, if err is not nil.
func (r *tableRecord) setFault(err error) {
	r.err, r.Status = err, "ok"
	if err != nil {
		r.Status, r.Message = "unusable", err.Error()
	}
	for status, cause := range map[string]error{"missing": pdb.ErrMissing, "damaged": pdb.ErrDamaged, "newer": pdb.ErrNewer} {
		if errors.Is(err, cause) {
			r.Status = status
		}
	}
}

func describe(s *store.Store, spec store.Spec) tableRecord {
	h, bytes, err := s.Header(spec)
	r := tableRecord{
		File: s.Backend.Path(spec.Name), About: spec.About, Entries: h.Entries, Mean: mean(h.Histogram),
		Histogram: h.Histogram, Bytes: bytes, Format: h.Format, Digest: h.Digest, spec: spec,
	}
	r.setFault(err)
	return r
}

func describeSet(s *store.Store, set *tableset.Set) (records []tableRecord) {
	missing := fmt.Errorf("some tables are %w; to build them, run: %s", store.ErrMissing, set.Command+s.DirFlag())
	for _, spec := range set.Specs {
		r := describe(s, spec)
		if errors.Is(r.err, store.ErrMissing) {
			r.setFault(missing)
		}
		records = append(records, r)
	}
	return records
}

func describeFolder(s *store.Store) (records []tableRecord, err error) {
	names, err := s.Backend.Names()
	for _, name := range names {
		r := tableRecord{File: s.Backend.Path(name)}
		if spec, ok := tableset.Parse(name); ok {
			r = describe(s, spec)
		} else {
			r.setFault(fmt.Errorf("%s does not have a table's name, and is never used", r.File))
		}
		records = append(records, r)
	}
	return records, err
}
