package cluster

import (
	"errors"
	"strings"
	"testing"
	"time"

	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"

	"taquin/internal/engine/ida"
)

// runUnit runs one attempt of a unit, after the heartbeat of an earlier one unless that is nil.
func runUnit[R any](w *Worker, name string, input, heartbeat any) (result R, err error) {
	env := newSuite().NewTestActivityEnvironment().SetDataConverter(newConverter())
	w.register(unitRegistry{env}, defaultLimits())
	if heartbeat != nil {
		env.SetHeartbeatDetails(heartbeat)
	}
	value, err := env.ExecuteActivity(name, input)
	if err == nil {
		err = value.Get(&result)
	}
	return result, err
}

type unitRegistry struct {
	*testsuite.TestActivityEnvironment
}

func (unitRegistry) RegisterWorkflowWithOptions(any, workflow.RegisterOptions) {}

func must[R any](t *testing.T, w *Worker, name string, input, heartbeat any) R {
	t.Helper()
	result, err := runUnit[R](w, name, input, heartbeat)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func problemOf(t *testing.T, w *Worker, board string) problem {
	d := submissionOf(t, board, Settings{Unit: time.Minute})
	s := problem{d.manifest.Settings, d.manifest.Tables[0], task{Board: d.pages[0].Entries[0].Board}}
	s.Tables.Digests = must[[]string](t, w, digestActivity, s.Tables, nil)
	return s
}

func TestSweep(t *testing.T) {
	w := newTestWorker(t, 2)
	s := problemOf(t, w, hardBoard)
	o := must[opening](t, w, openActivity, s, nil)
	input := sweepInput{Problem: s, Fingerprint: o.Fingerprint, Bound: o.Bound - 2, Roots: span{0, o.Cuts[shares]}, Budget: time.Hour}
	whole := must[sweepResult](t, w, sweepActivity, input, nil)

	t.Run("goes on from a heartbeat", func(t *testing.T) {
		opened, err := w.open(t.Context(), s)
		if err != nil {
			t.Fatal(err)
		}
		// The lost attempt finishes a root, however its threads are scheduled, and stops in the middle of others.
		lost, sweep := errors.New("lost"), &ida.Sweep{Bound: input.Bound, End: 1}
		if err := opened.search.RunSweep(sweep, w.cores(), func(uint64) error { return nil }, nil); err != nil {
			t.Fatal(err)
		}
		sweep.End = input.Roots.End
		err = opened.search.RunSweep(sweep, w.cores(), func(generated uint64) error {
			if generated > whole.Generated/2 {
				return lost
			}
			return nil
		}, nil)
		heartbeat := progressOf(sweep, time.Minute)
		if err != lost || heartbeat.End == 0 {
			t.Fatal(err, heartbeat)
		}
		if resumed := must[sweepResult](t, w, sweepActivity, input, heartbeat); resumed.Count != whole.Count || resumed.Elapsed < time.Minute {
			t.Errorf("got %+v, want the counts of %+v", resumed, whole)
		}
	})
	t.Run("refuses other roots", func(t *testing.T) {
		input.Fingerprint++
		if _, err := runUnit[sweepResult](w, sweepActivity, input, nil); !strings.Contains(failureOf(err).Error(), "splits the board differently") || w.unfit.Err() == nil {
			t.Error(err)
		}
	})
}

func TestBatchGoesOnFromAHeartbeat(t *testing.T) {
	w := newTestWorker(t, 1)
	s := problemOf(t, w, "8 6 7/2 5 4/3 0 1")
	input := batchInput{s.Settings, s.Tables, []task{{0, 0, s.Task.Board}, {1, 0, s.Task.Board}}}
	heartbeat := batchResult{Hard: []hardTask{{Task: input.Tasks[0]}}}
	if r := must[batchResult](t, w, batchActivity, input, heartbeat); len(r.Hard) != 1 || len(r.Answers) != 1 || r.Answers[0].Index != 1 || len(r.Answers[0].Moves) != 31 {
		t.Errorf("got %+v", r)
	}
}

func TestEveryUnitChecksTheDigests(t *testing.T) {
	s := problemOf(t, newTestWorker(t, 1), hardBoard)
	s.Tables.Digests[0] = "other"
	for name, input := range map[string]any{
		batchActivity: batchInput{s.Settings, s.Tables, []task{s.Task}},
		openActivity:  s,
		sweepActivity: sweepInput{Problem: s},
	} {
		w := newTestWorker(t, 1)
		if _, err := runUnit[any](w, name, input, nil); !strings.Contains(failureOf(err).Error(), "differ from the job's") || w.unfit.Err() == nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
