package findings

import (
	"maps"
	"math"
	"slices"

	"taquin/internal/grid/rules"
	"taquin/internal/stats"
	"taquin/search"
)

// Findings is the summary of a study. It marshals to summary.json.
type Findings struct {
	Study *Study `json:"-"`

	Version     string         `json:"version"`
	Size        string         `json:"size"`
	Goal        []int          `json:"goal"`
	Rules       string         `json:"rules,omitempty"`
	Source      string         `json:"source"`
	Seed        *uint64        `json:"seed,omitempty"`
	Exhaustive  bool           `json:"exhaustive"`
	Boards      int            `json:"boards"`
	Length      stats.Estimate `json:"optimal_length"`
	Lengths     int            `json:"known_lengths"`
	Notes       []string       `json:"notes,omitempty"`
	Best        string         `json:"best"`
	Heuristics  []Summary      `json:"heuristics"`
	Comparisons []Comparison   `json:"comparisons"`
}

// Summary is the findings on one heuristic. Figures of effort cover solved runs only.
type Summary struct {
	Setup
	Searched      int          `json:"searched"`
	Solved        int          `json:"solved"`
	Limited       int          `json:"limited"`
	MeanH0        stats.Number `json:"mean_h0"`
	MeanGenerated stats.Number `json:"mean_generated"`
	Lengths

	H0    Distribution `json:"h0"`
	Error Distribution `json:"error"`

	Generated   stats.Estimate `json:"generated"`
	Median      stats.Estimate `json:"median_generated"`
	P90         stats.Estimate `json:"p90_generated"`
	P99         stats.Estimate `json:"p99_generated"`
	Most        uint64         `json:"max_generated"`
	WithoutLast stats.Estimate `json:"generated_without_last"`
	// AtLeast is set if a run hit a limit. It is the mean with such runs counted as far as they got.
	AtLeast    float64        `json:"mean_generated_at_least,omitempty"`
	Expanded   stats.Estimate `json:"expanded"`
	Seconds    stats.Estimate `json:"seconds"`
	Branching  stats.Estimate `json:"effective_branching_factor"`
	Iterations []Iteration    `json:"iterations,omitempty"`

	Admissibility *Violations `json:"admissibility,omitempty"`
	Consistency   *Violations `json:"consistency,omitempty"`
	Prediction    *Prediction `json:"prediction,omitempty"`
	Calls         *Calls      `json:"external,omitempty"`
}

// Distribution describes whole numbers.
type Distribution struct {
	Mean      stats.Estimate `json:"mean"`
	Histogram []Bar          `json:"histogram"`
}

// Bar is how often one value occurs.
type Bar struct {
	Value int            `json:"value"`
	Count int            `json:"count"`
	Share stats.Estimate `json:"share"`
}

// Iteration is the mean of the nodes generated in one iteration, over all solved boards.
type Iteration struct {
	// BeforeLast is 0 for the last iteration, 1 for the one before, and so on.
	BeforeLast int            `json:"before_last"`
	Generated  stats.Estimate `json:"generated"`
}

// Summarize returns the study's findings.
func (s *Study) Summarize() *Findings {
	f := &Findings{
		Study: s, Version: s.Version, Size: s.Goal.Size().String(), Goal: s.Rules().GoalLabels(), Rules: s.Rules().String(), Source: s.Source,
		Seed: s.Seed, Exhaustive: s.Exhaustive, Boards: len(s.Boards), Notes: s.Notes, Comparisons: []Comparison{},
	}
	var lengths []float64
	for _, board := range s.Boards {
		if board.Length >= 0 {
			lengths = append(lengths, s.Value(board.Length))
		}
	}
	f.Length, f.Lengths = s.estimator(len(lengths)).Mean(lengths), len(lengths)
	for i, row := range s.Rows {
		f.Heuristics = append(f.Heuristics, s.summarize(row))
		for _, earlier := range s.Rows[:i] {
			f.Comparisons = append(f.Comparisons, s.compare(earlier, row))
		}
	}
	f.Best = f.Ranking()[0].Name
	return f
}

// estimator suits a figure that covers so many of the boards.
func (s *Study) estimator(boards int) stats.Estimator {
	return stats.Estimator{Exhaustive: s.Exhaustive && boards == len(s.Boards)}
}

func (s *Study) summarize(row *Row) Summary {
	m := Summary{Setup: row.Setup, Admissibility: row.Admissibility, Consistency: row.Consistency, Prediction: row.Prediction, Calls: row.Calls}
	var values, errors []float64
	var solved []Run
	var allNodes float64
	for i, run := range row.Runs {
		if run.Status == Absent {
			continue
		}
		values, allNodes = append(values, s.Value(run.H0)), allNodes+float64(run.Generated)
		length := s.Boards[i].Length
		if length >= 0 {
			errors = append(errors, s.Value(length-run.H0))
		}
		switch run.Status {
		case search.StatusLimit:
			m.Limited++
		case search.StatusSolved:
			solved = append(solved, run)
		}
	}
	m.Solved, m.Searched = len(solved), len(solved)+m.Limited
	if m.Limited > 0 {
		m.AtLeast = allNodes / float64(m.Searched)
	}
	m.H0, m.Error = s.distribution(values), s.distribution(errors)
	m.Lengths = s.lengths(row)
	m.addEffort(solved, s.estimator(len(solved)))
	if s.Rules().Has(rules.Costs) {
		m.Branching = stats.Unknown() // a cost is no depth
	}
	m.MeanH0, m.MeanGenerated = stats.Number(m.H0.Mean.Value), stats.Number(m.Generated.Value)
	for _, v := range []*Violations{m.Admissibility, m.Consistency} {
		if v != nil {
			v.Share = s.estimator(v.boards).Share(v.failedBoards, v.boards)
		}
	}
	return m
}

func (s *Study) distribution(values []float64) Distribution {
	estimator, counts := s.estimator(len(values)), map[int]int{}
	for _, value := range values {
		counts[int(value)]++
	}
	d := Distribution{Mean: estimator.Mean(values), Histogram: []Bar{}}
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		d.Histogram = append(d.Histogram, Bar{value, counts[value], estimator.Share(counts[value], len(values))})
	}
	return d
}

// maxIterations is how many iterations before the last are summed up.
const maxIterations = 20

func (m *Summary) addEffort(solved []Run, estimator stats.Estimator) {
	column := func(value func(Run) (float64, bool)) (values []float64) {
		for _, run := range solved {
			if x, known := value(run); known {
				values = append(values, x)
			}
		}
		return values
	}
	nodes := column(func(r Run) (float64, bool) { return float64(r.Generated), true })
	m.Generated, m.Median = estimator.Mean(nodes), estimator.Median(nodes)
	m.P90, m.P99 = estimator.Quantile(nodes, 0.9), estimator.Quantile(nodes, 0.99)
	m.Expanded = estimator.Mean(column(func(r Run) (float64, bool) { return float64(r.Expanded), true }))
	// Times vary from run to run, so they are never exact.
	m.Seconds = stats.Estimator{}.Mean(column(func(r Run) (float64, bool) { return r.Seconds, true }))
	m.Branching = estimator.Mean(column(func(r Run) (float64, bool) { return effectiveBranching(r), r.Length > 0 }))

	iterations := 0
	for _, run := range solved {
		m.Most, iterations = max(m.Most, run.Generated), max(iterations, len(run.Iterations))
	}
	if m.WithoutLast = stats.Unknown(); iterations == 0 {
		return
	}
	m.WithoutLast = estimator.Mean(column(func(r Run) (float64, bool) {
		nodes, known := r.WithoutLast()
		return float64(nodes), known
	}))
	for back := min(iterations-1, maxIterations); back >= 0; back-- {
		m.Iterations = append(m.Iterations, Iteration{back, estimator.Mean(column(func(r Run) (float64, bool) {
			if back >= len(r.Iterations) {
				return 0, true
			}
			return float64(r.Iterations[len(r.Iterations)-1-back].Generated), true
		}))})
	}
}

// effectiveBranching returns the b at which 1 + b + … + b^length is the nodes generated.
func effectiveBranching(r Run) float64 {
	nodes, terms := float64(r.Generated), float64(r.Length+1)
	low, high := 1.0, math.Pow(nodes, 1/max(1, terms-1))
	for high-low > 1e-7*high {
		if b := (low + high) / 2; (math.Pow(b, terms)-1)/(b-1) < nodes {
			low = b
		} else {
			high = b
		}
	}
	return low
}

// Eta returns the prediction's eta, which is unknown without a prediction.
func (m Summary) Eta() stats.Estimate {
	if m.Prediction == nil {
		return stats.Unknown()
	}
	return m.Prediction.Eta
}
