package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"taquin/internal/grid/rules"
	"taquin/internal/stats"
	"taquin/internal/study/findings"
	"taquin/internal/text"
)

// charts lists the plots by the names of their files.
var charts = map[string]func(*findings.Study) chart{
	"nodes":      nodeChart,
	"memory":     memoryChart,
	"lengths":    lengthChart,
	"values":     valueChart("h at the start", func(h row) findings.Distribution { return h.H0 }),
	"errors":     valueChart("optimal length - h", func(h row) findings.Distribution { return h.Error }),
	"solved":     solvedChart,
	"iterations": iterationChart,
	"prediction": predictionChart,
	"tail":       tailChart,
}

// coverage warns that a row's effort is not that of all the boards.
func coverage(f *findings.Study, h row) string {
	if h.Solved == f.Count {
		return ""
	}
	return fmt.Sprintf("%d of %d boards", h.Solved, f.Count)
}

// forRows gives a chart the series that fill makes of each row. One without points is not drawn.
func (c chart) forRows(f *findings.Study, fill func(row, *series)) chart {
	for i, h := range f.Rows {
		s := series{name: h.Name, remark: coverage(f, h), style: i}
		fill(h, &s)
		c.series = append(c.series, s)
	}
	return c
}

// forHeuristics is forRows with one series for each heuristic, however many rows have it.
func (c chart) forHeuristics(f *findings.Study, fill func(row, *series)) chart {
	return c.forRows(f, func(h row, s *series) {
		s.name, s.remark = h.Heuristic, ""
		if h.Overestimates() {
			s.remark = "overestimates"
		}
		if !h.Repeats {
			fill(h, s)
		}
	})
}

func nodeChart(f *findings.Study) chart {
	return chart{x: "mean nodes generated", rows: true}.forRows(f, func(h row, s *series) { s.add(0, h.Generated) })
}

// solvedChart counts a run that hit a limit as never solved, so such a curve ends below 100%.
func solvedChart(f *findings.Study) chart {
	const mostPoints = 300
	return chart{x: "nodes generated", y: "boards solved, %", logX: true, plain: true}.forRows(f, func(h row, s *series) {
		s.remark = ""
		if h.Searched < f.Count {
			s.remark = "of " + text.Plural(h.Searched, "board")
		}
		var nodes []uint64
		for _, run := range h.Runs {
			if run.Solved() {
				nodes = append(nodes, run.Generated)
			}
		}
		slices.Sort(nodes)
		for i, n := range nodes {
			if i%(len(nodes)/mostPoints+1) == 0 || i == len(nodes)-1 {
				s.add(float64(n), stats.Exact(100*float64(i+1)/float64(h.Searched)))
			}
		}
	})
}

func iterationChart(f *findings.Study) chart {
	return chart{x: "iteration, with the last as 0", y: "mean nodes generated", logY: true}.forRows(f, func(h row, s *series) {
		for _, iteration := range h.Iterations {
			if iteration.Generated.Value >= 1 {
				s.add(float64(-iteration.BeforeLast), iteration.Generated)
			}
		}
	})
}

func valueChart(axis string, values func(row) findings.Distribution) func(*findings.Study) chart {
	return func(f *findings.Study) chart {
		c, width := chart{x: axis, y: "share of boards, %"}, 0.0
		if f.Game.Has(rules.Costs) {
			// Nearly every value differs, so they are gathered, alike for all heuristics.
			least, most := math.Inf(1), math.Inf(-1)
			for _, h := range f.Rows {
				for _, bar := range values(h).Histogram {
					least, most = min(least, bar.Value), max(most, bar.Value)
				}
			}
			width = roundStep(most-least, 20)
			c.x += fmt.Sprintf(", to the nearest %v", width)
		}
		return c.forHeuristics(f, func(h row, s *series) { s.points = histogram(values(h), width) })
	}
}

func tailChart(f *findings.Study) chart {
	return chart{x: "v", y: "share of all boards with h ≤ v", logY: true, plain: true}.forHeuristics(f, func(h row, s *series) {
		for value, share := range cmp.Or(h.Prediction, new(findings.Prediction)).AtMost {
			s.add(float64(value), share)
		}
	})
}

func predictionChart(f *findings.Study) chart {
	return chart{x: "bound", y: "mean nodes expanded", logY: true}.forHeuristics(f, func(h row, s *series) {
		for _, iteration := range cmp.Or(h.Prediction, new(findings.Prediction)).Iterations {
			s.curve = append(s.curve, point{float64(iteration.Bound), stats.Exact(iteration.Predicted.Value)})
			s.add(float64(iteration.Bound), iteration.Measured)
		}
	})
}

// lengthChart sets length against effort, with a line through the weights of each heuristic and algorithm.
func lengthChart(f *findings.Study) chart {
	c := chart{x: "mean nodes generated", y: "mean length", logX: true, floating: true}
	for rows := f.Rows; len(rows) > 0 && lengthsVary(f); {
		count := 1
		for count < len(rows) && rows[count].Repeats && rows[count].Algorithm == rows[0].Algorithm {
			count++
		}
		s := series{name: rows[0].Name, style: len(c.series)}
		for _, h := range slices.SortedFunc(slices.Values(rows[:count]), func(a, b row) int { return cmp.Compare(a.Weight, b.Weight) }) {
			if h.Solved > 0 && h.Generated.Value > 0 {
				s.add(h.Generated.Value, h.Length)
				if count > 1 {
					s.labels = append(s.labels, fmt.Sprint(h.Weight))
				}
			}
		}
		if count > 1 {
			s.name = fmt.Sprintf("%s (%s)", rows[0].Heuristic, rows[0].Algorithm)
		}
		if slices.ContainsFunc(rows[:count], func(h row) bool { return h.Solved < f.Count }) {
			s.remark = "not all boards"
		}
		c.series, rows = append(c.series, s), rows[count:]
	}
	return c
}

// Beside is a measured mean of nodes, and the figure that it is checked against.
type Beside struct {
	Name      string
	Measured  stats.Estimate
	Reference float64
}

// PlotBeside returns an SVG plot with one row for each pair.
func PlotBeside(axis string, rows []Beside) []byte {
	c := chart{x: axis, rows: true, width: 2 * plotWidth}
	for _, row := range rows {
		c.series = append(c.series, series{name: row.Name, points: []point{{0, row.Measured}}, curve: []point{{0, stats.Exact(row.Reference)}}})
	}
	return c.svg(light)
}

// histogram leaves out the bars' intervals, which would hide the curves. With a width it takes each
// value to the nearest multiple of that. The line falls to 0 in a gap, unless parity alone explains it.
func histogram(d findings.Distribution, width float64) (points []point) {
	if width == 0 && slices.ContainsFunc(d.Histogram, func(bar findings.Bar) bool { return int(bar.Value-d.Histogram[0].Value)%2 != 0 }) {
		width = 1
	}
	step := cmp.Or(width, 2)
	for _, bar := range d.Histogram {
		x, share := bar.Value, 100*bar.Share.Value
		if width > 0 {
			x = width * math.Round(x/width)
		}
		if len(points) > 0 {
			last := points[len(points)-1]
			if last.x == x {
				points, share = points[:len(points)-1], share+last.y.Value
			} else if x-last.x > 1.5*step {
				points = append(points, point{last.x + step, stats.Exact(0)}, point{x - step, stats.Exact(0)})
			}
		}
		points = append(points, point{x, stats.Exact(share)})
	}
	return points
}
