package tablepolicy

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"taquin/pdb"
	"taquin/puzzle"
)

// Ladder returns the partitions for a goal, from the weakest, and how many of them are small.
func Ladder(goal puzzle.Board) (partitions []pdb.Partition, small int) {
	partitions = pdb.Defaults(goal)
	// Up to here the first default is made as quickly as anything smaller.
	const tinyCells = 9
	if goal.Size().Cells() <= tinyCells {
		return partitions, 1
	}
	starter, err := pdb.ParsePartition("5-5-5", goal)
	if err != nil {
		starter, _ = pdb.ParsePartition(halves(partitions[0].Patterns()[0]), goal) // the tiles are those of a partition
	}
	return slices.Insert(partitions, 0, starter), 2
}

// halves writes the partition that has each of the patterns cut in two.
func halves(patterns [][]int) string {
	var lists []string
	for _, tiles := range patterns {
		for half := range slices.Chunk(tiles, (len(tiles)+1)/2) {
			numbers := make([]string, len(half))
			for i, tile := range half {
				numbers[i] = strconv.Itoa(tile)
			}
			lists = append(lists, strings.Join(numbers, ","))
		}
	}
	return strings.Join(lists, "/")
}

// Survey describes a partition from its files' headers. A file that cannot be
// used counts as stored, so that loading rebuilds or reports it.
func Survey(store *pdb.Store, partition pdb.Partition, kind pdb.Kind) (r Rung) {
	seen := map[string]bool{}
	for _, info := range store.Describe(partition, kind) {
		if seen[info.Path] {
			continue
		}
		seen[info.Path] = true
		placings := uint64(1)
		for i := range info.Tiles {
			placings *= uint64(info.Goal.Size().Cells() - i)
		}
		if errors.Is(info.Err, pdb.ErrMissing) {
			r.Missing += placings
		}
		if kind == pdb.Classic {
			r.Bytes += int64(placings)
		} else if info.Err == nil {
			r.Bytes += int64(info.Entries / 8)
		} else {
			// Counting the regions would take longer than most searches. A placing has two or three.
			r.Bytes += int64(placings * 3 / 8)
		}
	}
	return r
}

// IsRecommended reports whether a partition is the top of its goal's ladder. A search may
// then choose other views of its tables. Any other partition is searched as it is given.
func IsRecommended(partition pdb.Partition, goal puzzle.Board) bool {
	defaults := pdb.Defaults(goal)
	return len(defaults) > 0 && partition.String() == defaults[len(defaults)-1].String()
}
