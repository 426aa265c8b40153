package findings

import "taquin/internal/stats"

// Lengths describes the answers of the solved runs. Their excess covers those whose optimal length is known.
type Lengths struct {
	MeanLength stats.Number `json:"mean_length"`
	MeanExcess stats.Number `json:"mean_excess"`
	// Longer counts the answers that are longer than the optimum.
	Longer int            `json:"longer_than_optimal"`
	Length stats.Estimate `json:"length"`
	// Excess is the moves beyond the optimum, and Ratio the length over the optimum.
	Excess     stats.Estimate `json:"excess"`
	Ratio      stats.Estimate `json:"length_ratio"`
	WorstRatio stats.Number   `json:"max_length_ratio"`
}

func (s *Study) lengths(row *Row) (l Lengths) {
	var lengths, excesses, ratios []float64
	for i, run := range row.Runs {
		if !run.Solved() {
			continue
		}
		lengths = append(lengths, s.Value(run.Length))
		if optimum := s.Boards[i].Length; optimum >= 0 {
			ratio := float64(max(run.Length, 1)) / float64(max(optimum, 1))
			excesses, ratios = append(excesses, s.Value(run.Length-optimum)), append(ratios, ratio)
			if l.WorstRatio = max(l.WorstRatio, stats.Number(ratio)); run.Length > optimum {
				l.Longer++
			}
		}
	}
	known := s.estimator(len(ratios))
	l.Length, l.Excess, l.Ratio = s.estimator(len(lengths)).Mean(lengths), known.Mean(excesses), known.Mean(ratios)
	l.MeanLength, l.MeanExcess = stats.Number(l.Length.Value), stats.Number(l.Excess.Value)
	if !l.Ratio.Known() {
		l.WorstRatio = stats.Number(l.Ratio.Value)
	}
	return l
}
