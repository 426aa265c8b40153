package render

import (
	"cmp"
	"fmt"
	"slices"

	"taquin/internal/stats"
	"taquin/internal/study/findings"
)

// charts returns the plots by the names of their files.
func charts(f *findings.Findings) map[string]chart {
	each := func(c chart, points func(i int, h findings.Summary) []point) chart {
		for i, h := range f.Heuristics {
			c.series = append(c.series, series{name: h.Name, style: i, points: points(i, h)})
		}
		return c
	}
	ofValues := func(c chart, values func(findings.Summary) findings.Distribution) chart {
		for i, h := range f.Heuristics {
			if !h.Repeats {
				c.series = append(c.series, series{name: h.Heuristic, style: i, points: histogram(values(h))})
			}
		}
		return c
	}
	all := map[string]chart{
		"lengths": lengthChart(f),
		"nodes": each(chart{x: "mean nodes generated", logX: true, rows: true}, func(_ int, h findings.Summary) []point {
			return []point{{0, h.Generated}}
		}),
		"values": ofValues(chart{x: "h at the start", y: "share of boards, %"}, func(h findings.Summary) findings.Distribution { return h.H0 }),
		"errors": ofValues(chart{x: "optimal length - h", y: "share of boards, %"}, func(h findings.Summary) findings.Distribution { return h.Error }),
		"solved": each(chart{x: "nodes generated", y: "boards solved, %", logX: true, plain: true}, func(i int, h findings.Summary) []point {
			return solvedWithin(f.Study.Rows[i].Runs, h.Searched)
		}),
		"iterations": each(chart{x: "iteration, with the last as 0", y: "mean nodes generated", logY: true}, func(_ int, h findings.Summary) (points []point) {
			for _, iteration := range h.Iterations {
				if iteration.Generated.Value >= 1 {
					points = append(points, point{float64(-iteration.BeforeLast), iteration.Generated})
				}
			}
			return points
		}),
		"tail":       {x: "v", y: "share of all boards with h ≤ v", logY: true, plain: true},
		"prediction": {x: "bound", y: "mean nodes expanded", logY: true},
	}
	tail, prediction := all["tail"], all["prediction"]
	for i, h := range f.Heuristics {
		if h.Limited > 0 {
			all["nodes"].series[i].name += " (solved only)"
		}
		if h.Prediction == nil || h.Repeats {
			continue
		}
		var shares, predicted, measured []point
		for value, share := range h.Prediction.AtMost {
			shares = append(shares, point{float64(value), share})
		}
		for _, iteration := range h.Prediction.Iterations {
			predicted = append(predicted, point{float64(iteration.Bound), stats.Exact(iteration.Predicted.Value)})
			measured = append(measured, point{float64(iteration.Bound), iteration.Measured})
		}
		tail.series = append(tail.series, series{name: h.Heuristic, style: i, points: shares})
		prediction.series = append(prediction.series, series{name: h.Heuristic, style: i, points: measured, curve: predicted})
	}
	all["tail"], all["prediction"] = tail, prediction
	return all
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
				if s.points = append(s.points, point{h.Generated.Value, h.Length}); count > 1 {
					s.labels = append(s.labels, fmt.Sprint(h.Weight))
				}
			}
		}
		if count > 1 {
			s.name = fmt.Sprintf("%s (%s)", rows[0].Heuristic, rows[0].Algorithm)
		}
		if slices.ContainsFunc(rows[:count], func(h findings.Summary) bool { return h.Limited > 0 }) {
			s.name += " (solved only)"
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
	return c.render(light)
}

// histogram leaves out the bars' intervals, which would hide the curves. The line
// falls to 0 in a gap, unless parity alone explains that.
func histogram(d findings.Distribution) (points []point) {
	step := 2
	if slices.ContainsFunc(d.Histogram, func(bar findings.Bar) bool { return (bar.Value-d.Histogram[0].Value)%2 != 0 }) {
		step = 1
	}
	for i, bar := range d.Histogram {
		if before := d.Histogram[max(i-1, 0)].Value; bar.Value-before > step {
			points = append(points, point{float64(before + step), stats.Exact(0)}, point{float64(bar.Value - step), stats.Exact(0)})
		}
		points = append(points, point{float64(bar.Value), stats.Exact(100 * bar.Share.Value)})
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
