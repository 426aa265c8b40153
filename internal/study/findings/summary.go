package findings

import (
	"taquin/internal/grid/rules"
	"taquin/internal/stats"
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
	// Frontier says that no other row beats this one on both memory and nodes.
	Frontier bool `json:"unbeaten"`

	H0    Distribution `json:"h0"`
	Error Distribution `json:"error"`

	Generated   stats.Estimate `json:"generated"`
	Median      stats.Estimate `json:"median_generated"`
	P90         stats.Estimate `json:"p90_generated"`
	P99         stats.Estimate `json:"p99_generated"`
	Most        stats.Number   `json:"max_generated"`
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

// Iteration is the mean of the nodes generated in one iteration, over all solved boards.
type Iteration struct {
	// BeforeLast is 0 for the last iteration, 1 for the one before, and so on.
	BeforeLast int            `json:"before_last"`
	Generated  stats.Estimate `json:"generated"`
}

// Summarize returns the study's findings.
func (s *Study) Summarize() *Findings {
	s.judgeClaims()
	f := &Findings{
		Study: s, Version: s.Version, Size: s.Goal.Size().String(), Goal: s.Rules().GoalLabels(), Rules: s.Rules().String(), Source: s.Source,
		Seed: s.Seed, Exhaustive: s.Exhaustive, Boards: len(s.Boards), Notes: s.Notes, Comparisons: []Comparison{},
	}
	lengths := s.sample(func(i int) float64 { return s.Boards[i].Length().Value() })
	f.Length, f.Lengths = lengths.mean(), len(lengths.values)
	for i, row := range s.Rows {
		f.Heuristics = append(f.Heuristics, s.summarize(row))
		for _, earlier := range s.Rows[:i] {
			f.Comparisons = append(f.Comparisons, s.compare(earlier, row))
		}
	}
	f.markFrontier()
	f.Best = f.Ranking()[0].Name
	return f
}

func (s *Study) summarize(row *Row) Summary {
	m := Summary{Setup: row.Setup, Admissibility: row.Admissibility, Consistency: row.Consistency, Prediction: row.Prediction, Calls: row.Calls}
	m.H0 = s.sample(func(i int) float64 { return row.Runs[i].H0.Value() }).distribution()
	m.Error = s.sample(func(i int) float64 { return s.Boards[i].Length().Minus(row.Runs[i].H0).Value() }).distribution()
	m.Lengths = s.lengths(row)
	s.addEffort(&m, row)
	s.addIterations(&m, row)
	m.MeanH0, m.MeanGenerated = stats.Number(m.H0.Mean.Value), stats.Number(m.Generated.Value)
	for _, v := range []*Violations{m.Admissibility, m.Consistency} {
		if v != nil {
			v.Share = s.estimator(v.boards).Share(v.failedBoards, v.boards)
		}
	}
	return m
}

func (s *Study) addEffort(m *Summary, row *Row) {
	nodes := s.sample(row.solved(func(r Run) float64 { return float64(r.Generated) }))
	begun := s.sample(func(i int) float64 { return where(row.Runs[i].Searched(), float64(row.Runs[i].Generated)) })
	m.Solved, m.Searched = len(nodes.values), len(begun.values)
	m.Limited = m.Searched - m.Solved
	if m.Limited > 0 {
		m.AtLeast = begun.mean().Value
	}
	m.Generated, m.Median, m.Most = nodes.mean(), nodes.estimator.Median(nodes.values), stats.Number(nodes.most())
	m.P90, m.P99 = nodes.quantile(0.9), nodes.quantile(0.99)
	m.Expanded = s.sample(row.solved(func(r Run) float64 { return float64(r.Expanded) })).mean()
	// Times vary from run to run, so they are never exact.
	m.Seconds = stats.Estimator{}.Mean(s.sample(row.solved(func(r Run) float64 { return r.Seconds })).values)

	m.Branching = stats.Unknown()
	if s.Rules().Has(rules.Costs) {
		return // a cost is no depth
	}
	branching := s.sample(row.solved(func(r Run) float64 { return stats.Branching(float64(r.Generated), r.Length.Value()) }))
	branching.estimator = nodes.estimator // only the goal has none
	m.Branching = branching.mean()
}

// maxIterations is how many iterations before the last are summed up.
const maxIterations = 20

func (s *Study) addIterations(m *Summary, row *Row) {
	m.WithoutLast = stats.Unknown()
	passes := s.sample(row.solved(func(r Run) float64 { return float64(len(r.Passes)) })).most()
	if !(passes > 0) {
		return
	}
	m.WithoutLast = s.sample(row.solved(func(r Run) float64 {
		nodes, known := r.WithoutLast()
		return where(known, float64(nodes))
	})).mean()
	for back := min(int(passes)-1, maxIterations); back >= 0; back-- {
		nodes := s.sample(row.solved(func(r Run) float64 {
			if back >= len(r.Passes) {
				return 0
			}
			return float64(r.Passes[len(r.Passes)-1-back].Generated)
		}))
		m.Iterations = append(m.Iterations, Iteration{back, nodes.mean()})
	}
}

// Overestimates reports whether the study has found a value above a proven length.
func (m Summary) Overestimates() bool { return m.Admissibility != nil && m.Admissibility.Found > 0 }

// IsBound reports whether h is known to be a lower bound, or has passed every check of that.
func (m Summary) IsBound() bool {
	return m.Admissible || m.Admissibility != nil && m.Admissibility.Checked > 0 && !m.Overestimates()
}

// Eta returns the prediction's eta, which is unknown without a prediction.
func (m Summary) Eta() stats.Estimate {
	if m.Prediction == nil {
		return stats.Unknown()
	}
	return m.Prediction.Eta
}
