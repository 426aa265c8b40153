package cluster

import (
	"cmp"
	"log/slog"
	"strings"
	"testing"
	"time"

	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"

	"taquin/data"
	"taquin/internal/dev/testutil"
	"taquin/pdb"
)

// With tables as weak as these, hardBoard outlasts its opening by a whole iteration.
const (
	weak      = "1,2"
	hardBoard = "0 12 3 1/15 13 9 7/5 14 8 4/10 11 2 6"
)

func newSuite() *testsuite.WorkflowTestSuite {
	suite := new(testsuite.WorkflowTestSuite)
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	return suite
}

// newEnvironment returns the SDK's stand-in for a server.
func newEnvironment() *testsuite.TestWorkflowEnvironment {
	env := newSuite().NewTestWorkflowEnvironment()
	return env.SetDataConverter(newConverter()).SetTestTimeout(2 * time.Minute).SetWorkerOptions(worker.Options{DeadlockDetectionTimeout: time.Minute})
}

// testLimits are soon reached. The environment's clock stands still while units run,
// which a gauge takes for ever more workers.
func testLimits() limits { return limits{units: 6, events: 100, bytes: 1 << 20} }

func newTestWorker(t *testing.T, threads int) *Worker {
	return NewWorker(pdb.NewStore(pdb.Config{Dir: t.TempDir()}), threads, func(string) {})
}

// submissionOf makes a job for the goal "last".
func submissionOf(t *testing.T, boards string, settings Settings) *Submission {
	t.Helper()
	settings.LostAfter = cmp.Or(settings.LostAfter, time.Minute)
	d := NewSubmission(weak, pdb.ZeroAware, settings)
	for record, err := range data.Read(strings.NewReader(boards), data.Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		if size := record.Board.Size(); record.Err == nil {
			record.Goal = testutil.Goal(t, "last", size.Width, size.Height)
		}
		if _, err := d.Add(record); err != nil {
			t.Fatal(err)
		}
	}
	return d
}
