package compare

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"taquin/internal/app/report"
	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/search"
)

type object struct {
	Algorithm search.Algorithm `json:"algorithm"`
	Heuristic search.Heuristic `json:"heuristic"`
	report.Outcome
	PeakFrontier uint64   `json:"peak_frontier"`
	Branching    *float64 `json:"branching_factor,omitempty"`
}

func (r Row) object() object {
	o := object{r.Algorithm, cmp.Or(r.Heuristic, search.NoHeuristic), report.OutcomeOf(r.Result), r.PeakFrontier, nil}
	b := r.Branching()
	if b > 0 {
		o.Branching = new(math.Round(b*1e4) / 1e4)
	}
	return o
}

// MarshalJSON returns the row as one object.
func (r Row) MarshalJSON() ([]byte, error) { return json.Marshal(r.object()) }

// Write writes the rows as a table, as CSV, or as one JSON object each.
func Write(w io.Writer, format text.Format, rows []Row) error {
	if format == text.Plain {
		return writeTable(w, rows)
	}
	objects := make([]object, len(rows))
	for i, r := range rows {
		objects[i] = r.object()
	}
	columns := slices.Concat([]string{"algorithm", "heuristic"}, report.OutcomeHeader(), []string{"peak_frontier", "branching_factor", "cost"})
	return report.WriteAll(w, format, columns, objects...)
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
		cost, branching := "-", "-"
		if r.Moves != nil {
			cost = rules.Rounded(report.CostOf(r.Result), r.Scale)
		}
		b := r.Branching()
		if b > 0 {
			branching = fmt.Sprintf("%.2f", b)
		}
		fmt.Fprintf(table, line, r.Algorithm, cmp.Or(r.Heuristic, "-"), cost, verdict(r, rows), rules.Rounded(r.H0, r.Scale), text.Count(r.Generated),
			text.Count(r.Expanded), text.Count(r.PeakFrontier), branching, text.Duration(r.Elapsed), mark)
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
