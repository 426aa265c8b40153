package tune

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"taquin/internal/grid"
	"taquin/internal/invalid"
	"taquin/internal/machine"
	"taquin/internal/table/lookup"
	"taquin/internal/table/partition"
	"taquin/internal/table/pattern"
	"taquin/internal/text"
)

// Work is planned from these rough speeds of one core, not from the clock, so that
// the same flags try the same candidates. The clock only ends the climb.
const (
	placingsPerSecond = 60e6
	nodesPerSecond    = 15e6
	// A climb needs time for at least this many builds.
	leastBuilds = 50
)

// plan chooses the start, and fills in the budget's defaults.
func (t *tuner) plan() error {
	if t.Partitions > lookup.MaxPartitions {
		return invalid.Errorf("a set has at most %d partitions", lookup.MaxPartitions)
	}
	model, err := partition.Parse(t.Start, t.Goal)
	if err != nil {
		return invalid.Mark(err)
	}
	usual := t.candidateOf(model)
	t.Partitions = cmp.Or(t.Partitions, len(usual.divisions))
	if t.Memory == 0 {
		for i := range t.Partitions {
			for _, cells := range usual.divisions[i%len(usual.divisions)] {
				t.Memory += t.bytesOf(cells.Len())
			}
		}
	}
	if t.MaxTiles == 0 {
		t.MaxTiles = t.quickTiles()
		if t.Start != "" {
			t.MaxTiles = max(t.MaxTiles, mostTiles(usual.divisions))
		} else if t.MaxTiles < mostTiles(usual.divisions) && t.bytesOf(t.MaxTiles+1) <= t.Memory {
			t.Notify(fmt.Sprintf("patterns of over %d tiles build too slowly for %v; raise --time, or set --max-tiles", t.MaxTiles, t.Time))
		}
	}
	if err := t.chooseStart(usual); err != nil {
		return err
	}
	for t.MaxTiles >= t.grid.Cells() || t.bytesOf(t.MaxTiles) > t.Memory {
		t.MaxTiles--
	}
	if err := t.planCache(); err != nil {
		return err
	}
	t.Notify(fmt.Sprintf("searching for %v: %s, with up to %s of tables and %s in a pattern; the start is %s",
		t.Time, text.Plural(t.Partitions, "partition"), text.Bytes(t.Memory), text.Plural(t.MaxTiles, "tile"), t.text(t.start)))
	return nil
}

// quickTiles returns the size of the largest pattern that builds often enough in the time.
func (t *tuner) quickTiles() int {
	affordable := t.Time.Seconds() * float64(t.Threads) * placingsPerSecond / leastBuilds
	tiles := 1
	for tiles < min(pattern.MaxTiles, t.grid.Cells()-1) && float64(t.shape(tiles+1).Placings()) <= affordable {
		tiles++
	}
	return tiles
}

func mostTiles(divisions []division) int {
	return slices.MaxFunc(slices.Concat(divisions...), func(a, b grid.Set) int { return a.Len() - b.Len() }).Len()
}

func (t *tuner) fits(divisions []division) bool {
	return len(divisions) <= t.Partitions && mostTiles(divisions) <= t.MaxTiles && t.bytes(divisions) <= t.Memory
}

func (t *tuner) chooseStart(given *candidate) error {
	if t.Start != "" {
		t.start = given
		if !t.fits(given.divisions) {
			return invalid.Errorf("the start %s is outside the budget: it has %s, %s of tables and a pattern of %s", given.name,
				text.Plural(len(given.divisions), "partition"), text.Bytes(t.bytes(given.divisions)), text.Plural(mostTiles(given.divisions), "tile"))
		}
		return nil
	}
	for _, partition := range slices.Backward(partition.Defaults(t.Goal)) {
		t.start = t.candidateOf(partition)
		if t.fits(t.start.divisions) {
			return nil
		}
	}
	t.start = t.largest()
	if t.start == nil {
		return invalid.Errorf("no tables fit in %s", text.Bytes(t.Memory))
	}
	return nil
}

func (t *tuner) planCache() error {
	free, err := machine.FreeMemory()
	if err != nil {
		return err
	}
	if t.Cache == 0 {
		t.Cache = min(max(4*min(t.Memory, free), 256<<20), free/4)
	}
	// No candidate can use more than this, however much it is allowed.
	largest := t.bytesOf(t.MaxTiles)
	used := min(t.Memory, largest*int64(t.Partitions*((t.grid.Cells()-2)/t.MaxTiles+2)))
	capacity := used + min(t.Cache, free)
	// The cache does not count its largest table, and must leave room for the next.
	t.kept.MaxValues, t.kept.MaxBytes = math.MaxInt, max(0, capacity-2*largest)
	needed := capacity + largest // a build takes a bitmap beside its table
	if needed > free {
		return fmt.Errorf("the search needs %s of memory, but only %s is free; lower --memory or --cache", text.Bytes(needed), text.Bytes(free))
	}
	return nil
}
