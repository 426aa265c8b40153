package web

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"taquin/internal/app/api"
	"taquin/internal/grid/rules"
	"taquin/internal/table/tableset"
	"taquin/pdb"
	"taquin/puzzle"
)

func TestARequestCannotStartALargeBuild(t *testing.T) {
	s := start(t)
	for _, route := range []string{"solve", "hint", "explain", "compare", "trace"} {
		for _, partition := range []string{"7-8", "1..8/9..15", "1..15"} {
			s.wantRefusal(s.request(route, fields{"board": endless, "partition": partition}), http.StatusBadRequest, "invalid", "the server has only")
		}
	}
	if got := ask[answer](s, "solve", fields{"board": "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"}); got.Length != 1 || got.Partition != "6-6-3" {
		t.Errorf("%+v", got)
	}
	if files, _ := os.ReadDir(s.config.Store.Dir()); len(files) > 0 {
		t.Errorf("the server wrote %v", files)
	}
}

// The server has a table for every size that an optimal search takes, and none is large.
func TestUnstoredPartitionsAreSmall(t *testing.T) {
	s := start(t)
	for width := 2; width <= 12; width++ {
		for height := 2; width*height <= 25; height++ {
			for _, name := range []string{"last", "snail"} {
				goal := must(puzzle.Goal(name, puzzle.Size{Width: width, Height: height}))
				offered := ask[api.Description](s, "board", fields{"board": goal.String(), "goal": goal.String()}).Partitions
				if len(offered) == 0 {
					t.Errorf("%v has no partition", goal)
				}
				for _, partition := range offered {
					set := must(tableset.Fix(rules.Usual(goal), tableset.Choice{Partition: partition, Kind: s.config.Kind}))
					if plan := must(s.config.Store.Plan(set.Specs)); plan.Entries > 150e6 {
						t.Errorf("%s for %v has %d entries", partition, goal, plan.Entries)
					}
				}
			}
		}
	}
}

func TestTheOwnersPartitionIsTheDefault(t *testing.T) {
	const chosen = "1..4/5..8"
	s := start(t, func(c *Config) { c.Partition = chosen })
	offered := ask[api.Description](s, "board", fields{"board": hardest}).Partitions
	if got := ask[answer](s, "solve", fields{"board": hardest}); got.Partition != chosen || got.Length != 31 || offered[0] != chosen {
		t.Errorf("%v: %+v", offered, got)
	}
	if other := ask[api.Description](s, "board", fields{"board": hardest, "goal": "first"}).Partitions; slices.Contains(other, chosen) {
		t.Errorf("another goal has %v", other)
	}
}

func TestTheOwnersLargePartitionMustBeStored(t *testing.T) {
	config := testConfig(t)
	config.Goal, config.Partition = must(puzzle.Goal("last", puzzle.Size{Width: 4, Height: 4})), "7-8"
	if _, err := New(t.Context(), config); !errors.Is(err, pdb.ErrMissing) || !strings.Contains(err.Error(), "pdbgen") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheOwnerLearnsWhyARequestFailed(t *testing.T) {
	told := make(chan string, 1)
	s := start(t, func(c *Config) { c.Notify = func(message string) { told <- message } })
	file := filepath.Join(s.config.Store.Dir(), "table.pdb")
	got := s.refusalOf(t.Context(), &os.PathError{Op: "read", Path: file, Err: os.ErrPermission})
	if codes[got.Status] != http.StatusInternalServerError || strings.Contains(got.Message, "table.pdb") || !strings.Contains(<-told, file) {
		t.Errorf("%+v", got)
	}
}
