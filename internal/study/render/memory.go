package render

import (
	"cmp"
	"math"
	"slices"

	"taquin/internal/study/findings"
	"taquin/internal/text"
)

// memoryChart sets effort against the memory of the tables, and rings the rows that no other beats on both.
func memoryChart(f *findings.Study) chart {
	c := chart{x: "bytes of tables", y: "mean nodes generated", logX: true, logY: true, floating: true}
	least := math.Inf(1)
	for _, h := range f.Rows {
		if h.TableBytes != nil && *h.TableBytes > 0 {
			least = min(least, float64(*h.TableBytes))
		}
	}
	if math.IsInf(least, 1) {
		return c
	}
	frontier := series{name: "no other row beats it on both", rings: true}
	zeroX := math.Pow10(int(math.Floor(math.Log10(least / 3))))
	if slices.ContainsFunc(f.Rows, func(h row) bool { return h.TableBytes != nil && *h.TableBytes == 0 }) {
		c.zeroX = zeroX
	}
	c = c.forRows(f, func(h row, s *series) {
		if h.TableBytes != nil {
			s.add(max(float64(*h.TableBytes), zeroX), h.Generated)
		}
		if h.Longer > 0 {
			s.remark = cmp.Or(s.remark, "not optimal")
		}
		if h.Frontier {
			frontier.points = append(frontier.points, s.points...)
		}
	})
	slices.SortFunc(frontier.points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
	c.series = append(c.series, frontier)
	return c
}

func memory(h row) cell {
	if h.TableBytes == nil {
		return cell{Text: unknown}
	}
	return cell{Text: text.Bytes(*h.TableBytes)}
}
