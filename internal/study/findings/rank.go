package findings

import (
	"cmp"
	"slices"
)

// Ranking returns the rows, the best first: by the share of their searches that
// were solved, then by their nodes on the boards that both solved, and then by their mean h.
func (f *Findings) Ranking() []Summary {
	return slices.SortedStableFunc(slices.Values(f.Heuristics), func(a, b Summary) int {
		c, byNodes := f.Compare(a.Name, b.Name), 0
		if c.Totals.Known() {
			byNodes = cmp.Compare(c.Totals.Value, 1)
		}
		return cmp.Or(cmp.Compare(b.Solved*a.Searched, a.Solved*b.Searched), byNodes, cmp.Compare(b.MeanH0, a.MeanH0))
	})
}

// Compare sets two of the rows side by side, in that order.
func (f *Findings) Compare(a, b string) Comparison {
	for _, c := range f.Comparisons {
		if c.A == a && c.B == b {
			return c
		}
	}
	row := func(name string) *Row {
		return f.Study.Rows[slices.IndexFunc(f.Study.Rows, func(r *Row) bool { return r.Name == name })]
	}
	return f.Study.compare(row(a), row(b))
}
