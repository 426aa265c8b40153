// Package tablepolicy chooses a search's tables when the user names none.
//
// Stronger tables make a search several times shorter, but take time to load or to
// build, and nobody knows beforehand how hard a board is. So a search climbs a
// ladder of partitions: it moves up once it has worked about half as long as the
// move would take. Work is counted in nodes, never in time, so that the same
// command on the same tables takes the same steps.
package tablepolicy

import "math"

// Rung is one partition of the ladder.
type Rung struct {
	// Bytes is the memory that its tables take.
	Bytes int64
	// Missing counts the placings of those that are not stored.
	Missing uint64
	// Small tables are made in memory in a moment. The lowest rung is small.
	Small bool
	// Failed says that building it has failed.
	Failed bool
}

// Situation is all that the choice depends on.
type Situation struct {
	// Rungs go from the weakest to the recommended one.
	Rungs []Rung
	// Memory is what the tables may take.
	Memory int64
	// NoBuild forbids building tables that are not small.
	NoBuild bool
	// Hurried says that the search's limits leave no time to stop for a build.
	Hurried bool
	// Patience is the most work to spend below the best tables that need no long
	// build. It is 0 where many boards will repay loading those.
	Patience uint64
	// Work is what this board has taken so far, and Shared what other boards have
	// taken since the last build. Both count nodes of the tuned search.
	Work, Shared uint64
}

// Unlimited is the Patience of a search that has no limits.
const Unlimited = math.MaxUint64

// Choice says which tables to search with, and for how long.
type Choice struct {
	Rung int
	// Builds says that the tables must first be built and stored.
	Builds bool
	// Quota, if above 0, is the further work after which to choose again. That choice is a higher rung.
	Quota uint64
	// Advice, if above 0, is the further work after which to tell the user of the top rung.
	Advice uint64
}

const (
	// So many placings are built, and so many bytes loaded, in the time of two nodes.
	// A small table takes longer for each placing.
	placingsPerNode      = 16
	smallPlacingsPerNode = 5
	bytesPerNode         = 80
	// buildLimit is the most placings that are built unasked: some seconds' work.
	buildLimit = 1500e6
	// adviceWork is the work after which tables too large to build unasked are advised.
	adviceWork = 200e6
)

// cost is the work that repays getting the tables ready.
func (r Rung) cost() uint64 {
	if r.Small {
		return r.Missing/smallPlacingsPerNode + uint64(r.Bytes)/bytesPerNode
	}
	return r.Missing/placingsPerNode + uint64(r.Bytes)/bytesPerNode
}

// Next chooses the tables for the next stretch of a search.
func Next(s Situation) Choice {
	fits := func(r Rung) bool { return r.Small || r.Bytes <= s.Memory && !r.Failed }
	ready := func(r Rung) bool { return fits(r) && (r.Small || r.Missing == 0) }
	best := s.highest(ready)
	worthBuilding := s.highest(func(r Rung) bool { return fits(r) && !s.NoBuild && r.Missing <= buildLimit })
	total := s.Work + s.Shared

	if worthBuilding > best && total >= s.Rungs[worthBuilding].cost() {
		return Choice{Rung: worthBuilding, Builds: true}
	}
	// The cheapest tables need no repaying: a search must have some.
	credit := s.Rungs[0].cost()
	for _, r := range s.Rungs {
		if ready(r) {
			credit = min(credit, r.cost())
		}
	}
	credit = max(credit, s.Work)
	if repaid := s.highest(func(r Rung) bool { return ready(r) && r.cost() <= credit }); repaid < best && s.Work < s.Patience {
		until := s.Patience
		for _, r := range s.Rungs[repaid+1:] {
			if ready(r) {
				until = min(until, r.cost())
			}
		}
		return Choice{Rung: repaid, Quota: until - s.Work}
	}
	choice, top := Choice{Rung: best}, len(s.Rungs)-1
	switch {
	case worthBuilding > best && !s.Hurried:
		choice.Quota = s.Rungs[worthBuilding].cost() - total
	case worthBuilding <= best && best < top && fits(s.Rungs[top]):
		choice.Advice = adviceWork - min(total, adviceWork-1)
	}
	return choice
}

// highest returns the highest rung that suits, or else the lowest.
func (s Situation) highest(suits func(Rung) bool) int {
	rung := len(s.Rungs) - 1
	for rung > 0 && !suits(s.Rungs[rung]) {
		rung--
	}
	return rung
}
