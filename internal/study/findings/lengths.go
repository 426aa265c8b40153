package findings

import "taquin/internal/stats"

// Lengths describes the answers of the solved runs. Their excess covers those whose optimal length is known.
type Lengths struct {
	MeanLength stats.Number `json:"mean_length"`
	MeanExcess stats.Number `json:"mean_excess"`
	// Longer counts the answers that are longer than a proven optimum.
	Longer int            `json:"longer_than_optimal"`
	Length stats.Estimate `json:"length"`
	// Excess is the moves beyond the optimum, and Ratio the length over the optimum.
	Excess     stats.Estimate `json:"excess"`
	Ratio      stats.Estimate `json:"length_ratio"`
	WorstRatio stats.Number   `json:"max_length_ratio"`
}

func (s *Study) lengths(row *Row) (l Lengths) {
	beyond := func(i int, optimum Cost) float64 {
		return where(row.Runs[i].Solved(), row.Runs[i].Length.Minus(optimum).Value())
	}
	l.Length = s.solved(row, func(r Run) float64 { return r.Length.Value() }).mean()
	l.Excess = s.sample(func(i int) float64 { return beyond(i, s.Boards[i].Length()) }).mean()
	l.Longer = s.sample(func(i int) float64 { return beyond(i, s.Boards[i].Proven) }).count(1)
	ratios := s.sample(func(i int) float64 {
		optimum := s.Boards[i].Length().Value()
		if optimum == 0 {
			return where(row.Runs[i].Solved(), 1)
		}
		return where(row.Runs[i].Solved(), row.Runs[i].Length.Value()/optimum)
	})
	l.Ratio, l.WorstRatio = ratios.mean(), ratios.most()
	l.MeanLength, l.MeanExcess = stats.Number(l.Length.Value), stats.Number(l.Excess.Value)
	return l
}
