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
		c.series = append(c.series, series{name: h.Name, remark: coverage(f, h), style: i, points: []point{at}})
		if h.Frontier {
			frontier.points = append(frontier.points, at)
		}
	}
	slices.SortFunc(frontier.points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
	c.series = append(c.series, frontier)
	return c
}

// memoryTable has the figures of memoryChart, if the rows differ in memory.
func memoryTable(f *findings.Findings) table {
	sizes := map[cell]bool{}
	for _, h := range f.Heuristics {
		sizes[memory(h)] = true
	}
	if len(sizes) < 2 {
		return table{}
	}
	return perRow(f.Heuristics, []string{"Bytes of tables", "Mean nodes", "Beaten on both"}, func(h findings.Summary) []cell {
		bytes, beaten := cell{Text: unknown}, cell{Text: unknown}
		if h.TableBytes != nil {
			bytes.Text, beaten.Text = text.Count(uint64(*h.TableBytes)), "yes"
		}
		if h.Frontier {
			beaten.Text = "no"
		}
		return []cell{bytes, ofSolved(h, estimate(h.Generated, amount)), beaten}
	})
}

func memory(h findings.Summary) cell {
	if h.TableBytes == nil {
		return cell{Text: unknown}
	}
	return cell{Text: text.Bytes(*h.TableBytes)}
}
