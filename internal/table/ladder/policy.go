package ladder

import (
	"math"

	"taquin/internal/table/tableset"
)

// rung is what the policy knows of one set of tables.
type rung struct {
	tableset.Pace
	// bytes is the memory that its tables take, and missing the steps of building those that are not stored.
	bytes   int64
	missing uint64
	// instant tables are made in memory in a moment. The lowest rung's are.
	instant bool
	// built says that the ladder has had it built, and failed that loading it has failed.
	built, failed bool
}

// situation is all that the choice depends on.
type situation struct {
	Constraints
	// rungs go from the weakest to the recommended one.
	rungs []rung
	// memory is what the tables may take.
	memory int64
	// noBuild forbids all but brief builds.
	noBuild bool
	// work is what this board has taken so far, and shared what other boards have
	// taken since the last build. Both count nodes of the tuned search.
	work, shared uint64
}

// Constraints are what a search's options mean for its climb.
type Constraints struct {
	// Hurried says that the search's limits leave no time to stop for a build, unless it is brief.
	Hurried bool
	// Observed says that the search cannot begin again.
	Observed bool
	// Trial is the most work to spend below the best tables that need no build.
	// It is 0 where many boards will repay loading those.
	Trial uint64
}

// Unlimited is the Trial of a lone search that has no limits.
const Unlimited = math.MaxUint64

// step says which tables to search with, and for how long.
type step struct {
	rung int
	// builds says that the tables must first be built.
	builds bool
	// quota, if above 0, is the further work after which to choose again. That choice is a higher rung.
	quota uint64
	// advice, if above 0, is the further work after which to tell the user of the top rung.
	advice uint64
}

const (
	// bytesPerNode is the bytes whose loading one node repays.
	bytesPerNode = 80
	// A rung is built on the way only if the next would cost this many times as much.
	worthStopping = 4
	// adviceWork is the work after which tables too large to build unasked are advised.
	adviceWork = 200e6
)

// cost is the work that repays getting the tables ready.
func (r rung) cost() uint64 { return r.missing/r.PerNode + uint64(r.bytes)/bytesPerNode }

func (s situation) fits(r rung) bool { return r.instant || r.bytes <= s.memory && !r.failed }

func (s situation) isReady(r rung) bool { return s.fits(r) && (r.instant || r.missing == 0) }

// next chooses the tables for the next stretch of a search.
func (s situation) next() step {
	best, total := s.highest(s.isReady), s.work+s.shared

	// Of the rungs above that are worth building, take the highest that is repaid, or else wait for the lowest.
	awaited := 0
	for i := len(s.rungs) - 1; i > best; i-- {
		r := s.rungs[i]
		switch {
		case !s.fits(r), r.missing > r.Longest, s.noBuild && r.missing > r.Brief:
		case awaited > 0 && s.rungs[awaited].cost() < worthStopping*r.cost():
		case total >= r.cost():
			return step{rung: i, builds: true}
		default:
			awaited = i
		}
	}
	if trial, tries := s.trial(best); tries {
		return trial
	}
	chosen, top := step{rung: best}, len(s.rungs)-1
	stops := !s.Observed && (!s.Hurried || s.rungs[awaited].missing <= s.rungs[awaited].Brief)
	if awaited > 0 && stops {
		chosen.quota = s.rungs[awaited].cost() - total
	} else if awaited == 0 && best < top && s.fits(s.rungs[top]) {
		chosen.advice = adviceWork - min(total, adviceWork-1)
	}
	return chosen
}

// trial keeps a lone board below the best rung until its work repays loading that.
func (s situation) trial(best int) (step, bool) {
	// The cheapest tables need no repaying: a search must have some.
	credit := s.rungs[0].cost()
	for _, r := range s.rungs {
		if s.isReady(r) {
			credit = min(credit, r.cost())
		}
	}
	credit = max(credit, s.work)
	repaid := s.highest(func(r rung) bool { return s.isReady(r) && r.cost() <= credit })
	until := s.Trial
	if repaid >= best || s.work >= s.Trial {
		return step{}, false
	}
	for _, r := range s.rungs[repaid+1:] {
		if s.isReady(r) {
			until = min(until, r.cost())
		}
	}
	return step{rung: repaid, quota: until - s.work}, true
}

// highest returns the highest rung that suits, or else the lowest.
func (s situation) highest(suits func(rung) bool) int {
	i := len(s.rungs) - 1
	for i > 0 && !suits(s.rungs[i]) {
		i--
	}
	return i
}
