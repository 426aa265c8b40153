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
var charts = map[string]func(*findings.Findings) chart{
	"nodes":      nodeChart,
	"memory":     memoryChart,
	"lengths":    lengthChart,
	"values":     valueChart("h at the start", func(h findings.Summary) findings.Distribution { return h.H0 }),
	"errors":     valueChart("optimal length - h", func(h findings.Summary) findings.Distribution { return h.Error }),
	"solved":     solvedChart,
	"iterations": iterationChart,
	"prediction": predictionChart,
	"tail":       tailChart,
}

// coverage warns that a row's effort is not that of all the boards.
func coverage(f *findings.Findings, h findings.Summary) string {
	if h.Solved == f.Boards {
		return ""
	}
	return fmt.Sprintf("%d of %d boards", h.Solved, f.Boards)
}

func nodeChart(f *findings.Findings) chart {
	c := chart{x: "mean nodes generated", logX: true, rows: true}
	for i, h := range f.Heuristics {
		c.series = append(c.series, series{name: h.Name, remark: coverage(f, h), style: i, points: []point{{0, h.Generated}}})
	}
	return c
}

func solvedChart(f *findings.Findings) chart {
	c := chart{x: "nodes generated", y: "boards solved, %", logX: true, plain: true}
	for i, h := range f.Heuristics {
		s := series{name: h.Name, style: i, points: solvedWithin(f.Study.Rows[i].Runs, h.Searched)}
		if h.Searched < f.Boards {
			s.remark = "of " + text.Plural(h.Searched, "board")
		}
		c.series = append(c.series, s)
	}
	return c
}

func iterationChart(f *findings.Findings) chart {
	c := chart{x: "iteration, with the last as 0", y: "mean nodes generated", logY: true}
	for i, h := range f.Heuristics {
		s := series{name: h.Name, remark: coverage(f, h), style: i}
		for _, iteration := range h.Iterations {
			if iteration.Generated.Value >= 1 {
				s.points = append(s.points, point{float64(-iteration.BeforeLast), iteration.Generated})
			}
		}
		c.series = append(c.series, s)
	}
	return c
}

// perHeuristic gives a chart one series for each heuristic, however many rows have it.
func perHeuristic(f *findings.Findings, c chart, fill func(findings.Summary, *series)) chart {
	for i, h := range f.Heuristics {
		if h.Repeats {
			continue
		}
		s := series{name: h.Heuristic, style: i}
		if h.Overestimates() {
			s.remark = "overestimates"
		}
		fill(h, &s)
		c.series = append(c.series, s)
	}
	return c
}

func valueChart(axis string, values func(findings.Summary) findings.Distribution) func(*findings.Findings) chart {
	return func(f *findings.Findings) chart {
		c, width := chart{x: axis, y: "share of boards, %"}, 0.0
		if f.Study.Rules().Has(rules.Costs) {
			// Nearly every value differs, so they are gathered, alike for all heuristics.
			least, most := math.Inf(1), math.Inf(-1)
			for _, h := range f.Heuristics {
				for _, bar := range values(h).Histogram {
					least, most = min(least, bar.Value), max(most, bar.Value)
				}
			}
			width = roundStep(most-least, 20)
			c.x += fmt.Sprintf(", to the nearest %v", width)
		}
		return perHeuristic(f, c, func(h findings.Summary, s *series) { s.points = histogram(values(h), width) })
	}
}

func tailChart(f *findings.Findings) chart {
	return perHeuristic(f, chart{x: "v", y: "share of all boards with h ≤ v", logY: true, plain: true}, func(h findings.Summary, s *series) {
		for value, share := range cmp.Or(h.Prediction, new(findings.Prediction)).AtMost {
			s.points = append(s.points, point{float64(value), share})
		}
	})
}

func predictionChart(f *findings.Findings) chart {
	return perHeuristic(f, chart{x: "bound", y: "mean nodes expanded", logY: true}, func(h findings.Summary, s *series) {
		for _, iteration := range cmp.Or(h.Prediction, new(findings.Prediction)).Iterations {
			s.curve = append(s.curve, point{float64(iteration.Bound), stats.Exact(iteration.Predicted.Value)})
			s.points = append(s.points, point{float64(iteration.Bound), iteration.Measured})
		}
	})
}

// lengthChart sets length against effort, with a line through the weights of each heuristic and algorithm.
func lengthChart(f *findings.Findings) chart {
	c := chart{x: "mean nodes generated", y: "mean length", logX: true, floating: true}
	for rows := f.Heuristics; len(rows) > 0 && lengthsVary(f); {
		count := 1
		for count < len(rows) && rows[count].Repeats && rows[count].Algorithm == rows[0].Algorithm {
			count++
		}
		s := series{name: rows[0].Name, style: len(c.series)}
		for _, h := range slices.SortedFunc(slices.Values(rows[:count]), func(a, b findings.Summary) int { return cmp.Compare(a.Weight, b.Weight) }) {
			if h.Solved > 0 && h.Generated.Value > 0 {
				s.points = append(s.points, point{h.Generated.Value, h.Length})
				if count > 1 {
					s.labels = append(s.labels, fmt.Sprint(h.Weight))
				}
			}
		}
		if count > 1 {
			s.name = fmt.Sprintf("%s (%s)", rows[0].Heuristic, rows[0].Algorithm)
		}
		if slices.ContainsFunc(rows[:count], func(h findings.Summary) bool { return h.Solved < f.Boards }) {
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
func PlotBeside(axis string, rows []Beside) ([]byte, error) {
	c := chart{x: axis, logX: true, rows: true, width: 2 * plotWidth}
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

// solvedWithin counts a run that hit a limit as never solved, so such a curve ends below 100%.
func solvedWithin(runs []findings.Run, searched int) (points []point) {
	var nodes []uint64
	for _, run := range runs {
		if run.Solved() {
			nodes = append(nodes, run.Generated)
		}
	}
	slices.Sort(nodes)
	const mostPoints = 300
	step := len(nodes)/mostPoints + 1
	for i, n := range nodes {
		if i%step == 0 || i == len(nodes)-1 {
			points = append(points, point{float64(n), stats.Exact(100 * float64(i+1) / float64(searched))})
		}
	}
	return points
}
