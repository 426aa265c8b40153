package findings

import (
	"cmp"
	"slices"
)

// Ranking returns the rows, the best first. Rows may cover different boards, so no figure of
// one is set against that of another: they meet in pairs, and go by how few pairs they lose.
func (f *Findings) Ranking() []Summary {
	losses := map[string]int{}
	for _, c := range f.Comparisons {
		switch cmp.Or(c.effort(), f.byValues(c)) {
		case -1:
			losses[c.B]++
		case 1:
			losses[c.A]++
		}
	}
	return slices.SortedStableFunc(slices.Values(f.Heuristics), func(a, b Summary) int { return losses[a.Name] - losses[b.Name] })
}

// byValues is below 0 if A has the better h. A higher one is better only if it is a lower bound.
func (f *Findings) byValues(c Comparison) int {
	a, b := f.Heuristics[f.place(c.A)].IsBound(), f.Heuristics[f.place(c.B)].IsBound()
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
func (f *Findings) markFrontier() {
	for i := range f.Heuristics {
		h := &f.Heuristics[i]
		h.Frontier = h.TableBytes != nil && h.Solved > 0 && !slices.ContainsFunc(f.Heuristics, func(other Summary) bool {
			if other.Name == h.Name || other.TableBytes == nil || *other.TableBytes > *h.TableBytes {
				return false
			}
			c := f.Compare(other.Name, h.Name)
			return c.effort() < 0 || c.effort() == 0 && c.BothSolved > 0 && *other.TableBytes < *h.TableBytes
		})
	}
}

// Compare sets two of the rows side by side, in that order.
func (f *Findings) Compare(a, b string) Comparison {
	for _, c := range f.Comparisons {
		if c.A == a && c.B == b {
			return c
		}
	}
	return f.Study.compare(f.Study.Rows[f.place(a)], f.Study.Rows[f.place(b)])
}

func (f *Findings) place(name string) int {
	return slices.IndexFunc(f.Heuristics, func(h Summary) bool { return h.Name == name })
}
