package findings

import (
	"taquin/internal/grid/rules"
	"taquin/internal/stats"
	"taquin/internal/version"
)

// Summary is what follows from a row's runs. Figures of effort cover solved runs only.
type Summary struct {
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
}

// Iteration is the mean of the nodes generated in one iteration, over all solved boards.
type Iteration struct {
	// BeforeLast is 0 for the last iteration, 1 for the one before, and so on.
	BeforeLast int            `json:"before_last"`
	Generated  stats.Estimate `json:"generated"`
}

// Summarize works out the figures, once all is measured.
func (s *Study) Summarize() {
	s.judgeClaims()
	s.Version, s.Size, s.Goal, s.Rules = version.String(), s.Game.Goal.Size().String(), s.Game.GoalLabels(), s.Game.String()
	lengths := s.sample(func(i int) float64 { return s.Boards[i].Length().Value() })
	s.Count, s.Length, s.Lengths, s.Comparisons = len(s.Boards), lengths.mean(), len(lengths.values), []Comparison{}
	for i, row := range s.Rows {
		row.H0 = s.sample(func(i int) float64 { return row.Runs[i].H0.Value() }).distribution()
		row.Error = s.sample(func(i int) float64 { return s.Boards[i].Length().Minus(row.Runs[i].H0).Value() }).distribution()
		row.MeanH0, row.Lengths = stats.Number(row.H0.Mean.Value), s.lengths(row)
		s.addEffort(row)
		s.addIterations(row)
		for _, earlier := range s.Rows[:i] {
			s.Comparisons = append(s.Comparisons, s.Compare(earlier, row))
		}
	}
	s.markFrontier()
	s.Best = s.Ranking()[0].Name
}

func (s *Study) addEffort(row *Row) {
	nodes := s.solved(row, Run.nodes)
	begun := s.sample(func(i int) float64 { return where(row.Runs[i].Searched(), row.Runs[i].nodes()) })
	row.Solved, row.Searched = len(nodes.values), len(begun.values)
	row.Limited = row.Searched - row.Solved
	if row.Limited > 0 {
		row.AtLeast = begun.mean().Value
	}
	row.Generated, row.Median, row.Most = nodes.mean(), nodes.Median(nodes.values), nodes.most()
	row.MeanGenerated, row.P90, row.P99 = stats.Number(row.Generated.Value), nodes.quantile(0.9), nodes.quantile(0.99)
	row.Expanded = s.solved(row, func(r Run) float64 { return float64(r.Expanded) }).mean()
	// Times vary from run to run, so they are never exact.
	row.Seconds = stats.Estimator{}.Mean(s.solved(row, Run.seconds).values)

	row.Branching = stats.Unknown()
	if !s.Game.Has(rules.Costs) { // a cost is no depth
		branching := s.solved(row, func(r Run) float64 { return stats.Branching(r.nodes(), r.Length.Value()) })
		row.Branching = nodes.Mean(branching.values) // only the goal has none
	}
}

// maxIterations is how many iterations before the last are summed up.
const maxIterations = 20

func (s *Study) addIterations(row *Row) {
	row.WithoutLast = stats.Unknown()
	most := s.solved(row, func(r Run) float64 { return float64(len(r.Iterations)) }).most()
	if !(most > 0) {
		return
	}
	row.WithoutLast = s.solved(row, Run.WithoutLast).mean()
	for back := min(int(most)-1, maxIterations); back >= 0; back-- {
		nodes := s.solved(row, func(r Run) float64 { return r.beforeLast(back) })
		row.Iterations = append(row.Iterations, Iteration{back, nodes.mean()})
	}
}

// Overestimates reports whether the study has found a value above a proven length.
func (r *Row) Overestimates() bool { return r.Admissibility != nil && r.Admissibility.Found > 0 }

// IsBound reports whether h is known to be a lower bound, or has passed every check of that.
func (r *Row) IsBound() bool {
	return r.Admissible || r.Admissibility != nil && r.Admissibility.Checked > 0 && !r.Overestimates()
}

// Eta returns the prediction's eta, which is unknown without a prediction.
func (r *Row) Eta() stats.Estimate {
	if r.Prediction == nil {
		return stats.Unknown()
	}
	return r.Prediction.Eta
}
