package render

import (
	"cmp"
	"math"
	"slices"

	"taquin/internal/study/findings"
	"taquin/internal/text"
)

// memoryChart sets effort against the memory of the tables, and rings the rows that no other beats on both.
func memoryChart(f *findings.Findings) chart {
	c := chart{x: "bytes of tables", y: "mean nodes generated", logX: true, logY: true, floating: true}
	least := math.Inf(1)
	for _, h := range f.Heuristics {
		if h.TableBytes != nil && *h.TableBytes > 0 {
			least = min(least, float64(*h.TableBytes))
		}
	}
	if math.IsInf(least, 1) {
		return c
	}
	frontier := series{name: "no other row beats it on both", rings: true}
	for i, h := range f.Heuristics {
		if h.TableBytes == nil {
			continue
		}
		at := point{float64(*h.TableBytes), h.Generated}
		if at.x == 0 {
			c.zeroX = math.Pow10(int(math.Floor(math.Log10(least / 3))))
			at.x = c.zeroX
		}
		remark := coverage(f, h)
		if h.Longer > 0 {
			remark = cmp.Or(remark, "not optimal")
		}
		c.series = append(c.series, series{name: h.Name, remark: remark, style: i, points: []point{at}})
		if h.Frontier {
			frontier.points = append(frontier.points, at)
		}
	}
	slices.SortFunc(frontier.points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
	c.series = append(c.series, frontier)
	return c
}

func memory(h findings.Summary) cell {
	if h.TableBytes == nil {
		return cell{Text: unknown}
	}
	return cell{Text: text.Bytes(*h.TableBytes)}
}
