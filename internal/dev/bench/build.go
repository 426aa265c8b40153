package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"taquin/internal/text"
)

// building is one run of pdbgen.
type building struct {
	took   time.Duration
	memory int64
}

func (b *bench) pdbgen(dir string, args ...string) (building, error) {
	cmd := exec.CommandContext(b.ctx, filepath.Join(b.work, "pdbgen"), append(args, "--dir", dir, "--goal", "first")...)
	started := time.Now()
	if output, err := cmd.CombinedOutput(); err != nil {
		return building{}, fmt.Errorf("pdbgen: %w\n%s", err, output)
	}
	return building{time.Since(started), peakMemory(cmd.ProcessState)}, nil
}

func (b *bench) build() error {
	return b.timeBuilds(b.rounds, "--partition 1..7 --threads 1", "--partition 7-8 --threads 2", "--threads 2")
}

func (b *bench) build24() error { return b.timeBuilds(1, "--size 5x5 --threads 2") }

func (b *bench) timeBuilds(rounds int, commands ...string) error {
	fmt.Print("\nBuilding and storing tables\n\n| Command | Time | Memory | Disk |\n| --- | --- | --- | --- |\n")
	dir := filepath.Join(b.work, "tables")
	for _, command := range commands {
		builds := make([]building, rounds)
		for i := range builds {
			err := os.RemoveAll(dir)
			if err == nil {
				builds[i], err = b.pdbgen(dir, strings.Fields(command)...)
			}
			if err != nil {
				return err
			}
		}
		disk, err := bytesIn(dir)
		if err != nil {
			return err
		}
		took := median(builds, func(one building) time.Duration { return one.took })
		fmt.Printf("| `pdbgen %s` | %s | %d MB | %.1f MB |\n", command, text.Duration(took), builds[0].memory/1e6, float64(disk)/1e6)
	}
	return nil
}

func bytesIn(dir string) (total int64, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			return 0, err
		}
		total += info.Size()
	}
	return total, err
}
