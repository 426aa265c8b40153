package findings

import (
	"cmp"
	"slices"
)

// Ranking returns the rows, the best first. Rows may cover different boards, so no figure of
// one is set against that of another: they meet in pairs, and go by how few pairs they lose.
func (s *Study) Ranking() []*Row {
	losses := map[*Row]int{}
	for _, c := range s.Comparisons {
		switch cmp.Or(c.effort(), c.byValues()) {
		case -1:
			losses[c.b]++
		case 1:
			losses[c.a]++
		}
	}
	return slices.SortedStableFunc(slices.Values(s.Rows), func(a, b *Row) int { return losses[a] - losses[b] })
}

// byValues is below 0 if A has the better h. A higher one is better only if it is a lower bound.
func (c Comparison) byValues() int {
	a, b := c.a.IsBound(), c.b.IsBound()
	switch {
	case a && !b:
		return -1
	case b && !a:
		return 1
	case !a || !c.Gain.Known():
		return 0
	}
	return cmp.Compare(c.Gain.Value, 0)
}

// markFrontier marks the rows of known memory that no other beats: with no more memory and
// no more effort, and less of one.
func (s *Study) markFrontier() {
	for _, row := range s.Rows {
		row.Frontier = row.TableBytes != nil && row.Solved > 0
	}
	for _, c := range s.Comparisons {
		if c.a.TableBytes == nil || c.b.TableBytes == nil || c.effort() == 0 && c.BothSolved == 0 {
			continue
		}
		lead := cmp.Compare(*c.a.TableBytes, *c.b.TableBytes) + c.effort()
		if lead < 0 {
			c.b.Frontier = false
		} else if lead > 0 {
			c.a.Frontier = false
		}
	}
}
