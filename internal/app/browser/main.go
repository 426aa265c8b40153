//go:build js

// Browser is the solver of the static site: package api, compiled to WebAssembly and run in a
// worker. The folder site has the files that join it to the page, and site/js/worker.js is
// the host that it calls.
package main

import (
	"cmp"
	"context"
	"encoding/json"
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
	service := api.New(api.Config{
		Store:   store.New(store.InBlobs("this browser", hostBlobs{}), 1, report),
		Threads: 1, Goal: goal, BuildMemory: budget * 3 / 4, CancelLoads: true,
		Limits: api.Limits{Searches: 1, Timeout: timeout, Memory: min(maxSearchMemory, budget/4)},
		Notify: func(message string) { report(store.Event{Message: message}) },
	})
	// Each request has a goroutine. They take turns; see [yielding].
	host.Call("serve", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go serve(service, args[0])
		return nil
	}))
	select {}
}

// request is an api.Client. Its value is the host's {route, body, send, ended}.
type request struct {
	js.Value
	ctx context.Context
}

func serve(service *api.Service, value js.Value) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer cancel()
		_, _ = await(value.Get("ended")) // it cannot fail
	}()
	r := request{value, &yielding{Context: ctx, resumed: time.Now()}}
	r.send(r.answer(service), true)
}

func (r request) answer(service *api.Service) any {
	route := r.Get("route").String()
	if route == "info" {
		return service.Info()
	}
	answer, err := service.Answer(r, route, []byte(r.Get("body").String()))
	if err != nil {
		return cmp.Or(api.RefusalOf(err), &api.Refusal{Status: api.StatusFailed, Message: err.Error()})
	}
	return answer
}

func (r request) Admit() (context.Context, error) { return r.ctx, nil }

func (r request) Stream() func(line any) { return func(line any) { r.send(line, false) } }

func (r request) send(line any, isLast bool) {
	text, err := json.Marshal(line)
	if err != nil {
		text, _ = json.Marshal(api.Refusal{Status: api.StatusFailed, Message: err.Error()})
	}
	r.Call("send", string(text), isLast)
}
