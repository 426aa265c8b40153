package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"taquin/internal/app/report"
	"taquin/search"
)

// refusal is an error that the client is told of. It has the status and message of a result.
type refusal struct {
	code    int
	Status  search.Status `json:"status"`
	Message string        `json:"message"`
}

func (r *refusal) Error() string { return r.Message }

var errShuttingDown = &refusal{http.StatusServiceUnavailable, "busy", "the server is shutting down"}

func invalidf(format string, args ...any) *refusal {
	return &refusal{http.StatusBadRequest, report.StatusInvalid, fmt.Sprintf(format, args...)}
}

// exchange is one request and its answer: JSON objects, one a line.
type exchange struct {
	// ctx ends when the client goes away or the server shuts down.
	ctx     context.Context
	w       http.ResponseWriter
	control *http.ResponseController
	begun   bool
	// release gives back the turn to search, if one was taken.
	release func()
}

func newExchange(w http.ResponseWriter, r *http.Request) *exchange {
	w.Header().Set("Content-Type", "application/json")
	return &exchange{ctx: r.Context(), w: w, control: http.NewResponseController(w), release: func() {}}
}

// route serves a function from a JSON request to the last line of its answer.
func route[Request, Answer any](s *Server, answer func(*exchange, Request) (Answer, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		x := newExchange(w, r)
		defer func() { x.release() }()
		var request Request
		if err := decode(http.MaxBytesReader(w, r.Body, maxBodyBytes), &request); err != nil {
			x.refuse(err)
			return
		}
		x.allowWriting(time.Time{})
		if last, err := answer(x, request); err != nil {
			x.refuse(s.refusalOf(x.ctx, err))
		} else {
			x.send(last)
		}
	})
}

func unknownRoute(w http.ResponseWriter, r *http.Request) {
	newExchange(w, r).refuse(&refusal{http.StatusNotFound, report.StatusInvalid, fmt.Sprintf("there is no route %q", r.URL.Path)})
}

func wrongMethod(allowed string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Allow", allowed)
		newExchange(w, r).refuse(&refusal{http.StatusMethodNotAllowed, report.StatusInvalid, "this route takes only " + allowed})
	}
}

func decode(body io.Reader, request any) *refusal {
	// The server watches for a closed connection only once the whole body is read.
	text, err := io.ReadAll(body)
	if _, is := errors.AsType[*http.MaxBytesError](err); is {
		return &refusal{http.StatusRequestEntityTooLarge, report.StatusInvalid, fmt.Sprintf("the request is larger than the limit of %d KiB", maxBodyBytes>>10)}
	} else if err != nil {
		return invalidf("reading the request: %v", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(request)
	if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is && wrong.Field != "" {
		return invalidf("%s: it cannot be this %s", wrong.Field[strings.LastIndex(wrong.Field, ".")+1:], wrong.Value)
	} else if is || err == io.EOF || err == nil && len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		return invalidf("the request must be one JSON object")
	} else if err != nil {
		return invalidf("the request's JSON: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

func (s *Server) refusalOf(ctx context.Context, err error) *refusal {
	if ctx.Err() != nil {
		// Either that is so, or no client is left to read it.
		return errShuttingDown
	}
	if known, is := errors.AsType[*refusal](err); is {
		return known
	}
	switch {
	case errors.Is(err, search.ErrInvalid):
		return invalidf("%v", err)
	case errors.Is(err, context.DeadlineExceeded):
		return &refusal{http.StatusServiceUnavailable, search.StatusLimit, "the server's time limit was reached"}
	}
	// The cause may name files, which are no client's business.
	s.config.Notify("a request failed: " + err.Error())
	return &refusal{http.StatusInternalServerError, "failed", "the server failed, and has printed the cause on its terminal"}
}

func (x *exchange) refuse(r *refusal) {
	if !x.begun {
		if r.code == http.StatusServiceUnavailable {
			x.w.Header().Set("Retry-After", "1")
		}
		x.allowWriting(time.Now().Add(transferTime))
		x.w.WriteHeader(r.code)
	}
	x.send(r)
}

// stream says that the answer may have several lines.
func (x *exchange) stream() { x.w.Header().Set("Content-Type", "application/x-ndjson") }

// send writes a line at once. It can ignore errors, as a failed write ends x.ctx.
func (x *exchange) send(line any) {
	x.begun = true
	x.allowWriting(time.Now().Add(transferTime))
	_ = json.NewEncoder(x.w).Encode(line)
	_ = x.control.Flush()
}

func (x *exchange) allowWriting(until time.Time) { _ = x.control.SetWriteDeadline(until) }
