package cluster

import (
	"go.temporal.io/sdk/workflow"
)

// problem is what a worker needs to open a board's search.
type problem struct {
	Settings Settings
	Tables   tableSet
	Task     task
}

// searchState is the input of a split search, and all that it carries to a fresh history.
type searchState struct {
	Problem problem
	Answer  answer
	Units   tally

	// Plan is nil until the board has been opened.
	Plan        *plan
	Fingerprint uint64
	Gauge       gauge
}

// searchFlow is the workflow of one split search. Its invariant: every root is, under
// the answer's bound, either waiting in the plan, in a running unit, or searched in vain.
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
	} else if err := s.open(); err != nil {
		return outcome{}, err
	}
	for !s.Problem.Settings.settles(s.Answer) {
		if s.units == 0 && len(s.Plan.Waiting) == 0 {
			// The lengths of all of a board's solutions have one parity.
			s.Answer.Bound += 2
			s.Plan.begin()
		}
		s.publish(progress{Units: s.Units, Search: &SearchStatus{s.Answer.Index + 1, s.Answer.Bound, s.Plan.searched(), s.Answer.Generated}})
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

// open plans the search from the greater bound of the batch and the opening.
func (s *searchFlow) open() error {
	var o opening
	if err := s.execute(openActivity, s.Problem, &o); err != nil {
		if failureOf(err).kind == unitHopeless {
			return err
		}
		s.giveUp(failureOf(err))
		return nil
	}
	s.Fingerprint, s.Units = o.Fingerprint, oneUnit(o.Elapsed)
	s.Answer.add(o.answer)
	if o.Moves == nil {
		s.Plan = newPlan(o.Cuts, work{s.Answer.Generated, s.Answer.Elapsed})
	}
	return nil
}

func (s *searchFlow) startSweep() {
	roots, length := s.Plan.take(s.Problem.Settings, s.gauge.Workers, s.Answer.Elapsed)
	input := sweepInput{Problem: s.Problem, Fingerprint: s.Fingerprint, Bound: s.Answer.Bound, Roots: roots, Budget: length * 3 / 2}
	startUnit(s.flow, sweepActivity, input, len(s.Plan.Waiting) > 0, func(result sweepResult) {
		s.Plan.finish(roots, result.End, work{result.Generated, result.Elapsed})
		s.Units.add(oneUnit(result.busy()))
		s.Answer.add(result.answer)
	}, s.giveUp)
}

// giveUp ends the search at the bound that it has proven.
func (s *searchFlow) giveUp(last failure) { s.Answer.Failure = last.givenUp() }
