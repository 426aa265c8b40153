//go:build js

package main

import (
	"context"
	"errors"
	"syscall/js"
	"time"
)

// slice is how long work runs before it lets the worker read its messages.
const slice = 20 * time.Millisecond

// yielding is a context that pauses its caller now and then. WebAssembly has one thread, and Go
// does not preempt there, so without a pause neither a cancellation nor another request would
// arrive. All long work asks its context for Err many times a second, so none need know of this.
type yielding struct {
	context.Context
	resumed time.Time
}

func (y *yielding) Err() error {
	if time.Since(y.resumed) >= slice {
		_, _ = await(host.Call("pause")) // it cannot fail
		y.resumed = time.Now()
	}
	return y.Context.Err()
}

// await blocks its goroutine until a promise is settled.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(js.Global().Call("String", args[0]).String())
		close(settled)
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return value, err
}
