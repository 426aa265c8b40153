package api

import (
	"errors"
	"fmt"

	"taquin/internal/app/report"
	"taquin/search"
)

// Refusal is an error that the client is told of. It has the status and message of a result.
type Refusal struct {
	Status  search.Status `json:"status"`
	Message string        `json:"message"`
	// Field names the field whose text could not be read, if that is the cause.
	Field string `json:"field,omitempty"`
	// Remedy names a field that might make that text good.
	Remedy string `json:"remedy,omitempty"`
}

func (r *Refusal) Error() string { return r.Message }

// StatusFailed marks a fault that the request did not cause.
const StatusFailed search.Status = "failed"

// Invalidf refuses a request that is wrong in itself.
func Invalidf(format string, args ...any) *Refusal {
	return &Refusal{Status: report.StatusInvalid, Message: fmt.Sprintf(format, args...)}
}

// RefusalOf returns the refusal that an error stands for, or nil if it is a fault of the service.
func RefusalOf(err error) *Refusal {
	if known, is := errors.AsType[*Refusal](err); is {
		return known
	}
	if errors.Is(err, search.ErrInvalid) {
		return Invalidf("%v", err)
	}
	return nil
}
