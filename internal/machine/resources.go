//go:build !js

package machine

import (
	"fmt"
	"math"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/shirou/gopsutil/v4/disk"
	"github.com/shirou/gopsutil/v4/mem"
)

// FreeMemory returns the bytes that this process can still take: what the system
// has available, but no more than its container's limit or GOMEMLIMIT.
func FreeMemory() (int64, error) {
	system, err := mem.VirtualMemory()
	if err != nil {
		return 0, fmt.Errorf("reading the free memory: %w", err)
	}
	free := min(system.Available, uint64(debug.SetMemoryLimit(-1)))
	if limit, err := memlimit.FromCgroup(); err == nil {
		free = min(free, limit)
	}
	return int64(free), nil
}

// FreeDisk returns the bytes that can still be written in a folder.
func FreeDisk(dir string) (int64, error) {
	usage, err := disk.Usage(dir)
	if err != nil {
		return 0, fmt.Errorf("reading the free space in %s: %w", dir, err)
	}
	return int64(min(usage.Free, math.MaxInt64)), nil
}
