package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"taquin/internal/app/report"
	"taquin/internal/app/tune"
	"taquin/internal/grid/rules"
	"taquin/internal/table/partition"
	"taquin/internal/table/tableset"
	"taquin/internal/text"
	"taquin/internal/version"
	"taquin/pdb"
	"taquin/puzzle"
)

// rankRecord is what tune reports of one finalist.
type rankRecord struct {
	Rank int `json:"rank"`
	tune.Finalist
	tune.Method
	Version string `json:"version"`
}

const rankHeader = `rank partition start table_bytes generated generated_low generated_high
	ratio_to_start ratio_to_start_low ratio_to_start_high seconds boards left_out walk candidates seed version`

func (r rankRecord) Cells() (cells []string) {
	for _, value := range []any{
		r.Rank, r.Partition, r.Start, r.Bytes, r.Generated.Value, r.Generated.Low, r.Generated.High,
		r.Ratio.Value, r.Ratio.Low, r.Ratio.High, r.Seconds.Value, r.Boards, r.LeftOut, r.Walk, r.Tried, r.Seed, r.Version,
	} {
		cells = append(cells, fmt.Sprint(value))
	}
	return cells
}

func writeRanking(out io.Writer, format text.Format, store *pdb.Store, config tune.Config, result *tune.Result) error {
	if format != text.Plain {
		records := make([]rankRecord, len(result.Ranking))
		for i, f := range result.Ranking {
			records[i] = rankRecord{i + 1, f, result.Method, version.String()}
		}
		return report.WriteAll(out, format, strings.Fields(rankHeader), records...)
	}
	best, err := partition.Parse(result.Ranking[0].Partition, config.Goal)
	if err != nil {
		return err
	}
	set, err := tableset.Fix(rules.Usual(config.Goal), tableset.Choice{Partition: best.String(), Kind: config.Kind})
	if err != nil {
		return err
	}
	w := bufio.NewWriter(out) // it keeps the first error for Flush
	writeRankingText(w, result)
	drawPartition(w, best, config.Goal)
	fmt.Fprintf(w, "\nTo build its tables: %s\n", text.Printable(set.Command+store.DirFlag()))
	return w.Flush()
}

func writeRankingText(w *bufio.Writer, result *tune.Result) {
	count := func(x float64) string { return text.Count(uint64(math.Round(x))) }
	fmt.Fprintf(w, "Tried %s, and ranked the best on %s fresh %s. Brackets hold 95%% confidence intervals.\n",
		text.Plural(result.Tried, "candidate"), count(float64(result.Boards)), result.Source)
	if result.LeftOut > 0 {
		fmt.Fprintf(w, "Left out %s on which a search was too long.\n", text.Plural(result.LeftOut, "more board"))
	}
	if result.Walk > 0 {
		fmt.Fprintln(w, "Uniform boards would have taken too long; solve study can check the ranking on those.")
	}
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "\nRANK\tMEAN NODES\tTO THE START\tMEAN MS\tTABLES\tPARTITION")
	for i, f := range result.Ranking {
		ratio := fmt.Sprintf("%.3f [%.3f to %.3f]", f.Ratio.Value, f.Ratio.Low, f.Ratio.High)
		if f.Start {
			ratio = "the start"
		}
		fmt.Fprintf(columns, "%d\t%s [%s to %s]\t%s\t%.3f\t%s\t%s\n", i+1, count(f.Generated.Value), count(f.Generated.Low), count(f.Generated.High),
			ratio, 1000*f.Seconds.Value, text.Bytes(f.Bytes), f.Partition)
	}
	_ = columns.Flush()
	best := result.Ranking[0]
	switch {
	case best.Start:
		fmt.Fprintln(w, "\nNothing beat the start:")
	case best.Ratio.High < 1:
		fmt.Fprintf(w, "\nThe best needs %.1f%% fewer nodes than the start:\n", 100*(1-best.Ratio.Value))
	default:
		fmt.Fprintln(w, "\nThe best is not clearly better than the start:")
	}
}

// drawPartition draws the goal once for each division, with a letter for each pattern.
func drawPartition(w *bufio.Writer, partition partition.Partition, goal puzzle.Board) {
	width, rows := goal.Size().Width, make([]string, goal.Size().Height)
	for _, patterns := range partition.Cells() {
		letters := slices.Repeat([]string{"."}, goal.Size().Cells())
		letters[goal.Blank()] = "_"
		for i, cells := range patterns {
			for cell := range cells.Each {
				letters[cell] = string(rune('a' + i))
			}
		}
		for row := range rows {
			rows[row] += "    " + strings.Join(letters[row*width:][:width], " ")
		}
	}
	fmt.Fprintf(w, "\n%s\n", strings.Join(rows, "\n"))
}
