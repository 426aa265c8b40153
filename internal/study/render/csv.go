package render

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"taquin/internal/stats"
	"taquin/internal/study/findings"
	"taquin/internal/text"
)

// writeRuns writes a row for each board and heuristic. What is unknown is left empty.
func writeRuns(w io.Writer, f *findings.Study) error {
	out := csv.NewWriter(w)
	// The writer keeps its first error for the end.
	_ = out.Write([]string{
		"heuristic", "id", "board", "status", "h0", "optimal_length", "length", "lower_bound",
		"generated", "expanded", "generated_without_last", "seconds", "bounds", "generated_by_bound", "optimal_length_proven", "algorithm", "weight",
	})
	count := func(n uint64) string { return strconv.FormatUint(n, 10) }
	for _, heuristic := range f.Rows {
		for i, run := range heuristic.Runs {
			if run.Status == findings.Absent {
				continue
			}
			board, effort := f.Boards[i], make([]string, 8)
			if run.Status != findings.Skipped {
				var bounds, nodes []string
				for _, pass := range run.Iterations {
					bounds, nodes = append(bounds, findings.CostOf(pass.Bound, f.Game.Scale).String()), append(nodes, count(pass.Generated))
				}
				effort = []string{
					run.Length.String(), run.LowerBound.String(), count(run.Generated), count(run.Expanded),
					number(run.WithoutLast()), number(run.Seconds), strings.Join(bounds, " "), strings.Join(nodes, " "),
				}
			}
			_ = out.Write(slices.Concat([]string{
				text.Cell(heuristic.Heuristic), text.Cell(board.ID), f.Game.Show(board.Board), string(run.Status), run.H0.String(), board.Length().String(),
			}, effort, []string{strconv.FormatBool(board.Proven.Known())}, searchCells(heuristic.Setup)))
		}
	}
	out.Flush()
	return out.Error()
}

func searchCells(setup findings.Setup) []string {
	if setup.Weight == 0 {
		return []string{string(setup.Algorithm), ""}
	}
	return []string{string(setup.Algorithm), number(setup.Weight)}
}

func number(x float64) string { return stats.Number(x).String() }

func writeSummaryCSV(w io.Writer, f *findings.Study) error {
	header := []string{"heuristic", "solved", "limited", "table_bytes"}
	for _, name := range []string{"mean_h0", "mean_error", "mean_generated", "median_generated", "mean_seconds", "eta", "mean_length", "mean_excess"} {
		header = append(header, name, name+"_low", name+"_high")
	}
	rows := [][]string{append(header, "algorithm", "weight")}
	for _, h := range f.Rows {
		row := []string{text.Cell(h.Heuristic), strconv.Itoa(h.Solved), strconv.Itoa(h.Limited), ""}
		if h.TableBytes != nil {
			row[3] = strconv.FormatInt(*h.TableBytes, 10)
		}
		for _, e := range []stats.Estimate{h.H0.Mean, h.Error.Mean, h.Generated, h.Median, h.Seconds, h.Eta(), h.Length, h.Excess} {
			row = append(row, number(e.Value), number(e.Low), number(e.High))
		}
		rows = append(rows, append(row, searchCells(h.Setup)...))
	}
	return csv.NewWriter(w).WriteAll(rows)
}
