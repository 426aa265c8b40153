package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"taquin/internal/app/api"
	"taquin/internal/app/report"
	"taquin/search"
)

const (
	statusBusy      search.Status = "busy"
	statusForbidden search.Status = "forbidden"
)

var codes = map[search.Status]int{
	report.StatusInvalid: http.StatusBadRequest,
	statusForbidden:      http.StatusForbidden,
	statusBusy:           http.StatusServiceUnavailable,
	search.StatusLimit:   http.StatusServiceUnavailable,
	api.StatusFailed:     http.StatusInternalServerError,
}

var errShuttingDown = &api.Refusal{Status: statusBusy, Message: "the server is shutting down"}

// exchange is one request and its answer: JSON objects, one a line.
type exchange struct {
	// ctx ends when the client goes away or the server shuts down.
	ctx     context.Context
	w       http.ResponseWriter
	control *http.ResponseController
	begun   bool
}

func newExchange(w http.ResponseWriter, r *http.Request) *exchange {
	w.Header().Set("Content-Type", "application/json")
	return &exchange{ctx: r.Context(), w: w, control: http.NewResponseController(w)}
}

// route serves one of api.Routes.
func (s *Server) route(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		x := newExchange(w, r)
		// The server watches for a closed connection only once the whole body is read.
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
		if _, is := errors.AsType[*http.MaxBytesError](err); is {
			x.refuseWith(http.StatusRequestEntityTooLarge, api.Invalidf("the request is larger than the limit of %d KiB", maxBodyBytes>>10))
			return
		} else if err != nil {
			x.refuse(api.Invalidf("reading the request: %v", err))
			return
		}
		x.allowWriting(time.Time{})
		if err := s.answerInTurn(x, name, body); err != nil {
			x.refuse(s.refusalOf(x.ctx, err))
		}
	}
}

func unknownRoute(w http.ResponseWriter, r *http.Request) {
	newExchange(w, r).refuseWith(http.StatusNotFound, api.Invalidf("there is no route %q", r.URL.Path))
}

func wrongMethod(allowed string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Allow", allowed)
		newExchange(w, r).refuseWith(http.StatusMethodNotAllowed, api.Invalidf("this route takes only %s", allowed))
	}
}

func (s *Server) refusalOf(ctx context.Context, err error) *api.Refusal {
	if ctx.Err() != nil {
		// Either that is so, or no client is left to read it.
		return errShuttingDown
	}
	known := api.RefusalOf(err)
	if known != nil {
		return known
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return &api.Refusal{Status: search.StatusLimit, Message: "the server's time limit was reached"}
	}
	// The cause may name files, which are no client's business.
	s.config.Notify(fmt.Sprint("a request failed: ", err))
	return &api.Refusal{Status: api.StatusFailed, Message: "the server failed, and has printed the cause on its terminal"}
}

func (x *exchange) refuse(r *api.Refusal) { x.refuseWith(codes[r.Status], r) }

func (x *exchange) refuseWith(code int, r *api.Refusal) {
	if !x.begun {
		if code == http.StatusServiceUnavailable {
			x.w.Header().Set("Retry-After", "1")
		}
		x.w.Header().Set("Content-Type", "application/json")
		x.allowWriting(time.Now().Add(transferTime))
		x.w.WriteHeader(code)
	}
	x.send(r)
}

// send writes a line at once. It can ignore errors, as a failed write ends x.ctx.
func (x *exchange) send(line any) {
	x.begun = true
	x.allowWriting(time.Now().Add(transferTime))
	_ = json.NewEncoder(x.w).Encode(line)
	_ = x.control.Flush()
}

func (x *exchange) allowWriting(until time.Time) { _ = x.control.SetWriteDeadline(until) }
