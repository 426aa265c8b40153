package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"taquin/internal/invalid"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
)

// State says whether a job runs, or how it ended.
type State string

// The states of a job.
const (
	Running   State = "running"
	Done      State = "done"
	Cancelled State = "cancelled"
	Failed    State = "failed"
)

// Status describes a job. It marshals to the JSON of the command status.
type Status struct {
	Job      string  `json:"job"`
	State    State   `json:"state"`
	Boards   int     `json:"boards"`
	Answered int     `json:"answered"`
	Seconds  float64 `json:"seconds"`
	// Workers, RunningUnits and Searches are set while the job runs.
	Workers      int            `json:"workers"`
	RunningUnits int            `json:"running_units"`
	Units        int            `json:"units"`
	UnitSeconds  float64        `json:"unit_seconds"`
	LongestUnit  float64        `json:"longest_unit_seconds"`
	Searches     []SearchStatus `json:"searches,omitempty"`
	// Messages says why the job failed, or what stands in its way.
	Messages []string `json:"messages,omitempty"`
}

// SearchStatus describes a split search that runs.
type SearchStatus struct {
	// Position is the board's in the input, from 1.
	Position int `json:"position"`
	Bound    int `json:"bound"`
	// Searched estimates the part of this bound that is finished.
	Searched  float64 `json:"searched"`
	Generated uint64  `json:"generated"`
}

type description = workflowservice.DescribeWorkflowExecutionResponse

func (c *Client) describe(ctx context.Context, id string) (*description, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	described, err := c.temporal.DescribeWorkflow(ctx, id, "")
	if err != nil {
		return nil, err
	}
	return described.RawResponse, nil
}

func (c *Client) describeJob(ctx context.Context, job string) (*description, error) {
	if !validName.MatchString(job) {
		return nil, invalid.Errorf("job %q is not a job's name", job)
	}
	d, err := c.describe(ctx, job)
	if err != nil {
		return nil, c.explainJob(job, err)
	}
	if d.GetWorkflowExecutionInfo().GetType().GetName() != jobWorkflow {
		return nil, invalid.Errorf("job %q is a workflow of another program", job)
	}
	return d, nil
}

func stateOf(d *description) State {
	switch d.GetWorkflowExecutionInfo().GetStatus() {
	case enums.WORKFLOW_EXECUTION_STATUS_COMPLETED:
		return Done
	case enums.WORKFLOW_EXECUTION_STATUS_CANCELED, enums.WORKFLOW_EXECUTION_STATUS_TERMINATED:
		return Cancelled
	case enums.WORKFLOW_EXECUTION_STATUS_FAILED, enums.WORKFLOW_EXECUTION_STATUS_TIMED_OUT:
		return Failed
	}
	return Running
}

// Status returns the state of a job.
func (c *Client) Status(ctx context.Context, job string) (Status, error) {
	d, err := c.describeJob(ctx, job)
	if err != nil {
		return Status{}, err
	}
	info := d.GetWorkflowExecutionInfo()
	s := Status{Job: job, State: stateOf(d)}
	if err := c.addProgress(ctx, &s, d); err != nil {
		return s, c.explain(err)
	}
	slices.SortFunc(s.Searches, func(a, b SearchStatus) int { return a.Position - b.Position })
	end := info.GetCloseTime().AsTime()
	switch s.State {
	case Running:
		end = time.Now()
		err = c.addWorkers(ctx, &s, info.GetTaskQueue())
	case Failed:
		s.Messages = []string{fmt.Sprint(failureOf(c.temporal.GetWorkflow(ctx, job, "").Get(ctx, nil)).error)}
	}
	s.Seconds = max(0, end.Sub(info.GetStartTime().AsTime()).Seconds())
	return s, c.explain(err)
}

// addProgress adds what a workflow and its running children have done.
func (c *Client) addProgress(ctx context.Context, s *Status, d *description) error {
	var p progress
	memo := d.GetWorkflowExecutionInfo().GetMemo().GetFields()[progressMemo]
	if memo != nil {
		if err := newConverter().FromPayload(memo, &p); err != nil {
			return err
		}
	}
	s.Boards, s.Answered = s.Boards+p.Boards, s.Answered+p.Answered
	s.Units += p.Units.Count
	s.UnitSeconds += p.Units.Total.Seconds()
	s.LongestUnit = max(s.LongestUnit, p.Units.Longest.Seconds())
	if stateOf(d) == Running {
		if p.Search != nil {
			s.Searches = append(s.Searches, *p.Search)
		}
		s.addUnits(d)
	}
	for _, child := range d.GetPendingChildren() {
		described, err := c.describe(ctx, child.GetWorkflowId())
		if _, unborn := errors.AsType[*serviceerror.NotFound](err); unborn {
			continue
		} else if err != nil {
			return err
		}
		if err := c.addProgress(ctx, s, described); err != nil {
			return err
		}
	}
	return nil
}

func (s *Status) addUnits(d *description) {
	for _, unit := range d.GetPendingActivities() {
		if unit.GetState() == enums.PENDING_ACTIVITY_STATE_STARTED {
			s.RunningUnits++
		}
		// A worker that was stopped or lost is routine.
		last := unit.GetLastFailure()
		kind := last.GetApplicationFailureInfo().GetType()
		if kind != "" && kind != unitInterrupted && !slices.Contains(s.Messages, last.GetMessage()) {
			s.Messages = append(s.Messages, last.GetMessage())
		}
	}
}

// pollPeriod is a little more than the minute for which a worker's request for work lasts.
const pollPeriod = 90 * time.Second

// addWorkers counts the workers that have lately asked a queue for work.
func (c *Client) addWorkers(ctx context.Context, s *Status, queue string) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	workers := map[string]bool{}
	for _, kind := range []enums.TaskQueueType{enums.TASK_QUEUE_TYPE_WORKFLOW, enums.TASK_QUEUE_TYPE_ACTIVITY} {
		described, err := c.temporal.DescribeTaskQueue(ctx, queue, kind)
		if err != nil {
			return err
		}
		for _, poller := range described.GetPollers() {
			if time.Since(poller.GetLastAccessTime().AsTime()) < pollPeriod {
				workers[poller.GetIdentity()] = true
			}
		}
	}
	s.Workers = len(workers)
	if s.Workers == 0 && s.RunningUnits == 0 {
		s.Messages = append(s.Messages, fmt.Sprintf("no workers serve the queue %s, so the job waits; start one with 'solve-cluster worker --queue %[1]s'", queue))
	}
	return nil
}

// Wait returns when a job has ended. Every few seconds it gives watch the job's
// status, or the error of a server that is away; it outwaits such a server.
func (c *Client) Wait(ctx context.Context, job string, watch func(Status, error)) error {
	const leastPause, watchEvery = 200 * time.Millisecond, 3 * time.Second
	started := time.Now()
	for watched := started; ; {
		d, err := c.describeJob(ctx, job)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil && stateOf(d) != Running:
			return nil
		case err != nil && !isOutage(err):
			return err
		case err != nil:
			watch(Status{}, err)
		case time.Since(watched) >= watchEvery:
			watch(c.Status(ctx, job))
			watched = time.Now()
		}
		// A job of days is not worth five requests a second.
		select {
		case <-time.After(min(max(time.Since(started)/500, leastPause), watchEvery)):
		case <-ctx.Done():
		}
	}
}

func isOutage(err error) bool {
	_, unavailable := errors.AsType[*serviceerror.Unavailable](err)
	_, late := errors.AsType[*serviceerror.DeadlineExceeded](err)
	_, overloaded := errors.AsType[*serviceerror.ResourceExhausted](err)
	return unavailable || late || overloaded || errors.Is(err, context.DeadlineExceeded)
}
