package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"taquin/internal/app/cli"
)

// lengthList is distinct lengths in ascending order.
type lengthList []int

func parseLengths(list string) (lengths lengthList, err error) {
	parse := cli.Between(0, 1000)
	for item := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(item, "..")
		if !isRange {
			to = from
		}
		first, firstErr := parse(strings.TrimSpace(from))
		last, lastErr := parse(strings.TrimSpace(to))
		if firstErr != nil || lastErr != nil || first > last {
			return nil, fmt.Errorf("%q is neither a length from 0 to 1000 nor a rising range such as 1..60", item)
		}
		for length := first; length <= last; length++ {
			if i, found := slices.BinarySearch(lengths, length); !found {
				lengths = slices.Insert(lengths, i, length)
			}
		}
	}
	return lengths, nil
}

// String returns the form that parseLengths reads.
func (l lengthList) String() string {
	var items []string
	for len(l) > 0 {
		item, run := strconv.Itoa(l[0]), 1
		for run < len(l) && l[run] == l[0]+run {
			run++
		}
		if run > 1 {
			item += ".." + strconv.Itoa(l[run-1])
		}
		items, l = append(items, item), l[run:]
	}
	return strings.Join(items, ",")
}
