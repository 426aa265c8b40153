package cluster

import (
	"go.temporal.io/sdk/workflow"

	"taquin/internal/engine/ida"
)

// problem is what a worker needs to open a board's search.
type problem struct {
	Settings Settings
	Tables   tableSet
	Task     task
}

// searchState is the input of a split search, and all that it carries to a fresh history.
type searchState struct {
	// The tags are the names in the histories of running jobs.
	Problem problem  `json:"Subject"`
	Hard    hardTask `json:"Trial"`

	// Plan is nil until the board has been opened.
	Plan        *plan
	Fingerprint uint64
	Gauge       gauge
	Answer      answer
	Units       Units
}

// searchFlow is the workflow of one split search. Its invariant: every root is, under
// the plan's bound, either waiting in the plan, in a running unit, or searched in vain.
// The bound rises only when the first two are empty, so any solution is optimal.
type searchFlow struct {
	*flow
	searchState
}

func (limit limits) runSearch(ctx workflow.Context, state searchState) (outcome, error) {
	f, cancel := limit.newFlow(ctx, state.Problem.Settings)
	defer cancel()
	s := &searchFlow{f, state}
	if s.Plan != nil {
		s.gauge = s.Gauge
	} else if err := s.open(); isGivenUp(err) {
		s.Answer = answer{Index: s.Problem.Task.Index, H0: s.Hard.H0, Bound: s.Hard.Bound, Count: totalOf(s.Hard.Finished), Elapsed: s.Hard.Elapsed}
		s.giveUp(err)
	} else if err != nil {
		return outcome{}, err
	}
	for s.Answer.Moves == nil && s.Answer.Failure == "" && !s.Problem.Settings.exhausted(s.Answer.Count) {
		if s.units == 0 && len(s.Plan.Waiting) == 0 {
			s.Plan.raiseBound()
			s.Answer.Bound = s.Plan.Bound
		}
		s.publish(progress{Units: s.Units, Search: &SearchStatus{s.Answer.Index + 1, s.Plan.Bound, s.Plan.searched(), s.Answer.Generated}})
		info := workflow.GetInfo(ctx)
		full := info.GetCurrentHistoryLength() >= limit.events || info.GetCurrentHistorySize() >= limit.bytes
		if full && s.units == 0 {
			s.Gauge = s.gauge
			return outcome{}, workflow.NewContinueAsNewError(ctx, searchWorkflow, s.searchState)
		}
		for !full && len(s.Plan.Waiting) > 0 && s.units < s.gauge.window() {
			s.startSweep()
		}
		if !s.step() {
			return outcome{}, s.err
		}
	}
	return outcome{[]answer{s.Answer}, s.Units}, nil
}

func (s *searchFlow) open() error {
	var o opening
	if err := s.execute(openActivity, s.Problem, &o); err != nil {
		return err
	}
	s.Fingerprint, s.Units = o.Fingerprint, oneUnit(o.Elapsed)
	s.Answer = answer{Index: s.Problem.Task.Index, Moves: o.Moves, H0: o.H0, Bound: o.Bound, Elapsed: s.Hard.Elapsed + o.Elapsed}
	finished := o.Iterations
	if o.Moves == nil {
		speed := work{totalOf(finished).Generated, o.Elapsed}
		// The bounds that the batch finished need no second search.
		if s.Hard.Bound > o.Bound {
			s.Answer.Bound, finished = s.Hard.Bound, s.Hard.Finished
		}
		s.Plan = newPlan(o.Cuts, s.Answer.Bound, finished, speed)
	}
	s.Answer.Count = totalOf(finished)
	return nil
}

func totalOf(iterations []ida.Iteration) (total ida.Count) {
	for _, iteration := range iterations {
		total = sum(total, iteration.Count)
	}
	return total
}

func sum(a, b ida.Count) ida.Count {
	return ida.Count{Generated: a.Generated + b.Generated, Expanded: a.Expanded + b.Expanded}
}

func (s *searchFlow) startSweep() {
	roots, length := s.Plan.take(s.Problem.Settings, s.gauge.Workers, s.Answer.Elapsed)
	input := sweepInput{Problem: s.Problem, Fingerprint: s.Fingerprint, Bound: s.Plan.Bound, Roots: roots, Budget: length * 3 / 2}
	startUnit(s.flow, sweepActivity, input, len(s.Plan.Waiting) > 0, func(result sweepResult) {
		s.Plan.finish(roots, result.End, work{result.Generated, result.Elapsed})
		s.Units.add(oneUnit(result.busy()))
		s.Answer.Count = sum(s.Answer.Count, result.Count)
		s.Answer.Elapsed += result.Elapsed
		s.Answer.Moves = result.Moves
	}, s.giveUp)
}

// giveUp ends the search at the bound that it has proven.
func (s *searchFlow) giveUp(err error) { s.Answer.Failure = givenUpFor(err) }
