package machine

import (
	"io/fs"
	"math"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// A limit whose files cannot be read counts as none.

var ownGroups = sync.OnceValue(func() []controlGroup { return limitedGroups(os.DirFS("/")) })

func roomUnderLimits() int64 {
	room := min(roomToMap(unix.RLIMIT_AS, "VmSize:"), roomToMap(unix.RLIMIT_DATA, "VmData:"))
	for _, group := range ownGroups() {
		room = min(room, group.room())
	}
	return room
}

// runtimeReserve is kept back because Go dies if it cannot map a thread's stack or
// more heap, which it takes 64 MiB at a time and aligns by asking for twice that.
const runtimeReserve = 128 << 20

// roomToMap returns what is left under ulimit -v or -d, whose use a field of the process's status gives.
func roomToMap(resource int, field string) int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil || limit.Cur > math.MaxInt64/2 {
		return math.MaxInt64
	}
	// Go never unmaps its heap, but uses the idle part again.
	// Package metrics would tell without a pause, but slows the start of every run.
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	used := 1024*sumOfFields(os.DirFS("/"), "proc/self/status", field) - int64(heap.HeapIdle)
	return int64(limit.Cur) - used - runtimeReserve
}

// groupFiles names the files of one version of control groups.
type groupFiles struct {
	mount, usage string
	// limits has the one above which a process is killed, and any above which it is slowed to a crawl.
	limits []string
	// cache are the fields of memory.stat that the kernel gives up when memory is needed.
	cache []string
}

var (
	version1 = groupFiles{"sys/fs/cgroup/memory", "memory.usage_in_bytes", []string{"memory.limit_in_bytes"}, []string{"total_active_file", "total_inactive_file"}}
	version2 = groupFiles{"sys/fs/cgroup", "memory.current", []string{"memory.max", "memory.high"}, []string{"active_file", "inactive_file"}}
)

// controlGroup is a container, or a group around it, that limits memory.
type controlGroup struct {
	groupFiles
	root fs.FS
	dir  string
}

// limitedGroups finds the process's groups and their ancestors that have a limit.
// A container may see its own group as the root, so some of them need not exist.
func limitedGroups(root fs.FS) (groups []controlGroup) {
	memberships, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(memberships)) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, dir, _ := strings.Cut(line, ":")
		files := version2
		if slices.Contains(strings.Split(controllers, ","), "memory") {
			files = version1
		} else if controllers != "" {
			continue
		}
		for dir = path.Clean("/" + dir); ; dir = path.Dir(dir) {
			group := controlGroup{files, root, path.Join(files.mount, dir)}
			// Version 1 writes "no limit" as a number near the greatest.
			if group.limit() < math.MaxInt64/2 {
				groups = append(groups, group)
			}
			if dir == "/" {
				break
			}
		}
	}
	return groups
}

func (g controlGroup) limit() int64 {
	least := int64(math.MaxInt64)
	for _, name := range g.limits {
		if limit, ok := g.number(name); ok {
			least = min(least, limit)
		}
	}
	return least
}

func (g controlGroup) room() int64 {
	usage, _ := g.number(g.usage)
	return g.limit() - max(0, usage-sumOfFields(g.root, path.Join(g.dir, "memory.stat"), g.cache...))
}

func (g controlGroup) number(name string) (int64, bool) {
	text, _ := fs.ReadFile(g.root, path.Join(g.dir, name))
	number, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64)
	return number, err == nil
}

// sumOfFields adds up the numbers that follow some words at the start of a file's lines.
func sumOfFields(root fs.FS, name string, fields ...string) (sum int64) {
	text, _ := fs.ReadFile(root, name)
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(line)
		if len(words) >= 2 && slices.Contains(fields, words[0]) {
			number, _ := strconv.ParseInt(words[1], 10, 64)
			sum += number
		}
	}
	return sum
}
