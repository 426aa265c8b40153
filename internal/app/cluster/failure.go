package cluster

import (
	"errors"
	"fmt"

	"go.temporal.io/sdk/temporal"
)

// maxAttempts is how often a unit is tried before its board is given up.
const maxAttempts = 8

// permanentError is a failure that another attempt would repeat. It ends the job.
type permanentError struct{ error }

// mismatchError means that this worker would not search as the job's others do.
type mismatchError struct{ error }

// taskError is a batch's failure that concerns only some tasks, by their indexes.
type taskError struct {
	error
	indexes []int
}

func (e taskError) Unwrap() error { return e.error }

// isGivenUp reports whether an activity's error is that of its last attempt.
func isGivenUp(err error) bool {
	if failure, is := errors.AsType[*temporal.ApplicationError](err); is {
		return !failure.NonRetryable()
	}
	return temporal.IsTimeoutError(err) || temporal.IsPanicError(err)
}

// lastFailure returns what the last attempt's worker said, or nil if it fell silent.
func lastFailure(err error) *temporal.ApplicationError {
	// A timeout may wrap the failure of an earlier attempt.
	if temporal.IsTimeoutError(err) {
		return nil
	}
	failure, _ := errors.AsType[*temporal.ApplicationError](err)
	return failure
}

// wasInterrupted reports a last attempt whose worker was stopped, which says nothing against the unit.
func wasInterrupted(err error) bool {
	failure := lastFailure(err)
	return failure != nil && failure.Type() == unitInterrupted
}

// causeOf words a failure, without the workflows through which it has passed.
func causeOf(err error) string {
	if failure := lastFailure(err); failure != nil {
		return failure.Message()
	}
	if temporal.IsTimeoutError(err) {
		return "the worker died or fell silent"
	}
	if fault, is := errors.AsType[*temporal.PanicError](err); is {
		return "internal error: the unit panicked: " + fault.Error()
	}
	return fmt.Sprint(err)
}

func givenUpFor(err error) string {
	// Each of a page's answers may carry it, within Temporal's limit on a payload.
	return fmt.Sprintf("given up after %d attempts, of which the last failed so: %.400s", maxAttempts, causeOf(err))
}

// blamedTasks returns the indexes of the tasks that a failure names, if any.
func blamedTasks(err error) (indexes []int) {
	if failure := lastFailure(err); failure == nil || failure.Details(&indexes) != nil {
		return nil
	}
	return indexes
}
