package cluster

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"

	"taquin/internal/app/report"
	"taquin/internal/dev/testutil"
	"taquin/puzzle"
	"taquin/search"
)

// runSubmission runs a job with a real worker, and joins the pages' answers as a client does.
func runSubmission(t *testing.T, env *testsuite.TestWorkflowEnvironment, w *Worker, d *Submission) []report.Record {
	t.Helper()
	w.register(env, testLimits())
	l := &ledger{manifest: d.manifest, answers: map[int]answer{}}
	env.RegisterDelayedCallback(func() {
		for _, p := range d.pages {
			l.entries = append(l.entries, p.Entries...)
			// A client that retries may send a page twice.
			env.SignalWorkflow(pageSignal, p)
			env.SignalWorkflow(pageSignal, p)
		}
	}, 0)
	env.SetOnChildWorkflowCompletedListener(func(child *workflow.Info, result converter.EncodedValue, err error) {
		if child.WorkflowType.Name != pageWorkflow || err != nil {
			return
		}
		var o outcome
		if err := result.Get(&o); err != nil {
			t.Error(err)
		}
		if err := l.add(o); err != nil {
			t.Error(err)
		}
	})
	env.ExecuteWorkflow(jobWorkflow, d.manifest)
	if err := env.GetWorkflowError(); err != nil {
		t.Fatal(err)
	}
	records := l.records()
	if len(records) != d.manifest.Boards {
		t.Fatalf("%d records of %d boards", len(records), d.manifest.Boards)
	}
	return records
}

func TestFileAgreesWithBreadthFirstSearch(t *testing.T) {
	var boards strings.Builder
	var lengths []int
	space := testutil.Space(testutil.Goal(t, "last", 4, 2))
	for i := 0; i < len(space); i += 9 {
		fmt.Fprintln(&boards, space[i].Board)
		lengths = append(lengths, space[i].Length)
	}
	// Units this short hand boards back.
	d := submissionOf(t, boards.String()+"1 2 3/4 5 6/8 7 0\n1 2 3/4 4 6/7 5 8\n", Settings{Unit: 5 * time.Millisecond})
	if len(d.pages) < 2 {
		t.Fatal("the job has one page")
	}
	records := runSubmission(t, newEnvironment(), newTestWorker(t, 2), d)
	for i, length := range lengths {
		if r := records[i]; r.ID != fmt.Sprint(i+1) || !r.Optimal || len(r.Moves) != length {
			t.Fatalf("board %d needs %d moves, got %+v", i+1, length, r)
		}
	}
	if rest := records[len(lengths):]; rest[0].Status != search.StatusUnsolvable || rest[1].Status != report.StatusInvalid {
		t.Errorf("got %+v", rest)
	}
}

// A root that was skipped or searched twice would change its iteration's count.
func TestSplitSearchDoesTheWorkOfOneMachine(t *testing.T) {
	if !testutil.All() {
		t.Skip("skipped: a whole split search needs TAQUIN_TEST_ALL=1")
	}
	w, env := newTestWorker(t, 2), newEnvironment()
	bounds, got := map[string]int{}, map[int]uint64{}
	env.SetOnActivityStartedListener(func(unit *activity.Info, _ context.Context, args converter.EncodedValues) {
		var input sweepInput
		if unit.ActivityType.Name == sweepActivity && args.Get(&input) == nil {
			bounds[unit.ActivityID] = input.Bound
		}
	})
	env.SetOnActivityCompletedListener(func(unit *activity.Info, value converter.EncodedValue, err error) {
		var result sweepResult
		if unit.ActivityType.Name == sweepActivity && err == nil && value.Get(&result) == nil {
			got[bounds[unit.ActivityID]] += result.Generated
		}
	})
	r := runSubmission(t, env, w, submissionOf(t, hardBoard+"\n1 2/0 3", Settings{Unit: 50 * time.Millisecond}))[0]

	alone, err := w.solver.Solve(t.Context(), r.Board, r.Goal, search.Options{Partition: weak})
	if err != nil || !r.Optimal || len(r.Moves) != len(alone.Moves) || r.H0 != alone.H0 {
		t.Fatalf("got %+v, want %+v: %v", r.Result, alone, err)
	}
	delete(got, len(r.Moves))
	want := map[int]uint64{}
	for _, iteration := range alone.Iterations {
		if got[iteration.Bound] > 0 {
			want[iteration.Bound] = iteration.Generated
		}
	}
	if len(want) == 0 || !maps.Equal(got, want) {
		t.Errorf("the nodes under each bound are %v, want %v", got, want)
	}
}

func TestNodeLimitClaimsNoAnswer(t *testing.T) {
	for name, boards := range map[string]string{"split": hardBoard, "in a batch": hardBoard + "\n1 2/0 3"} {
		r := runSubmission(t, newEnvironment(), newTestWorker(t, 1), submissionOf(t, boards, Settings{Unit: time.Minute, MaxNodes: 100_000}))[0]
		if r.Status != search.StatusLimit || r.Optimal || r.Moves != nil || r.LowerBound < r.H0 || r.LowerBound > 56 {
			t.Errorf("%s: got %+v", name, r.Result)
		}
	}
}

func TestBrokenSubmissionFails(t *testing.T) {
	env := newEnvironment()
	newTestWorker(t, 1).register(env, testLimits())
	env.ExecuteWorkflow(jobWorkflow, submissionOf(t, hardBoard, Settings{Unit: time.Second}).manifest)
	if cause := failureOf(env.GetWorkflowError()).Error(); !strings.Contains(cause, "broke off after 0 of 1 boards") {
		t.Error(cause)
	}
}

func TestAWrongAnswerIsNotPassedOn(t *testing.T) {
	d := submissionOf(t, strings.Repeat("1 2/0 3\n", 4), Settings{})
	l := &ledger{manifest: d.manifest, entries: d.pages[0].Entries, answers: map[int]answer{
		0: {Moves: puzzle.Path{puzzle.Right}, Bound: 1},
		1: {Moves: puzzle.Path{puzzle.Up}, Bound: 1},
		2: {Moves: puzzle.Path{puzzle.Left}, Bound: 1},
		3: {Moves: puzzle.Path{puzzle.Right, puzzle.Left, puzzle.Right}, Bound: 1},
	}}
	records := l.records()
	for _, wrong := range records[1:] {
		wantGivenUp(t, []report.Record{records[0], wrong}, 1, "fails its check")
	}
}
