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
	"text/tabwriter"

	"taquin/internal/report"
	"taquin/search"
)

type object struct {
	Algorithm    search.Algorithm `json:"algorithm"`
	Heuristic    search.Heuristic `json:"heuristic"`
	Status       search.Status    `json:"status"`
	Message      string           `json:"message,omitempty"`
	Moves        *string          `json:"moves,omitempty"`
	Length       *int             `json:"length,omitempty"`
	Optimal      bool             `json:"optimal"`
	LowerBound   int              `json:"lower_bound"`
	Partition    string           `json:"partition"`
	H0           int              `json:"h0"`
	Generated    uint64           `json:"generated"`
	Expanded     uint64           `json:"expanded"`
	PeakFrontier uint64           `json:"peak_frontier"`
	Branching    float64          `json:"branching_factor,omitempty"`
	Seconds      float64          `json:"seconds"`
}

// MarshalJSON returns the row as one object, with the names of report.Record.
func (r Row) MarshalJSON() ([]byte, error) {
	o := object{
		Algorithm: r.Algorithm, Heuristic: r.heuristic(), Status: r.Status, Message: report.Printable(r.Message),
		Optimal: r.Optimal, LowerBound: r.LowerBound, Partition: r.Partition, H0: r.H0,
		Generated: r.Generated, Expanded: r.Expanded, PeakFrontier: r.PeakFrontier,
		Branching: math.Round(r.Branching()*1e4) / 1e4, Seconds: r.Elapsed.Seconds(),
	}
	if r.Moves != nil {
		o.Moves, o.Length = new(r.Moves.String()), new(len(r.Moves))
	}
	return json.Marshal(o)
}

// heuristic names the heuristic in JSON and CSV.
func (r Row) heuristic() search.Heuristic { return cmp.Or(r.Heuristic, search.NoHeuristic) }

func (r Row) length(none string) string {
	if r.Moves == nil {
		return none
	}
	return strconv.Itoa(len(r.Moves))
}

func (r Row) branching(digits int, none string) string {
	if b := r.Branching(); b > 0 {
		return strconv.FormatFloat(b, 'f', digits, 64)
	}
	return none
}

// Write writes the rows as a table, as CSV, or as one JSON object each.
func Write(w io.Writer, format report.Format, rows []Row) error {
	switch format {
	case report.JSON:
		encoder := json.NewEncoder(w)
		for _, row := range rows {
			if err := encoder.Encode(row); err != nil {
				return err
			}
		}
		return nil
	case report.CSV:
		return writeCSV(w, rows)
	}
	return writeTable(w, rows)
}

func writeCSV(w io.Writer, rows []Row) error {
	table := [][]string{{
		"algorithm", "heuristic", "status", "message", "moves", "length", "optimal", "lower_bound",
		"partition", "h0", "generated", "expanded", "peak_frontier", "branching_factor", "seconds",
	}}
	for _, r := range rows {
		table = append(table, []string{
			string(r.Algorithm), string(r.heuristic()), string(r.Status), report.Cell(r.Message), r.Moves.String(), r.length(""),
			fmt.Sprint(r.Optimal), fmt.Sprint(r.LowerBound), report.Cell(r.Partition), fmt.Sprint(r.H0), fmt.Sprint(r.Generated),
			fmt.Sprint(r.Expanded), fmt.Sprint(r.PeakFrontier), r.branching(4, ""), strconv.FormatFloat(r.Elapsed.Seconds(), 'f', -1, 64),
		})
	}
	return csv.NewWriter(w).WriteAll(table)
}

func writeTable(w io.Writer, rows []Row) error {
	table := tabwriter.NewWriter(w, 0, 0, 0, ' ', tabwriter.AlignRight)
	// The names are padded by hand, since a tabwriter aligns all columns alike.
	const line = "%-9s  %-16s\t  %s\t  %s\t  %s\t  %s\t  %s\t  %s\t  %s\t  %s\t%s\n"
	fmt.Fprintf(table, line, "algorithm", "heuristic", "length", "optimal", "h0", "generated", "expanded", "frontier", "b*", "time", "")
	var notes []string
	for _, r := range rows {
		mark := ""
		if r.Status != search.StatusSolved {
			note := report.Printable(r.Message)
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
			mark = fmt.Sprintf("  [%d]", slices.Index(notes, note)+1)
		}
		if r.Status == report.StatusInvalid {
			fmt.Fprintf(table, line, r.Algorithm, cmp.Or(r.Heuristic, "-"), "-", "-", "-", "-", "-", "-", "-", "-", mark)
			continue
		}
		fmt.Fprintf(table, line, r.Algorithm, cmp.Or(r.Heuristic, "-"), r.length("-"), verdict(r, rows), strconv.Itoa(r.H0), report.Count(r.Generated),
			report.Count(r.Expanded), report.Count(r.PeakFrontier), r.branching(2, "-"), report.Duration(r.Elapsed), mark)
	}
	fmt.Fprint(table, "\nfrontier: the most nodes that waited at once; b*: the effective branching factor\n")
	for i, note := range notes {
		fmt.Fprintf(table, "[%d] %s\n", i+1, note)
	}
	return table.Flush()
}

// verdict says "yes" only of a search that has itself proven its answer, and "no" if another found a shorter one.
func verdict(r Row, rows []Row) string {
	switch {
	case r.Moves == nil:
		return "-"
	case r.Optimal:
		return "yes"
	case slices.ContainsFunc(rows, func(other Row) bool { return other.Moves != nil && len(other.Moves) < len(r.Moves) }):
		return "no"
	}
	return "unproven"
}
