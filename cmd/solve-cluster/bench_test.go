package main

import (
	"cmp"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"taquin/data"
	"taquin/pdb"
)

// BenchmarkTwoWorkers times a board with solve --threads 2, and then from submission to
// answer with two one-thread workers. Neither time includes building or loading tables.
// Its settings are TAQUIN_BENCH_BOARD, and optionally TAQUIN_BENCH_GOAL,
// TAQUIN_BENCH_PARTITION and TAQUIN_DIR.
func BenchmarkTwoWorkers(b *testing.B) {
	board, goal := os.Getenv("TAQUIN_BENCH_BOARD"), cmp.Or(os.Getenv("TAQUIN_BENCH_GOAL"), "last")
	if _, err := exec.LookPath("temporal"); err != nil || board == "" {
		b.Skip("skipped: it needs TAQUIN_BENCH_BOARD, and temporal on PATH")
	}
	s := newSite(b)
	solve := filepath.Join(s.dir, "solve.exe")
	if messages, err := exec.Command("go", "build", "-o", solve, "taquin/cmd/solve").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, messages)
	}
	type timing struct {
		Length    int
		Generated uint64
		Seconds   float64
	}
	dir := cmp.Or(os.Getenv("TAQUIN_DIR"), filepath.Join(s.dir, "tables"))
	size, partition := buildTables(b, pdb.NewStore(pdb.Config{Dir: dir}), board, goal, os.Getenv("TAQUIN_BENCH_PARTITION"))
	job := []string{"--goal", goal, "--partition", partition}
	with := func(args ...string) []string { return append(args, job...) }

	printed, err := s.command(b.Context(), solve, with("--dir", dir, "--threads", "2", "--checkpoint", "off", "--format", "json", board)...).Output()
	if err != nil {
		b.Fatal(err)
	}
	alone := decode[timing](b, string(printed))[0]

	s.startServer()
	for range 2 {
		awaitMessage(b, "serves the queue", s.startWorker(with("--dir", dir, "--size", size)...))
	}
	started := time.Now()
	submit := s.start("solve-cluster", with("submit", "--name", "bench", "--wait", "--format", "json", board)...)
	<-submit.ended
	seconds := time.Since(started).Seconds()
	if !submit.cmd.ProcessState.Success() {
		b.Fatal("the job failed")
	}
	spread, status := decode[timing](b, contents(submit.stdout))[0], s.status("bench")
	if spread.Length != alone.Length {
		b.Fatalf("the workers found %d moves, and solve %d", spread.Length, alone.Length)
	}
	b.Logf("%d moves with %s; solve generated %d nodes, and the workers %d", alone.Length, partition, alone.Generated, spread.Generated)
	for unit, value := range map[string]float64{
		"ns/op": 0, "solve-s": alone.Seconds, "cluster-s": seconds, "cluster/solve": seconds / alone.Seconds,
		"units": float64(status.Units), "mean-unit-s": status.UnitSeconds / float64(status.Units), "longest-unit-s": status.LongestUnit,
		"nodes/unit": float64(spread.Generated) / float64(status.Units), "idle-s/unit": (2*seconds - status.UnitSeconds) / float64(status.Units),
	} {
		b.ReportMetric(value, unit)
	}
}

func buildTables(b *testing.B, store *pdb.Store, boardText, goalText, partitionText string) (size, name string) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	board, err := data.Parse(boardText, data.Options{})
	check(err)
	goal, err := data.ParseGoal(goalText, board.Size())
	check(err)
	partition, err := pdb.ParsePartition(partitionText, goal)
	check(err)
	_, err = store.Load(b.Context(), partition, pdb.ZeroAware, pdb.LoadOptions{BuildLimit: math.MaxUint64})
	check(err)
	return board.Size().String(), partition.String()
}
