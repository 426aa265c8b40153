package run

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"taquin/internal/stats"
	"taquin/puzzle"
	"taquin/search"
)

// line is a line of runs.csv, and object a part of summary.json.
type (
	line   map[string]string
	object = map[string]any
)

func (l line) number(column string) float64 { return must(strconv.ParseFloat(l[column], 64)) }
func (l line) solved() bool                 { return l["status"] == "solved" }
func (l line) searched() bool               { return l["status"] != "skipped" }

// notInRuns are the fields of summary.json that describe the setup, or rest on other boards than the study's.
var notInRuns = strings.Fields(`version size goal rules source seed exhaustive notes best name settings digests table_bytes
	build_seconds unbeaten admissibility consistency prediction a b dominant`)

func TestEveryFigureFollowsFromTheRuns(t *testing.T) {
	inverse := puzzle.Rules{Cost: "inverse"}
	for name, rules := range map[string]puzzle.Rules{"usual": {}, "fractions": inverse, "slides": {Metric: puzzle.MultiTile}} {
		t.Run(name, func(t *testing.T) {
			config := configOf(t, 3, 3, "manhattan:first-12,pdb:1..4/5..8,manhattan:greedy,misplaced:astar")
			config.Count, config.Out = 30, t.TempDir()
			for i := range config.Heuristics {
				config.Heuristics[i].Options.Rules, config.Heuristics[i].Options.Limits = rules, search.Limits{MaxNodes: 6000}
			}
			found := must(Run(t.Context(), config))
			if limited := found.Rows[3]; limited.Limited == 0 || limited.Solved == 0 {
				t.Fatalf("the limit ends %d of %d searches", limited.Limited, limited.Searched)
			}
			records := must(csv.NewReader(bytes.NewReader(must(os.ReadFile(filepath.Join(config.Out, "runs.csv"))))).ReadAll())
			var lines []line
			for _, record := range records[1:] {
				l := line{}
				for i, cell := range record {
					l[records[0][i]] = cell
				}
				lines = append(lines, l)
			}
			var got, want any
			rows := slices.Collect(slices.Chunk(lines, config.Count))
			must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(config.Out, "summary.json"))), &got))
			must(0, json.Unmarshal(must(json.Marshal(recompute(rows, name != "fractions"))), &want))
			agree(t, "summary", got, want)
		})
	}
}

func agree(t *testing.T, path string, got, want any) {
	switch got := got.(type) {
	case object:
		want, _ := want.(object)
		for key, value := range got {
			if !slices.Contains(notInRuns, key) {
				agree(t, path+"."+key, value, want[key])
			}
		}
		for key := range want {
			if _, has := got[key]; !has {
				t.Errorf("%s lacks %s", path, key)
			}
		}
	case []any:
		want, _ := want.([]any)
		if len(got) != len(want) {
			t.Fatalf("%s has %d items, want %d", path, len(got), len(want))
		}
		for i := range got {
			agree(t, fmt.Sprint(path, ".", i), got[i], want[i])
		}
	case float64:
		if number, is := want.(float64); !is || math.Abs(got-number) > 1e-6*max(1, math.Abs(got)) {
			t.Errorf("%s is %v, want %v", path, got, want)
		}
	default:
		if got != want {
			t.Errorf("%s is %v, want %v", path, got, want)
		}
	}
}

var sampled stats.Estimator

func only(lines []line, wanted func(line) bool) []line {
	return slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !wanted(l) })
}

func each(lines []line, value func(line) float64) (values []float64) {
	for _, l := range lines {
		values = append(values, value(l))
	}
	return values
}

func column(lines []line, name string) []float64 {
	return each(lines, func(l line) float64 { return l.number(name) })
}

func recompute(rows [][]line, costIsDepth bool) object {
	var summaries, pairs []object
	for i, row := range rows {
		summaries = append(summaries, recomputeRow(row, costIsDepth))
		for _, earlier := range rows[:i] {
			pairs = append(pairs, recomputePair(earlier, row))
		}
	}
	return object{
		"boards": len(rows[0]), "known_lengths": len(rows[0]), "optimal_length": sampled.Mean(column(rows[0], "optimal_length")),
		"heuristics": summaries, "comparisons": pairs,
	}
}

func distribution(values []float64) object {
	counts := map[float64]int{}
	for _, value := range values {
		counts[math.Round(value*1e8)/1e8]++
	}
	var bars []object
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		bars = append(bars, object{"value": value, "count": counts[value], "share": sampled.Share(counts[value], len(values))})
	}
	return object{"mean": sampled.Mean(values), "histogram": bars}
}

func recomputeRow(row []line, costIsDepth bool) object {
	solved, searched := only(row, line.solved), only(row, line.searched)
	nodes, length := column(solved, "generated"), sampled.Mean(column(solved, "length"))
	excess := sampled.Mean(each(solved, func(l line) float64 { return l.number("length") - l.number("optimal_length") }))
	ratios := each(solved, func(l line) float64 { return l.number("length") / l.number("optimal_length") })
	o := object{
		"heuristic": row[0]["heuristic"], "algorithm": row[0]["algorithm"], "weight": row[0].number("weight"),
		"searched": len(searched), "solved": len(solved), "limited": len(searched) - len(solved),
		"mean_h0": sampled.Mean(column(row, "h0")).Value, "h0": distribution(column(row, "h0")),
		"error":       distribution(each(row, func(l line) float64 { return l.number("optimal_length") - l.number("h0") })),
		"mean_length": length.Value, "length": length, "mean_excess": excess.Value, "excess": excess,
		"length_ratio": sampled.Mean(ratios), "max_length_ratio": slices.Max(ratios),
		"longer_than_optimal": len(only(solved, func(l line) bool { return l.number("length") > l.number("optimal_length") })),
		"mean_generated":      sampled.Mean(nodes).Value, "generated": sampled.Mean(nodes), "median_generated": sampled.Median(nodes),
		"p90_generated": sampled.Quantile(nodes, 0.9), "p99_generated": sampled.Quantile(nodes, 0.99), "max_generated": slices.Max(nodes),
		"expanded": sampled.Mean(column(solved, "expanded")), "seconds": sampled.Mean(column(solved, "seconds")),
	}
	if len(searched) > len(solved) {
		o["mean_generated_at_least"] = sampled.Mean(column(searched, "generated")).Value
	}
	if costIsDepth {
		o["effective_branching_factor"] = sampled.Mean(each(solved, func(l line) float64 { return stats.Branching(l.number("generated"), l.number("length")) }))
	}
	passes := int(slices.Max(each(solved, func(l line) float64 { return float64(len(strings.Fields(l["bounds"]))) })))
	var iterations []object
	for back := min(passes-1, 20); back >= 0; back-- {
		iterations = append(iterations, object{"before_last": back, "generated": sampled.Mean(each(solved, func(l line) float64 {
			counts := slices.Concat(slices.Repeat([]string{"0"}, passes), strings.Fields(l["generated_by_bound"]))
			return must(strconv.ParseFloat(counts[len(counts)-1-back], 64))
		}))})
	}
	if passes > 0 {
		o["iterations"], o["generated_without_last"] = iterations, sampled.Mean(column(solved, "generated_without_last"))
	}
	return o
}

func recomputePair(a, b []line) object {
	counts := map[string]int{}
	var gains, ratios []float64
	var solvedA, solvedB []line
	for i, x := range a {
		y := b[i]
		gain, both := y.number("h0")-x.number("h0"), x.searched() && y.searched()
		gains = append(gains, gain)
		for name, holds := range map[string]bool{
			"a_greater": gain < 0, "equal": gain == 0, "b_greater": gain > 0,
			"both_searched": both, "a_solved": both && x.solved(), "b_solved": both && y.solved(), "both_solved": x.solved() && y.solved(),
		} {
			counts[name] += map[bool]int{true: 1}[holds]
		}
		if x.solved() && y.solved() {
			solvedA, solvedB, ratios = append(solvedA, x), append(solvedB, y), append(ratios, x.number("generated")/y.number("generated"))
		}
	}
	o := object{
		"h_gain": sampled.Mean(gains), "mean_ratio": sampled.Mean(ratios),
		"ratio_of_totals":      sampled.RatioOfTotals(column(solvedA, "generated"), column(solvedB, "generated")),
		"geometric_mean_ratio": sampled.GeometricRatio(column(solvedA, "generated"), column(solvedB, "generated")),
		"ratio_of_times":       sampled.RatioOfTotals(column(solvedA, "seconds"), column(solvedB, "seconds")),
	}
	for name, count := range counts {
		o[name] = count
	}
	return o
}
