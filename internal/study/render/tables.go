// Package render shows a study's findings: as text, CSV, JSON, LaTeX, plots and one web page.
package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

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

type cell struct {
	Text string
	// Low and High are the ends of an interval, if there is one.
	Low, High string
	// Words marks text that is no number, and Warning text that should catch the eye.
	Words, Warning bool
}

const unknown = "-"

func words(written string) cell { return cell{Text: text.Printable(written), Words: true} }

func whole(n int) cell { return cell{Text: text.Count(uint64(n))} }

func estimate(e stats.Estimate, format func(float64) string) cell {
	if !e.Known() || math.IsInf(e.Value, 0) {
		return cell{Text: unknown}
	}
	c := cell{Text: format(e.Value)}
	if e.HasInterval() {
		c.Low, c.High = brief(format(e.Low)), brief(format(e.High))
	}
	return c
}

// brief cuts a number of millions or more to three digits, as in 80.1M.
func brief(text string) string {
	x, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
	if err != nil || x < 1e6 {
		return text
	}
	value, prefix := humanize.ComputeSI(x)
	return amount(value) + prefix
}

func decimals(places int) func(float64) string {
	return func(x float64) string { return strconv.FormatFloat(x, 'f', places, 64) }
}

// amount writes a number to three digits, or all of its whole part.
func amount(x float64) string {
	switch size := math.Abs(x); {
	case size >= 99.95 || size == 0:
		return humanize.Commaf(math.Round(x))
	case size < 0.001:
		return scientific(x)
	default:
		return decimals(2 - int(math.Floor(math.Log10(size))))(x)
	}
}

func scientific(x float64) string { return strconv.FormatFloat(x, 'e', 2, 64) }

func milliseconds(seconds float64) string { return amount(1000 * seconds) }

func percent(share float64) string { return amount(100*share) + "%" }

func solved(h findings.Summary) cell {
	c := whole(h.Solved)
	if h.Limited > 0 {
		c.Text, c.Warning = c.Text+" of "+whole(h.Searched).Text, true
	}
	return c
}

// ofSolved marks a figure from which the runs that hit a limit are missing.
func ofSolved(h findings.Summary, c cell) cell {
	if h.Limited > 0 && c.Text != unknown {
		c.Text, c.Warning = c.Text+"*", true
	}
	return c
}

// distinct returns one row of each heuristic, under that heuristic's name.
func distinct(f *findings.Findings) (rows []findings.Summary) {
	for _, h := range f.Heuristics {
		if h.Name = h.Heuristic; !h.Repeats {
			rows = append(rows, h)
		}
	}
	return rows
}

func perRow(rows []findings.Summary, header []string, row func(findings.Summary) []cell) table {
	t := table{Header: append([]string{"Heuristic"}, header...)}
	for _, h := range rows {
		t.Rows = append(t.Rows, append([]cell{words(h.Name)}, row(h)...))
	}
	return t
}

// lengthsVary reports whether some answers are longer than the optimum, or were free to be.
func lengthsVary(f *findings.Findings) bool {
	return slices.ContainsFunc(f.Heuristics, func(h findings.Summary) bool {
		entry := catalog.Find(h.Algorithm)
		return h.Longer > 0 || h.Weight > 1 || entry != nil && !entry.Optimal
	})
}

func mainTable(f *findings.Findings) table {
	header, withLengths := []string{"Solved", "Mean h", "Mean nodes", "Median nodes", "Mean ms", "Tables"}, lengthsVary(f)
	if withLengths {
		header = append(header, "Excess moves")
	}
	return perRow(f.Heuristics, header, func(h findings.Summary) []cell {
		size := cell{Text: unknown}
		if h.TableBytes > 0 {
			size.Text = text.Bytes(h.TableBytes)
		}
		return []cell{
			solved(h), estimate(h.H0.Mean, decimals(2)), ofSolved(h, estimate(h.Generated, amount)),
			ofSolved(h, estimate(h.Median, amount)), ofSolved(h, estimate(h.Seconds, milliseconds)), size,
			ofSolved(h, estimate(h.Excess, decimals(2))),
		}[:len(header)]
	})
}

func lengthTable(f *findings.Findings) table {
	if !lengthsVary(f) {
		return table{}
	}
	header := []string{"Mean length", "Excess moves", "Mean ratio", "Worst ratio", "Longer answers"}
	return perRow(f.Heuristics, header, func(h findings.Summary) []cell {
		longer := whole(h.Longer)
		if !h.Ratio.Known() {
			longer.Text = unknown
		}
		return []cell{
			ofSolved(h, estimate(h.Length, decimals(2))), ofSolved(h, estimate(h.Excess, decimals(2))), ofSolved(h, estimate(h.Ratio, decimals(3))),
			ofSolved(h, estimate(stats.Exact(float64(h.WorstRatio)), decimals(3))), longer,
		}
	})
}

func qualityTable(f *findings.Findings) table {
	return perRow(distinct(f), []string{"Mean h* - h", "Eta", "Overestimates", "Inconsistent moves"}, func(h findings.Summary) []cell {
		return []cell{estimate(h.Error.Mean, decimals(2)), estimate(h.Eta(), scientific), violations(h.Admissibility), violations(h.Consistency)}
	})
}

func violations(v *findings.Violations) cell {
	if v == nil || v.Checked == 0 {
		return cell{Text: unknown}
	}
	return cell{Text: whole(v.Found).Text + " of " + whole(v.Checked).Text, Warning: v.Found > 0}
}

func effortTable(f *findings.Findings) table {
	header := []string{"90th percentile", "99th percentile", "Most", "Mean without last iteration", "Mean expanded", "Effective branching"}
	return perRow(f.Heuristics, header, func(h findings.Summary) []cell {
		most := stats.Exact(float64(h.Most))
		if h.Solved == 0 {
			most = stats.Unknown()
		}
		var row []cell
		for _, e := range []stats.Estimate{h.P90, h.P99, most, h.WithoutLast, h.Expanded} {
			row = append(row, ofSolved(h, estimate(e, amount)))
		}
		return append(row, ofSolved(h, estimate(h.Branching, decimals(3))))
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

func perPair(f *findings.Findings, header []string, row func(findings.Comparison) []cell) table {
	t := table{Header: append([]string{"A", "B"}, header...)}
	for _, c := range f.Comparisons {
		t.Rows = append(t.Rows, append([]cell{words(c.A), words(c.B)}, row(c)...))
	}
	return t
}

func dominanceTable(f *findings.Findings) table {
	return perPair(f, []string{"Dominant", "A greater", "Equal", "B greater", "Mean h, B - A"}, func(c findings.Comparison) []cell {
		return []cell{dominance(c), whole(c.AGreater), whole(c.Equal), whole(c.BGreater), estimate(c.Gain, decimals(2))}
	})
}

func ratioTable(f *findings.Findings) table {
	return perPair(f, []string{"Both solved", "Total nodes, A/B", "Mean of ratios", "Geometric mean", "Total time, A/B"}, func(c findings.Comparison) []cell {
		return []cell{whole(c.BothSolved), estimate(c.Totals, amount), estimate(c.Mean, amount), estimate(c.Geometric, amount), estimate(c.Time, amount)}
	})
}

func briefPairTable(f *findings.Findings) table {
	return perPair(f, []string{"Dominant", "Total nodes, A/B", "Geometric mean"}, func(c findings.Comparison) []cell {
		return []cell{dominance(c), estimate(c.Totals, amount), estimate(c.Geometric, amount)}
	})
}

// predictionTable has each heuristic's greatest bound; the plot shows the others.
func predictionTable(f *findings.Findings) table {
	if f.Heuristics[0].Prediction == nil {
		return table{}
	}
	return perRow(distinct(f), []string{"Bound", "Predicted expansions", "Measured expansions"}, func(h findings.Summary) []cell {
		last := h.Prediction.Iterations[len(h.Prediction.Iterations)-1]
		return []cell{whole(last.Bound), estimate(last.Predicted, amount), estimate(last.Measured, amount)}
	})
}

func setupTable(f *findings.Findings) table {
	return perRow(f.Heuristics, []string{"Settings", "Build time", "Digests of the tables"}, func(h findings.Summary) []cell {
		build, digests := cell{Text: unknown}, ""
		if h.BuildSeconds > 0 {
			build.Text = text.Duration(time.Duration(h.BuildSeconds * float64(time.Second)))
		} else if h.TableBytes > 0 {
			build.Text = "not timed"
		}
		for _, digest := range h.Digests {
			digests += digest + " "
		}
		return []cell{words(h.Settings), build, words(digests)}
	})
}

func goalOf(s *findings.Study) string {
	if s.Rules().Has(rules.OpenCells | rules.AlikeTiles) {
		return s.Game.ShowGoal()
	}
	return text.Goal(s.Goal)
}

// subtitle says in one sentence what was studied.
func subtitle(f *findings.Findings) string {
	boards := "boards"
	if f.Boards == 1 {
		boards = "board"
	}
	line := fmt.Sprintf("%s %s of size %s from %s, for the goal %s.", whole(f.Boards).Text, boards, f.Size, text.Printable(f.Source), goalOf(f.Study))
	if f.Seed != nil && !f.Exhaustive {
		line += fmt.Sprintf(" Seed %d.", *f.Seed)
	}
	if f.Length.Known() {
		line += " Mean optimal length " + estimate(f.Length, decimals(2)).String() + "."
	}
	return line
}

// String writes the cell on one line.
func (c cell) String() string {
	if c.Low == "" {
		return c.Text
	}
	return fmt.Sprintf("%s [%s to %s]", c.Text, c.Low, c.High)
}

// dominantShare is the share of all nodes from which one board is said to rule a mean.
const dominantShare = 0.2

// caveats lists what a reader must know before trusting the figures of effort.
func caveats(f *findings.Findings) (lines []string) {
	for _, h := range f.Heuristics {
		if h.Limited > 0 {
			lines = append(lines, fmt.Sprintf("* %s hit a limit on %s. Its figures cover only the boards that it solved, which are the easier ones; over all that it searched, the mean is at least %s nodes.",
				h.Name, text.Plural(h.Limited, "board"), amount(h.AtLeast)))
		}
		if h.Searched < f.Boards {
			lines = append(lines, fmt.Sprintf("%s was searched on only %s of the boards.", h.Name, whole(h.Searched).Text))
		}
		if share := float64(h.Most) / (h.Generated.Value * float64(h.Solved)); h.Solved > 1 && h.Limited == 0 && share > dominantShare && !f.Exhaustive {
			lines = append(lines, fmt.Sprintf("One board makes %.0f%% of the nodes of %s, so even the interval of its mean may lie too low. The median is surer.", 100*share, h.Name))
		}
	}
	if f.Lengths < f.Boards {
		lines = append(lines, fmt.Sprintf("The optimal length of %s is unknown. The mean optimal length, the errors and the excess leave those out.", text.Plural(f.Boards-f.Lengths, "board")))
	}
	lines = append(lines, f.Notes...)
	for i, line := range lines {
		lines[i] = text.Printable(line)
	}
	return lines
}

// example is a violation, told in a sentence.
type example struct {
	Board, Text string
}

func examples(f *findings.Findings) (list []example) {
	for _, h := range distinct(f) {
		name := text.Printable(h.Name)
		if v := h.Admissibility; v != nil && v.Example != nil {
			list = append(list, example{v.Example.Board, fmt.Sprintf("%s is not admissible: h is %d at this board, whose optimal length is %d. Share of the study's boards that it overestimates: %v.",
				name, v.Example.H, *v.Example.Length, estimate(v.Share, percent))})
		}
		if v := h.Consistency; v != nil && v.Example != nil {
			list = append(list, example{v.Example.Board, fmt.Sprintf("%s is not consistent: the blank's move %s takes h from %d to %d at this board. Share of the study's boards with such a move: %v.",
				name, v.Example.Move, v.Example.H, *v.Example.NextH, estimate(v.Share, percent))})
		}
	}
	return list
}
