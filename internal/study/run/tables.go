package run

import (
	"context"
	"slices"
	"time"

	"taquin/internal/table"
	"taquin/internal/table/store"
	"taquin/internal/table/tableset"
)

// measureTables records the memory of a row's heuristic, and the digests of its tables.
func (r *runner) measureTables(s *row) {
	var counted []*table.Contents
	bytes, known := int64(0), true
	for _, term := range s.spec {
		if !term.UsesTables() {
			own, declared := term.TableBytes(r.Goal)
			bytes, known = bytes+own, known && declared
			continue
		}
		for _, t := range s.tables[term.Tables].Tables {
			if slices.Contains(counted, t) {
				continue
			}
			counted, bytes = append(counted, t), bytes+int64(len(t.Data))
			if t.Digest != "" {
				s.Digests = append(s.Digests, t.Digest)
			}
		}
	}
	if known {
		s.TableBytes = &bytes
	}
}

// quickBuild is the number of entries up to which a table's build is timed unasked.
const quickBuild = 20e6

// timeBuilds builds a row's tables again, once for the whole study, since a stored table does not tell how long it took.
func (r *runner) timeBuilds(ctx context.Context, s *row) error {
	var specs []store.Spec
	for choice, loaded := range s.tables {
		if !r.TimeBuilds && slices.ContainsFunc(loaded.Tables, func(t *table.Contents) bool { return t.Entries > quickBuild }) {
			return nil
		}
		set, err := tableset.Fix(r.game, choice)
		if err != nil {
			return err
		}
		specs = append(specs, set.Specs...)
	}
	for _, spec := range store.Distinct(specs) {
		if _, known := r.buildSeconds[spec.Name]; !known {
			started := time.Now()
			again, err := spec.Build(ctx, r.Threads, nil)
			if err != nil {
				return err
			}
			r.buildSeconds[spec.Name] = time.Since(started).Seconds()
			again.Free()
		}
		s.BuildSeconds += r.buildSeconds[spec.Name]
	}
	return nil
}
