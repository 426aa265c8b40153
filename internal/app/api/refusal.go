package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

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

func decode(body []byte, request any) error {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(request)
	if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is && wrong.Field != "" {
		return Invalidf("%s: it cannot be this %s", wrong.Field[strings.LastIndex(wrong.Field, ".")+1:], wrong.Value)
	} else if is || err == io.EOF || err == nil && len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0 {
		return Invalidf("the request must be one JSON object")
	} else if err != nil {
		return Invalidf("the request's JSON: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}
