package cluster

import (
	"errors"
	"fmt"

	"go.temporal.io/sdk/temporal"
)

// maxAttempts is how often a unit is tried before its board is given up.
const maxAttempts = 8

// The kinds of a unit's failure. The server knows them as its type.
const (
	unitFailed = "taquin-unit"
	// unitInterrupted means that the worker was stopped, which says nothing against the unit.
	unitInterrupted = "taquin-interrupted"
	// unitLacksTables and unitMismatched are the worker's fault, and no board's. After the second it must stop.
	unitLacksTables = "taquin-tables"
	unitMismatched  = "taquin-mismatch"
	// unitHopeless is a failure that another attempt would repeat. It ends the job.
	unitHopeless = "taquin-hopeless"
	// unitLost means that the worker fell silent, and unitPanicked is the SDK's name.
	unitLost     = "taquin-lost"
	unitPanicked = "PanicError"
)

// failure is an error of one of those kinds.
type failure struct {
	kind string
	error
}

// failureOf returns how an activity's last attempt failed, without the workflows through which that has passed.
func failureOf(err error) failure {
	// This comes first, since a timeout may wrap the failure of an earlier attempt.
	if temporal.IsTimeoutError(err) {
		return failure{unitLost, errors.New("the worker died or fell silent")}
	}
	if said, is := errors.AsType[*temporal.ApplicationError](err); is {
		return failure{said.Type(), errors.New(said.Message())}
	}
	if fault, is := errors.AsType[*temporal.PanicError](err); is {
		return failure{unitPanicked, fmt.Errorf("internal error: the unit panicked: %v", fault)}
	}
	return failure{unitHopeless, err}
}

// givenUp words the failure for an answer. Each of a page's may carry it, within Temporal's limit on a payload.
func (f failure) givenUp() string {
	return fmt.Sprintf("given up after %d attempts, of which the last failed so: %.400s", maxAttempts, f.error)
}
