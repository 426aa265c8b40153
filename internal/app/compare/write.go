package compare

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"taquin/internal/app/report"
	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/search"
)

// MarshalJSON returns the row as one object.
func (r Row) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Algorithm search.Algorithm `json:"algorithm"`
		Heuristic search.Heuristic `json:"heuristic"`
		report.Outcome
		PeakFrontier uint64  `json:"peak_frontier"`
		Branching    float64 `json:"branching_factor,omitempty"`
	}{r.Algorithm, r.heuristic(), report.OutcomeOf(r.Result), r.PeakFrontier, math.Round(r.Branching()*1e4) / 1e4})
}

// heuristic names the heuristic in JSON and CSV.
func (r Row) heuristic() search.Heuristic { return cmp.Or(r.Heuristic, search.NoHeuristic) }

func (r Row) cost() string {
	if r.Moves == nil {
		return "-"
	}
	return rules.Rounded(report.CostOf(r.Result), r.Scale)
}

func (r Row) branching(digits int, none string) string {
	if b := r.Branching(); b > 0 {
		return strconv.FormatFloat(b, 'f', digits, 64)
	}
	return none
}

// Write writes the rows as a table, as CSV, or as one JSON object each.
func Write(w io.Writer, format text.Format, rows []Row) error {
	switch format {
	case text.JSON:
		encoder := json.NewEncoder(w)
		for _, row := range rows {
			if err := encoder.Encode(row); err != nil {
				return err
			}
		}
		return nil
	case text.CSV:
		return writeCSV(w, rows)
	}
	return writeTable(w, rows)
}

func writeCSV(w io.Writer, rows []Row) error {
	table := [][]string{slices.Concat([]string{"algorithm", "heuristic"}, report.OutcomeHeader(), []string{"peak_frontier", "branching_factor", "cost"})}
	for _, r := range rows {
		names, effort := []string{string(r.Algorithm), string(r.heuristic())}, []string{fmt.Sprint(r.PeakFrontier), r.branching(4, ""), report.OutcomeOf(r.Result).CostCell()}
		table = append(table, slices.Concat(names, report.OutcomeOf(r.Result).Cells(), effort))
	}
	return csv.NewWriter(w).WriteAll(table)
}

func writeTable(w io.Writer, rows []Row) error {
	table := tabwriter.NewWriter(w, 0, 0, 0, ' ', tabwriter.AlignRight)
	// The names are padded by hand, since a tabwriter aligns all columns alike.
	algorithms, heuristics := len("algorithm"), len("heuristic")
	for _, r := range rows {
		algorithms, heuristics = max(algorithms, len(r.Algorithm)), max(heuristics, len(r.Heuristic))
	}
	line := fmt.Sprintf("%%-%ds  %%-%ds", algorithms, heuristics) + strings.Repeat("\t  %s", 8) + "\t%s\n"
	measure := "length"
	if len(rows) > 0 && rows[0].Rules&(rules.Slides|rules.Costs) != 0 {
		measure = "cost"
	}
	fmt.Fprintf(table, line, "algorithm", "heuristic", measure, "optimal", "h0", "generated", "expanded", "frontier", "b*", "time", "")
	var notes []string
	for _, r := range rows {
		mark := ""
		if r.Status != search.StatusSolved {
			note := text.Printable(r.Message)
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
			mark = fmt.Sprintf("  [%d]", slices.Index(notes, note)+1)
		}
		if r.Status == report.StatusInvalid {
			fmt.Fprintf(table, line, r.Algorithm, cmp.Or(r.Heuristic, "-"), "-", "-", "-", "-", "-", "-", "-", "-", mark)
			continue
		}
		fmt.Fprintf(table, line, r.Algorithm, cmp.Or(r.Heuristic, "-"), r.cost(), verdict(r, rows), rules.Rounded(r.H0, r.Scale), text.Count(r.Generated),
			text.Count(r.Expanded), text.Count(r.PeakFrontier), r.branching(2, "-"), text.Duration(r.Elapsed), mark)
	}
	fmt.Fprint(table, "\nfrontier: the most nodes that waited at once; b*: the effective branching factor\n")
	for i, note := range notes {
		fmt.Fprintf(table, "[%d] %s\n", i+1, note)
	}
	return table.Flush()
}

// verdict says "yes" only of a search that has itself proven its answer, and "no" if another found a cheaper one.
func verdict(r Row, rows []Row) string {
	switch {
	case r.Moves == nil:
		return "-"
	case r.Optimal:
		return "yes"
	case slices.ContainsFunc(rows, func(other Row) bool {
		return other.Moves != nil && report.CostOf(other.Result) < report.CostOf(r.Result)
	}):
		return "no"
	}
	return "unproven"
}
