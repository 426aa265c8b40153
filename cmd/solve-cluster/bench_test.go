package main

import (
	"cmp"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"taquin/data"
	"taquin/internal/grid/rules"
	"taquin/internal/table/tableset"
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
	var workers []*process
	for i := range 2 {
		workers = append(workers, s.startWorker(with("--dir", dir, "--size", size)...))
		awaitMessage(b, "serves the queue", workers[i])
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
	units := float64(status.Units)
	opening, idle := openingSeconds(b, workers), max(0, 2*seconds-status.UnitSeconds)/units
	for _, work := range []time.Duration{time.Hour, 10 * time.Hour, 7 * 24 * time.Hour} {
		t := estimate(work.Seconds(), 100, idle, opening, status.LongestUnit)
		b.Logf("estimate: %v on one machine takes 100 machines %.0f s, a speed-up of %.0f", work, t, work.Seconds()/t)
	}
	for unit, value := range map[string]float64{
		"ns/op": 0, "solve-s": alone.Seconds, "cluster-s": seconds, "cluster/solve": seconds / alone.Seconds,
		"units": units, "mean-unit-s": status.UnitSeconds / units, "longest-unit-s": status.LongestUnit,
		"nodes/unit": float64(spread.Generated) / units, "idle-s/unit": idle, "opening-s": opening,
	} {
		b.ReportMetric(value, unit)
	}
}

// estimate is the formula of docs/cluster.md, in seconds.
func estimate(work, machines, idle, opening, longestUnit float64) float64 {
	unit := min(max(work/(16*machines), 1.5), 30)
	bounds := math.Ceil(math.Log(work/opening)/math.Log(6)) + 1
	return work/machines*(1+idle/unit) + 2*opening + bounds*longestUnit
}

func openingSeconds(b *testing.B, workers []*process) float64 {
	told := regexp.MustCompile(`opened up to bound \d+ in (\S+) (\S+)`).FindStringSubmatch(workers[0].messages() + workers[1].messages())
	if told == nil {
		b.Fatal("no worker has opened the board")
	}
	elapsed, err := time.ParseDuration(told[1] + told[2])
	if err != nil {
		b.Fatal(err)
	}
	return elapsed.Seconds()
}

func buildTables(b *testing.B, store *pdb.Store, boardText, goalText, partitionText string) (size, name string) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	board, err := data.Parse(boardText, data.Options{})
	check(err)
	asked, err := data.ParseGoal(data.Options{Goal: goalText, Size: board.Size()})
	goal := asked.Goal
	check(err)
	tables, err := tableset.Load(b.Context(), store, rules.Usual(goal), tableset.Choice{Partition: partitionText}, tableset.Always)
	check(err)
	return board.Size().String(), tables.Name
}
