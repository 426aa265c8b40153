package machine

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// defaultBudget is what a phone's browser can be expected to give.
const defaultBudget = 512 << 20

var budget atomic.Int64

// SetBudget says how many bytes the program may take in all, which a browser
// does not tell. It also has the collector keep within them.
func SetBudget(bytes int64) {
	budget.Store(bytes)
	debug.SetMemoryLimit(bytes)
}

// FreeMemory returns the budget, less what the heap holds.
func FreeMemory() (int64, error) {
	total := budget.Load()
	if total == 0 {
		total = defaultBudget
	}
	// Garbage must not count. Collecting is quick, as tables and nodes have no pointers.
	runtime.GC()
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return max(0, total-int64(live[0].Value.Uint64())), nil
}
