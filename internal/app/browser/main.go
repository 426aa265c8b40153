//go:build js

package main

import (
	"context"
	"encoding/json"
	"sync"
	"syscall/js"
	"time"

	"taquin/internal/app/api"
	"taquin/internal/machine"
	"taquin/internal/table/store"
	"taquin/puzzle"
)

const (
	// A search here keeps nobody else waiting, so it may be longer than a server's.
	timeout         = 10 * time.Minute
	maxSearchMemory = 256e6
)

var host = js.Global().Get("host")

func main() {
	budget := int64(host.Get("memory").Float())
	machine.SetBudget(budget)
	goal, _ := puzzle.Goal("last", puzzle.Size{Width: 4, Height: 4}) // the name and the size are good
	report := func(e store.Event) { host.Call("report", e.Message, float64(e.Done), float64(e.Total)) }
	s := &solver{service: api.New(api.Config{
		Store:   store.New(store.InBlobs("this browser", hostBlobs{}), 1, report),
		Threads: 1, Goal: goal, BuildMemory: budget * 3 / 4, CancelLoads: true,
		Limits: api.Limits{Searches: 1, Timeout: timeout, Memory: min(maxSearchMemory, budget/4)},
		Notify: func(message string) { report(store.Event{Message: message}) },
	})}
	start := js.FuncOf(func(_ js.Value, args []js.Value) any {
		s.start(args[0].Int(), args[1].String(), args[2].String())
		return nil
	})
	cancel := js.FuncOf(func(_ js.Value, args []js.Value) any {
		s.cancel(args[0].Int())
		return nil
	})
	host.Call("serve", start, cancel)
	select {}
}

// solver runs each request in a goroutine. They take turns; see [yielding].
type solver struct {
	service *api.Service
	cancels sync.Map // of a request's id to its context.CancelFunc
}

func (s *solver) start(id int, route, body string) {
	ctx, cancel := context.WithCancel(context.Background())
	s.cancels.Store(id, cancel)
	go func() {
		defer s.cancel(id)
		r := request{id, &yielding{Context: ctx, resumed: time.Now()}}
		r.send(s.answer(r, route, body), true)
	}()
}

func (s *solver) cancel(id int) {
	if cancel, running := s.cancels.LoadAndDelete(id); running {
		cancel.(context.CancelFunc)()
	}
}

func (s *solver) answer(r request, route, body string) any {
	if route == "info" {
		return s.service.Info()
	}
	answer, err := s.service.Answer(r, route, []byte(body))
	if err == nil {
		return answer
	} else if refusal := api.RefusalOf(err); refusal != nil {
		return refusal
	}
	return api.Refusal{Status: api.StatusFailed, Message: err.Error()}
}

// request is an api.Client.
type request struct {
	id  int
	ctx context.Context
}

func (r request) Admit() (context.Context, error) { return r.ctx, nil }

func (r request) Stream() func(line any) { return func(line any) { r.send(line, false) } }

func (r request) send(line any, isLast bool) {
	text, err := json.Marshal(line)
	if err != nil {
		text, _ = json.Marshal(api.Refusal{Status: api.StatusFailed, Message: err.Error()})
	}
	host.Call("send", r.id, string(text), isLast)
}
