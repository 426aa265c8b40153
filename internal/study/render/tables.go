// Package render shows a study's findings: as text, CSV, JSON, LaTeX, plots and one web page.
package render

import (
	"slices"
	"strings"
	"time"

	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/internal/stats"
	"taquin/internal/study/findings"
	"taquin/internal/text"
)

// table is laid out once, and written as text, HTML or LaTeX.
type table struct {
	Header []string
	Rows   [][]cell
}

type row = *findings.Row

func solved(h row) cell {
	c := whole(h.Solved)
	if h.Limited > 0 {
		c.Text, c.Warning = c.Text+" of "+whole(h.Searched).Text, true
	}
	return c
}

// ofSolved marks a figure from which the runs that hit a limit are missing.
func ofSolved(h row, e stats.Estimate, format func(float64) string) cell {
	c := estimate(e, format)
	if h.Limited > 0 && c.Text != unknown {
		c.Text, c.Warning = c.Text+"*", true
	}
	return c
}

// distinct returns one row of each heuristic, under that heuristic's name.
func distinct(f *findings.Study) (rows []row) {
	for _, h := range f.Rows {
		if !h.Repeats {
			renamed := *h
			renamed.Name = h.Heuristic
			rows = append(rows, &renamed)
		}
	}
	return rows
}

func perRow(rows []row, header []string, cells func(row) []cell) table {
	t := table{Header: append([]string{"Heuristic"}, header...)}
	for _, h := range rows {
		t.Rows = append(t.Rows, append([]cell{words(h.Name)}, cells(h)...))
	}
	return t
}

// lengthsVary reports whether some answers are longer than the optimum, or were free to be.
func lengthsVary(f *findings.Study) bool {
	return slices.ContainsFunc(f.Rows, func(h row) bool { return h.Longer > 0 || h.Weight > 1 || !catalog.Find(h.Algorithm).Optimal })
}

// unit names what lengths and values count.
func unit(f *findings.Study) string {
	if f.Game.Has(rules.Costs) {
		return "cost"
	}
	return "moves"
}

func mainTable(f *findings.Study) table {
	header, withLengths := []string{"Solved", "Mean h", "Mean nodes", "Median nodes", "Mean ms", "Tables"}, lengthsVary(f)
	if withLengths {
		header = append(header, "Excess "+unit(f))
	}
	return perRow(f.Rows, header, func(h row) []cell {
		cells := []cell{
			solved(h), estimate(h.H0.Mean, decimals(2)), ofSolved(h, h.Generated, amount),
			ofSolved(h, h.Median, amount), ofSolved(h, h.Seconds, milliseconds), memory(h),
		}
		if withLengths {
			cells = append(cells, ofSolved(h, h.Excess, decimals(2)))
		}
		return cells
	})
}

func lengthTable(f *findings.Study) table {
	if !lengthsVary(f) {
		return table{}
	}
	header := []string{"Mean length", "Excess " + unit(f), "Mean ratio", "Worst ratio", "Longer answers"}
	return perRow(f.Rows, header, func(h row) []cell {
		longer := whole(h.Longer)
		if !h.Ratio.Known() {
			longer.Text = unknown
		}
		return []cell{
			ofSolved(h, h.Length, decimals(2)), ofSolved(h, h.Excess, decimals(2)), ofSolved(h, h.Ratio, decimals(3)),
			ofSolved(h, stats.Exact(float64(h.WorstRatio)), decimals(3)), longer,
		}
	})
}

func qualityTable(f *findings.Study) table {
	return perRow(distinct(f), []string{"Mean h* - h", "Eta", "Overestimates", "Inconsistent moves"}, func(h row) []cell {
		return []cell{estimate(h.Error.Mean, decimals(2)), estimate(h.Eta(), scientific), violations(h.Admissibility), violations(h.Consistency)}
	})
}

func violations(v *findings.Violations) cell {
	if v == nil || v.Checked == 0 {
		return cell{Text: unknown}
	}
	return cell{Text: whole(v.Found).Text + " of " + whole(v.Checked).Text, Warning: v.Found > 0}
}

func effortTable(f *findings.Study) table {
	header := []string{"90th percentile", "99th percentile", "Most", "Mean without last iteration", "Mean expanded", "Effective branching"}
	return perRow(f.Rows, header, func(h row) []cell {
		return []cell{
			ofSolved(h, h.P90, amount), ofSolved(h, h.P99, amount), ofSolved(h, stats.Exact(float64(h.Most)), amount),
			ofSolved(h, h.WithoutLast, amount), ofSolved(h, h.Expanded, amount), ofSolved(h, h.Branching, decimals(3)),
		}
	})
}

func dominance(c findings.Comparison) cell {
	switch {
	case c.Dominant == c.A:
		return words("A")
	case c.Dominant == c.B:
		return words("B")
	case c.AGreater+c.BGreater == 0 && c.Equal > 0:
		return words("equal")
	}
	return words("neither")
}

func perPair(f *findings.Study, header []string, cells func(findings.Comparison) []cell) table {
	t := table{Header: append([]string{"A", "B"}, header...)}
	for _, c := range f.Comparisons {
		t.Rows = append(t.Rows, append([]cell{words(c.A), words(c.B)}, cells(c)...))
	}
	return t
}

func dominanceTable(f *findings.Study) table {
	return perPair(f, []string{"Dominant", "A greater", "Equal", "B greater", "Mean h, B - A"}, func(c findings.Comparison) []cell {
		return []cell{dominance(c), whole(c.AGreater), whole(c.Equal), whole(c.BGreater), estimate(c.Gain, decimals(2))}
	})
}

func ratioTable(f *findings.Study) table {
	return perPair(f, []string{"Both solved", "Total nodes, A/B", "Mean of ratios", "Geometric mean", "Total time, A/B"}, func(c findings.Comparison) []cell {
		return []cell{whole(c.BothSolved), estimate(c.Totals, amount), estimate(c.Mean, amount), estimate(c.Geometric, amount), estimate(c.Time, amount)}
	})
}

func briefPairTable(f *findings.Study) table {
	return perPair(f, []string{"Dominant", "Total nodes, A/B", "Geometric mean"}, func(c findings.Comparison) []cell {
		return []cell{dominance(c), estimate(c.Totals, amount), estimate(c.Geometric, amount)}
	})
}

// predictionTable has the bound that all heuristics share; the plot shows the others.
func predictionTable(f *findings.Study) table {
	if f.Rows[0].Prediction == nil {
		return table{}
	}
	return perRow(distinct(f), []string{"Bound", "Predicted expansions", "Measured expansions"}, func(h row) []cell {
		common := h.Prediction.Common
		return []cell{whole(common.Bound), estimate(common.Predicted, amount), estimate(common.Measured, amount)}
	})
}

func setupTable(f *findings.Study) table {
	return perRow(f.Rows, []string{"Settings", "Build time", "Digests"}, func(h row) []cell {
		build := cell{Text: unknown}
		if h.BuildSeconds > 0 {
			build.Text = text.Duration(time.Duration(h.BuildSeconds * float64(time.Second)))
		} else if h.TableBytes != nil && *h.TableBytes > 0 {
			build.Text = "not timed"
		}
		return []cell{words(h.Settings), build, words(strings.Join(h.Digests, " "))}
	})
}
