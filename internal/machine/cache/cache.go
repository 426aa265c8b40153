// Package cache keeps the few values that were used last.
package cache

import (
	"slices"
	"sync"
)

// Recent is safe for concurrent use. It searches a list, and so suits some dozens of values.
type Recent[K comparable, V any] struct {
	// MaxValues bounds the values, and MaxBytes their sizes beside the largest one's.
	MaxValues int
	MaxBytes  int64

	mutex   sync.Mutex
	entries []entry[K, V] // the newest first
}

type entry[K comparable, V any] struct {
	key   K
	value V
	bytes int64
}

// Find returns a key's value, which is then the newest.
func (c *Recent[K, V]) Find(key K) (value V, found bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.find(key)
}

func (c *Recent[K, V]) find(key K) (value V, found bool) {
	for i, e := range c.entries {
		if e.key == key {
			copy(c.entries[1:], c.entries[:i])
			c.entries[0] = e
			return e.value, true
		}
	}
	return value, false
}

// Add keeps a value, unless its key has one. It returns the one that is kept, and the bytes that had to go.
func (c *Recent[K, V]) Add(key K, value V, bytes int64) (kept V, dropped int64) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if known, found := c.find(key); found {
		return known, 0
	}
	c.entries = slices.Insert(c.entries, 0, entry[K, V]{key, value, bytes})
	var total, largest int64
	fitting := 0
	for i, e := range c.entries {
		total, largest = total+e.bytes, max(largest, e.bytes)
		if i < c.MaxValues && total-largest <= c.MaxBytes {
			fitting++
		} else {
			dropped += e.bytes
		}
	}
	c.entries = slices.Delete(c.entries, fitting, len(c.entries))
	return value, dropped
}

// Get returns a key's value, which it makes if need be. Threads that come at once may each make one.
func (c *Recent[K, V]) Get(key K, create func() (V, error)) (V, error) {
	value, found := c.Find(key)
	if found {
		return value, nil
	}
	value, err := create()
	if err == nil {
		value, _ = c.Add(key, value, 0)
	}
	return value, err
}
