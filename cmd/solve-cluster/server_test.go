package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"

	"taquin/data"
	"taquin/internal/app/cluster"
	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/internal/table/file"
	"taquin/internal/table/pattern"
	"taquin/internal/table/tableset"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

// With tables as weak as these, a 15-puzzle outlasts its opening, and a 24-puzzle any test.
const (
	weak         = "1,2"
	hardBoard    = "0 12 3 1/15 13 9 7/5 14 8 4/10 11 2 6"
	harderBoard  = "8 4 2 5/11 7 6 10/0 1 14 9/3 15 13 12"
	endlessBoard = "24 23 22 21 20/19 18 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 2 1 0"
	easyBoard    = "8 6 7/2 5 4/3 0 1"
)

// result is the part of solve's JSON that the tests compare.
type result struct {
	ID, Status string
	Length     int
	Optimal    bool
}

func decode[T any](t testing.TB, text string) (objects []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		var object T
		if err := json.Unmarshal([]byte(line), &object); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		objects = append(objects, object)
	}
	return objects
}

// solveLocally answers as solve does, with other tables than the jobs have.
func solveLocally(t *testing.T, input string) (results []result) {
	solver := search.NewSolver(search.Config{Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()}), NoBuild: true})
	for record, err := range data.Read(strings.NewReader(input), data.Options{}) {
		if err != nil || record.Err != nil {
			results = append(results, result{ID: record.ID, Status: "invalid"})
			continue
		}
		size := record.Board.Size()
		r, err := solver.Solve(t.Context(), record.Board, testutil.Goal(t, "last", size.Width, size.Height), search.Options{})
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, result{record.ID, string(r.Status), len(r.Moves), r.Optimal})
	}
	return results
}

func compare(t *testing.T, printed, input string) {
	t.Helper()
	if got, want := decode[result](t, printed), solveLocally(t, input); !slices.Equal(got, want) {
		t.Fatalf("got %d results, want %d:\n%.2000s\n%.2000s", len(got), len(want), fmt.Sprint(got), fmt.Sprint(want))
	}
}

func (s *site) status(job string) cluster.Status {
	s.t.Helper()
	return decode[cluster.Status](s.t, s.expect(0, "", "", "status", job, "--format", "json"))[0]
}

// TestWithServer shares one server, as it takes seconds to start. Each part has a queue of its own.
func TestWithServer(t *testing.T) {
	s := newSite(t)
	s.startServer()
	for _, part := range []struct {
		name string
		test func(*testing.T, *site)
	}{
		{"settings", testSettings},
		{"no-workers", testNoWorkers},
		{"server-restart", testServerRestart},
		{"killed-worker", testKilledWorker},
		{"mismatch", testMismatch},
		{"give-up", testGiveUp},
		{"unused-flags", testUnusedFlags},
	} {
		t.Run(part.name, func(t *testing.T) { part.test(t, s.part(t, part.name)) })
	}
}

func testSettings(t *testing.T, s *site) {
	s.expect(2, `job "absent" is unknown`, "", "status", "absent")
	s.expect(1, "elsewhere is not found", "", "status", "absent", "--namespace", "elsewhere")
	s.expect(1, "elsewhere is not found", "", "worker", "--namespace", "elsewhere")
	// The server speaks no TLS, so a client that obeys its profile cannot connect.
	if err := os.WriteFile(filepath.Join(s.dir, "temporal.toml"), []byte("[profile.default.tls]\nserver_name = 'localhost'\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	s.expect(1, "TLS handshake", "", "status", "absent")
}

func testNoWorkers(t *testing.T, s *site) {
	const notice = "no workers serve the queue no-workers"
	if name := s.expect(0, notice, "", "submit", "--name", "idle", easyBoard); name != "idle\n" {
		t.Errorf("submit printed %q", name)
	}
	if text := s.expect(0, "", "", "status", "idle"); !strings.Contains(text, notice) || !strings.Contains(text, "0 of 1 board") {
		t.Error(text)
	}
	s.expect(4, notice, "", "results", "idle")
	s.expect(2, "exists already", easyBoard, "submit", "--name", "idle")
	s.expect(2, "a name has", easyBoard, "submit", "--name", "a/b")
	s.expect(2, "no valid board", easyBoard, "submit", "--partition", "1..15")
	s.expect(2, "missing.txt", "", "submit", "--file", filepath.Join(s.dir, "missing.txt"))
	s.expect(0, "is cancelled", "", "cancel", "idle")
	s.expect(0, "has ended already", "", "cancel", "idle")
}

func testServerRestart(t *testing.T, s *site) {
	// These fill two pages, and have every status but a limit.
	input := hardBoard + "\n1 2 3/4 5 6/8 7 0\n1 2 3/4 4 6/7 5 8\n1 2 3/4 5 6/7 8 0\n"
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2100 {
		input += puzzle.Random(testutil.Goal(t, "last", 3, 3), rng).String() + "\n"
	}
	s.expect(2, "line 3", input, "submit", "--name", "file", "--partition", weak, "--unit", "100ms", "--lost-after", "5s")
	waiter := s.start("solve-cluster", "results", "file", "--wait", "--format", "json")

	// With the first worker goes its memory of the workflows, so the others must replay them.
	first := s.startWorker()
	awaitMessage(t, "opened up to", first)
	first.interrupt(t)
	awaitMessage(t, "roots from", s.startWorker(), s.startWorker())

	s.server.kill()
	if waiter.hasEnded() {
		t.Fatal("the job ended before the server did")
	}
	s.startServer()
	eventually(t, "the results", waiter.hasEnded)
	compare(t, contents(waiter.stdout), input)
}

func testKilledWorker(t *testing.T, s *site) {
	survivor := s.startWorker()
	// A unit may end just before its worker does, so there are several tries.
	for try := range 3 {
		job := fmt.Sprint("lone-", try)
		workers := []*process{survivor, s.startWorker()}
		s.expect(0, "", "", "submit", "--name", job, "--partition", weak, "--unit", "1h", "--lost-after", "3s", harderBoard)
		if busy := s.workerInMidUnit(job+"/page-1/board-1", workers); busy >= 0 {
			workers[busy].kill()
			survivor = workers[1-busy]
		} else {
			workers[1].kill()
		}
		compare(t, s.expect(0, "", "", "results", job, "--wait", "--format", "json"), harderBoard)
		if strings.Contains(survivor.messages(), job+"/page-1/board-1: resuming a unit") {
			return
		}
	}
	t.Error("no unit went on from its heartbeat")
}

// workerInMidUnit waits until the server has a heartbeat with progress in it, and
// returns its sender, or -1 if the search ends first.
func (s *site) workerInMidUnit(search string, workers []*process) int {
	c, err := client.NewLazyClient(client.Options{HostPort: s.address})
	if err != nil {
		s.t.Fatal(err)
	}
	defer c.Close()
	payloads := converter.NewCodecDataConverter(converter.GetDefaultDataConverter(), converter.NewZlibCodec(converter.ZlibCodecOptions{}))
	busy := -1
	eventually(s.t, "a heartbeat", func() bool {
		workflow, err := c.DescribeWorkflow(s.t.Context(), search, "")
		if err != nil {
			return false // it has not begun
		}
		described := workflow.RawResponse
		for _, unit := range described.GetPendingActivities() {
			var progress struct{ Generated uint64 }
			if payloads.FromPayloads(unit.GetHeartbeatDetails(), &progress) == nil && progress.Generated > 0 {
				busy = slices.IndexFunc(workers, func(w *process) bool {
					return strings.HasPrefix(unit.GetLastWorkerIdentity(), fmt.Sprint(w.cmd.Process.Pid, "@"))
				})
			}
		}
		return busy >= 0 || described.GetWorkflowExecutionInfo().GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_COMPLETED
	})
	return busy
}

// testMismatch begins a job with a sound worker, and leaves it to one whose table is wrong but well formed.
func testMismatch(t *testing.T, s *site) {
	sound := s.startWorker()
	s.expect(0, "", easyBoard+"\n"+endlessBoard, "submit", "--name", "mixed", "--partition", weak, "--unit", "200ms", "--lost-after", "10s")
	eventually(t, "an answer", func() bool { return s.status("mixed").Answered == 1 })
	sound.interrupt(t)

	id, _ := pattern.Identify(puzzle.Size{Width: 5, Height: 5}, grid.SetOf(0, 1), 24, false)
	table, err := pattern.Build(t.Context(), id, new(pattern.Indexes), 1, nil)
	files, _ := filepath.Glob(filepath.Join(s.dir, "tables", "5x5-*.pdb"))
	if err != nil || len(files) != 1 {
		t.Fatal(err, files)
	}
	table.Data[0] ^= 1
	spec, _ := tableset.Parse(id.Name())
	if err := file.Create(files[0], func(sink file.Sink) error { return spec.Form.Write(t.Context(), sink, &table.Contents, 1) }); err != nil {
		t.Fatal(err)
	}
	s.expect(1, "differ from the job's", "", "worker")
	if messages := fmt.Sprint(s.status("mixed").Messages); !strings.Contains(messages, "differ from the job's") {
		t.Errorf("the status does not tell of the mismatch: %s", messages)
	}

	s.expect(0, "is cancelled", "", "cancel", "mixed")
	compare(t, s.expect(4, "cancelled, with 1 of 2 boards unanswered", "", "results", "mixed", "--format", "json"), easyBoard)
}

func testUnusedFlags(t *testing.T, s *site) {
	s.expect(0, "--format csv has no effect without --wait", easyBoard, "submit", "--name", "flags", "--format", "csv")
	s.expect(0, "--queue has no effect on cancel", "", "cancel", "flags", "--queue", "other")
	worker := s.start("solve-cluster", "worker", "--blank", "min")
	eventually(t, "the warning", func() bool { return strings.Contains(worker.messages(), "--blank has no effect") })
}
