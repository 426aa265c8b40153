//go:build !js

package machine

import (
	"fmt"
	"math"
	"runtime/debug"

	"github.com/shirou/gopsutil/v4/disk"
	"github.com/shirou/gopsutil/v4/mem"
)

// FreeMemory returns the bytes that this process can still take: what the system
// has available, but no more than GOMEMLIMIT, nor than is left under the limits of
// its container and of its address space.
func FreeMemory() (int64, error) {
	system, err := mem.VirtualMemory()
	if err != nil {
		return 0, fmt.Errorf("reading the free memory: %w", err)
	}
	return max(0, min(int64(system.Available), debug.SetMemoryLimit(-1), roomUnderLimits())), nil
}

// FreeDisk returns the bytes that can still be written in a folder.
func FreeDisk(dir string) (int64, error) {
	usage, err := disk.Usage(dir)
	if err != nil {
		return 0, fmt.Errorf("reading the free space in %s: %w", dir, err)
	}
	return int64(min(usage.Free, math.MaxInt64)), nil
}
