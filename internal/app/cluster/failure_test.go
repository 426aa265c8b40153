package cluster

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"

	"taquin/internal/app/report"
	"taquin/search"
)

// saboteur fails the attempts for whose input it returns an error.
type saboteur struct {
	interceptor.WorkerInterceptorBase
	fault func(input any) error
}

type sabotagedUnit struct {
	interceptor.ActivityInboundInterceptorBase
	*saboteur
}

func (s *saboteur) InterceptActivity(_ context.Context, next interceptor.ActivityInboundInterceptor) interceptor.ActivityInboundInterceptor {
	return &sabotagedUnit{interceptor.ActivityInboundInterceptorBase{Next: next}, s}
}

func (u *sabotagedUnit) ExecuteActivity(ctx context.Context, in *interceptor.ExecuteActivityInput) (any, error) {
	if err := u.fault(in.Args[0]); err != nil {
		return nil, err
	}
	return u.Next.ExecuteActivity(ctx, in)
}

func runSabotaged(t *testing.T, boards string, unit time.Duration, fault func(input any) error) []report.Record {
	options := worker.Options{DeadlockDetectionTimeout: time.Minute, Interceptors: []interceptor.WorkerInterceptor{&saboteur{fault: fault}}}
	return runSubmission(t, newEnvironment().SetWorkerOptions(options), newTestWorker(t, 1), submissionOf(t, boards, Settings{Unit: unit}))
}

func wantGivenUp(t *testing.T, records []report.Record, position int, cause string) {
	t.Helper()
	for i, r := range records {
		if i != position && !r.Optimal || i == position && (r.Status != search.StatusLimit || r.Optimal || r.Moves != nil || !strings.Contains(r.Message, cause)) {
			t.Errorf("%s: board %d has %+v", cause, i+1, r.Result)
		}
	}
}

func TestOnlyTheBoardThatFailsABatchIsGivenUp(t *testing.T) {
	const poisoned = 25
	for cause, err := range map[string]error{
		"died":      temporal.NewTimeoutError(enums.TIMEOUT_TYPE_HEARTBEAT, nil),
		"no memory": temporal.NewApplicationError("no memory", unitFailed),
	} {
		records := runSabotaged(t, strings.Repeat("1 2 3/4 5 6/0 7 8\n", 40), time.Minute, func(input any) error {
			if batch, is := input.(batchInput); is && slices.ContainsFunc(batch.Tasks, func(t task) bool { return t.Index == poisoned }) {
				return err
			}
			return nil
		})
		wantGivenUp(t, records, poisoned, cause)
	}
}

func TestASplitBoardIsGivenUpAtItsProvenBound(t *testing.T) {
	for _, stage := range []string{openActivity, sweepActivity} {
		records := runSabotaged(t, hardBoard+"\n1 2/0 3", 10*time.Millisecond, func(input any) error {
			// On a slow machine the easy board is split too.
			opened, opens := input.(problem)
			_, sweeps := input.(sweepInput)
			if sweeps || opens && stage == openActivity && opened.Task.Index == 0 {
				return errors.New(stage + " fails")
			}
			return nil
		})
		wantGivenUp(t, records, 0, stage+" fails")
		if r := records[0]; r.H0 == 0 || r.LowerBound < r.H0 || r.LowerBound > 56 {
			t.Errorf("%s: got %+v", stage, r.Result)
		}
	}
}

func TestInterruptionsGiveNothingUp(t *testing.T) {
	var attempts atomic.Int64
	records := runSabotaged(t, "1 2/0 3\n0 2/1 3", time.Minute, func(any) error {
		if attempts.Add(1)%(2*maxAttempts) != 0 {
			return temporal.NewApplicationError("stopped", unitInterrupted)
		}
		return nil
	})
	wantGivenUp(t, records, -1, "interruptions")
}

func TestAUnitThatPanicsCostsOnlyItsBoard(t *testing.T) {
	records := runSabotaged(t, strings.Repeat("1 2/0 3\n", 3), time.Minute, func(input any) error {
		if batch, is := input.(batchInput); is && slices.ContainsFunc(batch.Tasks, func(t task) bool { return t.Index == 1 }) {
			panic("out of range")
		}
		return nil
	})
	wantGivenUp(t, records, 1, "panicked: out of range")
}

func TestTablesThatFailCostOnlyTheirGoal(t *testing.T) {
	var attempts atomic.Int64
	records := runSabotaged(t, strings.Repeat("1 2/0 3\n1 2 3/4 5 6/0 7 8\n", 20), time.Minute, func(input any) error {
		if batch, is := input.(batchInput); is && batch.Tables.Goal.Size().Width == 3 {
			attempts.Add(1)
			return temporal.NewApplicationError("no memory", unitLacksTables)
		}
		return nil
	})
	for pair := range slices.Chunk(records, 2) {
		wantGivenUp(t, pair, 1, "no memory")
	}
	if attempts.Load() != maxAttempts {
		t.Errorf("the batch was tried %d times", attempts.Load())
	}
}
