package classic

// weight multiplies h. It is in thousandths, so that the bounds that follow from it are exact.
type weight int

const (
	unitWeight weight = 1000
	// At maxWeight a search is already greedy, and more would only lengthen its queue.
	maxWeight = 100 * unitWeight
)

func newWeight(factor float64) weight {
	if !(factor > 1) {
		return unitWeight
	}
	return weight(min(factor*float64(unitWeight)+1e-6, float64(maxWeight)))
}

// times returns the weighted h, rounded down.
func (w weight) times(h int) int { return int(uint(h) * uint(w) / uint(unitWeight)) }

// leastF returns the least g+h of a node whose g+w.times(h) is given.
func (w weight) leastF(weighted int) int { return (weighted*int(unitWeight) + int(w) - 1) / int(w) }
