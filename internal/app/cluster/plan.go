package cluster

import (
	"cmp"
	"slices"
	"time"
)

// shares is the number of parts of equal weight into which a board's roots are cut.
const shares = 8192

// cutsOf returns, for each share, the root at which it begins, and then the number of roots.
func cutsOf(weights []uint32) []int {
	var total, before uint64
	for _, weight := range weights {
		total += uint64(weight)
	}
	cuts := make([]int, 0, shares+1)
	for root, weight := range weights {
		for len(cuts) < shares && uint64(len(cuts))*total <= before*shares {
			cuts = append(cuts, root)
		}
		before += uint64(weight)
	}
	for len(cuts) <= shares {
		cuts = append(cuts, len(weights))
	}
	return cuts
}

// span is the roots from First up to End.
type span struct{ First, End int }

// work is some nodes, and the time that they took.
type work struct {
	Nodes uint64
	Time  time.Duration
}

// plan cuts each iteration of a split search into units. It hands the roots out in
// order, as the most promising come first, and sizes units by guided self-scheduling
// (Polychronopoulos & Kuck, 1987): they shrink towards an iteration's end.
type plan struct {
	Cuts    []int
	Waiting []span // in order

	// Previous is the nodes of the last iteration, and Current the work of this one.
	Previous uint64
	Current  work
	// RecentShares took RecentTime. Older units fade out of both.
	RecentShares int
	RecentTime   time.Duration
	// Searched counts the shares that are finished.
	Searched int
}

// newPlan begins the first iteration. The work before it serves only to size its units.
func newPlan(cuts []int, before work) *plan {
	const usualGrowth = 6
	p := &plan{Cuts: cuts, Previous: before.Nodes / usualGrowth, Current: before}
	p.begin()
	return p
}

// scale has no sum in it, which some processors would fuse and so round differently in a replay.
func scale[N int | uint64](d time.Duration, times, over N) time.Duration {
	return time.Duration(min(float64(d)*float64(times)/float64(max(over, 1)), 1<<60))
}

// begin makes all roots wait, for the next iteration.
func (p *plan) begin() {
	const leastGrowth, mostGrowth, priorShares = 2, 10, shares / 64
	growth := min(max(p.Current.Nodes/max(p.Previous, 1), leastGrowth), mostGrowth)
	p.RecentShares, p.RecentTime = priorShares, scale(p.Current.Time, priorShares*growth, shares)
	p.Previous, p.Current, p.Searched = p.Current.Nodes, work{}, 0
	p.Waiting = []span{{0, p.Cuts[shares]}}
}

// shareOf returns the number of shares that lie wholly before a root.
func (p *plan) shareOf(root int) int {
	next, _ := slices.BinarySearch(p.Cuts, root+1)
	return next - 1
}

func (p *plan) sharesIn(s span) int { return p.shareOf(s.End) - p.shareOf(s.First) }

// searched returns the part of this iteration that is finished.
func (p *plan) searched() float64 { return float64(p.Searched) / shares }

// take removes the next unit from the waiting roots, and returns how long it should
// last. The board has had the time spent so far.
func (p *plan) take(settings Settings, workers int, spent time.Duration) (span, time.Duration) {
	waiting := 0
	for _, s := range p.Waiting {
		waiting += p.sharesIn(s)
	}
	// Units beside the one that finds the solution are wasted, so they stay a small part of the whole.
	length := min(settings.Unit, spent/time.Duration(8*workers), scale(p.RecentTime, waiting, p.RecentShares*2*workers))
	length = max(length, settings.shortestUnit())
	wanted := int(min(scale(length, p.RecentShares, 1)/max(p.RecentTime, 1), shares))

	unit := p.Waiting[0]
	// A scrap of less than half a unit goes with it.
	if p.sharesIn(unit) > wanted+wanted/2 {
		unit.End = min(unit.End, p.Cuts[p.shareOf(unit.First)+max(wanted, 1)])
	}
	p.Waiting[0].First = unit.End
	if unit.End == p.Waiting[0].End {
		p.Waiting = p.Waiting[1:]
	}
	return unit, length
}

// finish records a unit that searched its roots up to end. The rest wait again.
func (p *plan) finish(unit span, end int, done work) {
	if end < unit.End {
		place, _ := slices.BinarySearchFunc(p.Waiting, end, func(s span, root int) int { return cmp.Compare(s.First, root) })
		p.Waiting = slices.Insert(p.Waiting, place, span{end, unit.End})
	}
	searched := p.sharesIn(span{unit.First, end})
	p.Searched += searched
	p.Current = work{p.Current.Nodes + done.Nodes, p.Current.Time + done.Time}
	p.RecentShares = max(1, p.RecentShares-p.RecentShares/4+searched)
	p.RecentTime = p.RecentTime - p.RecentTime/4 + done.Time
}
