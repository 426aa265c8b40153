package web

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"taquin/internal/app/api"
)

func TestBodySizeIsLimited(t *testing.T) {
	s := start(t)
	const body = `{"board": "` + easy + `"}`
	full := body + strings.Repeat(" ", maxBodyBytes-len(body))
	ask[api.Description](s, "board", full)
	s.wantRefusal(s.request("board", full+" "), http.StatusRequestEntityTooLarge, "invalid", "256 KiB")
}

func TestTheLargestBoardFits(t *testing.T) {
	s := start(t)
	made := ask[api.Description](s, "scramble", fields{"size": "64x64", "seed": 1})
	if got := ask[api.Description](s, "board", fields{"board": made.Board, "goal": made.Goal}); got.Size != "64x64" || !got.Solvable {
		t.Errorf("%s: %s", got.Size, got.Message)
	}
}

func TestBusyUntilTheConnectionCloses(t *testing.T) {
	t.Parallel()
	server := newServer(t, oneSearch)
	server.queueTime = time.Second
	s, request := serve(t, server), fields{"board": easy}
	_, hangUp := s.searchForEver()
	response := s.wantRefusal(s.request("solve", fields{"board": endless, "algorithm": "ids", "progress": true}), http.StatusServiceUnavailable, "busy", "try again")
	if response.Header.Get("Retry-After") == "" {
		t.Error("there is no Retry-After")
	}
	ask[api.Description](s, "board", request) // it needs no turn

	if err := hangUp(); err != nil {
		t.Fatal(err)
	}
	s.waitUntilIdle()
	if got := ask[answer](s, "solve", request); got.Status != "solved" {
		t.Errorf("%+v", got)
	}
}

func TestShortWorkGetsThroughWhileEveryTurnIsTaken(t *testing.T) {
	server := newServer(t, oneSearch)
	server.brief.length = patience // a busy machine may stretch any millisecond
	s := serve(t, server)
	s.searchForEver()
	for _, route := range []string{"solve", "hint", "trace"} {
		if got := ask[answer](s, route, fields{"board": easy}); got.Length != 6 || !got.Optimal {
			t.Errorf("%s: %+v", route, got)
		}
	}
	_, text := s.do(s.request("compare", fields{"board": easy, "algorithms": []string{"bfs", "ucs"}, "progress": true}))
	if strings.Count(text, `{"status":"searching","row"`) != 2 || !strings.Contains(text, `{"rows":`) {
		t.Errorf("the comparison is %s", text)
	}
}

func TestWorkThatOutlastsABriefTurnGetsAFullOne(t *testing.T) {
	server := newServer(t, oneSearch)
	server.brief.length = 0
	s := serve(t, server)
	// A fallback has an answer at any deadline, but not the one that was asked for.
	for _, c := range []struct {
		route   string
		request fields
	}{
		{"solve", fields{"heuristic": "pdb"}},
		{"solve", fields{"algorithm": "astar", "heuristic": "manhattan", "fallback": true}},
		{"hint", fields{"fallback": true}},
	} {
		if !s.full.TryAcquire(1) {
			t.Fatal("the turn is taken")
		}
		var queued atomic.Bool
		go func() {
			defer s.full.Release(1)
			// Even nothing cannot be acquired once a request waits.
			for s.full.TryAcquire(0) && t.Context().Err() == nil {
				time.Sleep(time.Millisecond)
			}
			queued.Store(true)
		}()
		got := ask[answer](s, c.route, with(c.request, fields{"board": hardest}))
		if !queued.Load() || !got.Optimal || got.Length != 31 {
			t.Fatalf("%v has waited: %v, and gives %+v", c, queued.Load(), got)
		}
	}
}

// A search without progress writes nothing, so no failed write can be what ends it.
func TestClosedConnectionCancelsASilentSearch(t *testing.T) {
	s := start(t, oneSearch)
	for route, request := range map[string]fields{
		"solve":   {"algorithm": "ids"},
		"trace":   {"algorithm": "ids"},
		"compare": {"algorithms": []string{"ids"}, "timeout": 3600},
	} {
		hangUp := s.sendAndHold(s.request(route, with(request, fields{"board": endless})))
		for deadline := time.Now().Add(patience); s.full.TryAcquire(1); time.Sleep(time.Millisecond) {
			s.full.Release(1)
			if time.Now().After(deadline) {
				t.Fatalf("%s did not begin", route)
			}
		}
		if err := hangUp(); err != nil {
			t.Fatal(err)
		}
		s.waitUntilIdle()
	}
}

func TestLongSearchesDoNotHoldUpAShortOne(t *testing.T) {
	s := start(t, func(c *Config) { c.Threads = 1 })
	s.searchForEver()
	s.searchForEver()
	if got := ask[answer](s, "hint", fields{"board": hardest}); got.Length != 31 {
		t.Errorf("%+v", got)
	}
}

func TestLimitsEndASearch(t *testing.T) {
	for _, c := range []struct {
		timeout time.Duration
		memory  int64
		request fields
		cause   string
	}{
		{50 * time.Millisecond, 64e6, fields{"algorithm": "ids"}, "time limit of 50ms"},
		{50 * time.Millisecond, 64e6, fields{"algorithm": "ids", "timeout": 1e300}, "time limit of 50ms"},
		{time.Hour, 64e6, fields{"algorithm": "ids", "timeout": 0.02}, "time limit of 20ms"},
		{time.Hour, 2e6, fields{"algorithm": "bfs"}, "memory limit of 2.0 MB"},
		{time.Hour, 64e6, fields{"algorithm": "ids", "max_nodes": 1000}, "1000 nodes"},
		{time.Hour, 64e6, fields{"algorithm": "ids", "max_depth": 4}, "depth limit of 4"},
	} {
		s := start(t, func(config *Config) { config.Limits.Timeout, config.Limits.Memory = c.timeout, c.memory })
		got := ask[answer](s, "solve", with(c.request, fields{"board": endless}))
		if got.Status != "limit" || !strings.Contains(got.Message, c.cause) || got.Optimal || got.Moves != nil {
			t.Errorf("want %q: %+v", c.cause, got)
		}
	}
}

func TestAComparisonSharesTheTimeLimit(t *testing.T) {
	s := start(t, func(c *Config) { c.Limits.Timeout = 60 * time.Millisecond })
	request := fields{"board": endless, "algorithms": []string{"ids", "ida-plain"}, "heuristics": []string{"none"}, "timeout": 100}
	rows := ask[struct{ Rows []answer }](s, "compare", request).Rows
	if len(rows) != 2 || !strings.Contains(rows[0].Message, "30ms") || !strings.Contains(rows[1].Message, "30ms") {
		t.Errorf("%+v", rows)
	}
}

func TestARequestCannotNameAFile(t *testing.T) {
	s, file := start(t), filepath.Join(t.TempDir(), "board.txt")
	if err := os.WriteFile(file, []byte(easy), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"file", "dir", "checkpoint", "save_tree"} {
		s.wantRefusal(s.request("solve", fields{"board": easy, name: file}), http.StatusBadRequest, "invalid", "unknown field")
	}
	for _, name := range []string{"board", "goal", "partition"} {
		s.wantRefusal(s.request("solve", with(fields{"board": easy}, fields{name: file})), http.StatusBadRequest, "invalid", "")
	}
	for _, path := range []string{"/" + filepath.ToSlash(file), "/server.go"} {
		if response, _ := s.get(path); response.StatusCode != http.StatusNotFound {
			t.Errorf("%s: %s", path, response.Status)
		}
	}
}
