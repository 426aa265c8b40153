package cluster

import (
	"cmp"
	"context"
	"fmt"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"

	"taquin/internal/app/report"
	"taquin/puzzle"
	"taquin/search"
)

// Results returns the records of the boards that a job has answered so far, in the input's
// order. Every solution in them has been replayed here. [Client.Status] must know the job.
func (c *Client) Results(ctx context.Context, job string) ([]report.Record, error) {
	l := &ledger{answers: map[int]answer{}, unfinished: map[string]string{}}
	if err := c.readHistory(ctx, job, "", l.readJobEvent); err != nil {
		return nil, err
	}
	for id, run := range l.unfinished {
		if err := c.readHistory(ctx, id, run, l.readPageEvent); err != nil {
			return nil, err
		}
	}
	return l.records(), nil
}

func (c *Client) readHistory(ctx context.Context, id, run string, read func(*history.HistoryEvent) error) error {
	events := c.temporal.GetWorkflowHistory(ctx, id, run, false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	for events.HasNext() {
		event, err := events.Next()
		if err != nil {
			return c.explainJob(id, err)
		}
		if err := read(event); err != nil {
			return fmt.Errorf("reading the history of %s: %w", id, err)
		}
	}
	return nil
}

// ledger joins a job's boards to their answers.
type ledger struct {
	manifest manifest
	entries  []entry
	answers  map[int]answer
	// unfinished has the runs of the pages that have not ended, by their names.
	unfinished map[string]string
}

func (l *ledger) readJobEvent(event *history.HistoryEvent) error {
	switch event.GetEventType() {
	case enums.EVENT_TYPE_WORKFLOW_EXECUTION_STARTED:
		return newConverter().FromPayloads(event.GetWorkflowExecutionStartedEventAttributes().GetInput(), &l.manifest)
	case enums.EVENT_TYPE_WORKFLOW_EXECUTION_SIGNALED:
		return l.readPage(event.GetWorkflowExecutionSignaledEventAttributes())
	case enums.EVENT_TYPE_CHILD_WORKFLOW_EXECUTION_STARTED:
		child := event.GetChildWorkflowExecutionStartedEventAttributes().GetWorkflowExecution()
		l.unfinished[child.GetWorkflowId()] = child.GetRunId()
	case enums.EVENT_TYPE_CHILD_WORKFLOW_EXECUTION_COMPLETED:
		delete(l.unfinished, event.GetChildWorkflowExecutionCompletedEventAttributes().GetWorkflowExecution().GetWorkflowId())
		return l.readPageEvent(event)
	}
	return nil
}

func (l *ledger) readPage(signal *history.WorkflowExecutionSignaledEventAttributes) error {
	if signal.GetSignalName() != pageSignal {
		return nil
	}
	var p page
	err := newConverter().FromPayloads(signal.GetInput(), &p)
	if p.First == len(l.entries) {
		l.entries = append(l.entries, p.Entries...)
	}
	return err
}

// readPageEvent takes the answers of a batch or a child that has ended. Other events have none.
func (l *ledger) readPageEvent(event *history.HistoryEvent) error {
	result := cmp.Or(event.GetActivityTaskCompletedEventAttributes().GetResult(), event.GetChildWorkflowExecutionCompletedEventAttributes().GetResult())
	var o outcome
	if err := newConverter().FromPayloads(result, &o); err != nil {
		return err
	}
	return l.add(o)
}

func (l *ledger) add(o outcome) error {
	for _, a := range o.Answers {
		if _, twice := l.answers[a.Index]; twice {
			return fmt.Errorf("internal error: board %d is answered twice", a.Index+1)
		}
		l.answers[a.Index] = a
	}
	return nil
}

func (l *ledger) records() (records []report.Record) {
	for index, e := range l.entries {
		r := report.Record{ID: e.ID, Question: puzzle.Question{Board: e.Board.Board}, KnownLength: e.KnownLength}
		a, answered := l.answers[index]
		switch {
		case e.Refusal != nil:
			r.Goal, r.Status, r.Message = e.Refusal.Goal.Board, report.StatusInvalid, e.Refusal.Message
			if e.Refusal.Unsolvable {
				r.Status = search.StatusUnsolvable
			}
		case answered:
			l.fill(&r, l.manifest.Tables[e.Tables], a)
		default:
			continue
		}
		records = append(records, r)
	}
	return records
}

func (l *ledger) fill(r *report.Record, tables tableSet, a answer) {
	r.Goal = tables.Goal.Board
	r.Result = search.Result{Status: search.StatusLimit, LowerBound: a.Bound, Partition: tables.Partition, H0: a.H0, Generated: a.Generated, Expanded: a.Expanded, Elapsed: a.Elapsed}
	end, err := r.Board.Apply(a.Moves...)
	switch {
	case a.Moves == nil:
		r.Message = cmp.Or(a.Failure, fmt.Sprintf("the limit of %d nodes was reached", l.manifest.Settings.MaxNodes))
	case err != nil || !end.Equal(r.Goal) || len(a.Moves) != a.Bound:
		r.LowerBound, r.Message = 0, fmt.Sprintf("internal error: a worker's answer %v fails its check", a.Moves)
	default:
		r.Status, r.Moves, r.Optimal = search.StatusSolved, a.Moves, true
	}
}
