package machine

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestAContainersUseCounts(t *testing.T) {
	const v1, v2 = "sys/fs/cgroup/memory/", "sys/fs/cgroup/"
	for name, c := range map[string]struct {
		files map[string]string
		room  int64
	}{
		"version 2, less the cache": {map[string]string{
			"proc/self/cgroup": "0::/\n", v2 + "memory.max": "1000\n", v2 + "memory.current": "900\n",
			v2 + "memory.stat": "anon 500\nfile 400\nshmem 100\nactive_file 100\ninactive_file 200\n",
		}, 400},
		"a parent that a sibling fills": {map[string]string{
			"proc/self/cgroup": "0::/pod/own\n", v2 + "pod/own/memory.max": "1000\n", v2 + "pod/own/memory.current": "100\n",
			v2 + "pod/memory.max": "2000\n", v2 + "pod/memory.current": "1950\n",
		}, 50},
		"a limit that only slows": {map[string]string{
			"proc/self/cgroup": "0::/\n", v2 + "memory.max": "max\n", v2 + "memory.high": "600\n", v2 + "memory.current": "100\n",
		}, 500},
		"the lesser of both limits": {map[string]string{
			"proc/self/cgroup": "0::/\n", v2 + "memory.max": "300\n", v2 + "memory.high": "600\n", v2 + "memory.current": "100\n",
		}, 200},
		"version 1, mounted at the container's own group": {map[string]string{
			"proc/self/cgroup": "5:cpu:/other\n4:memory:/docker/abc\n0::/\n", v1 + "memory.limit_in_bytes": "1000\n",
			v1 + "memory.usage_in_bytes": "700\n", v1 + "memory.stat": "inactive_file 5\ntotal_inactive_file 50\n",
		}, 350},
		"no limit": {map[string]string{
			"proc/self/cgroup": "4:memory:/\n0::/\n", v1 + "memory.limit_in_bytes": "9223372036854771712\n", v2 + "memory.max": "max\n",
		}, math.MaxInt64},
		"no groups": {nil, math.MaxInt64},
	} {
		root, room := fstest.MapFS{}, int64(math.MaxInt64)
		for path, text := range c.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		for _, group := range limitedGroups(root) {
			room = min(room, group.room())
		}
		if room != c.room {
			t.Errorf("%s: %d bytes are free, want %d", name, room, c.room)
		}
	}
}
