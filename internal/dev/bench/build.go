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
	took         time.Duration
	memory, disk int64
}

func (b *bench) pdbgen(dir string, args ...string) (building, error) {
	return b.pdbgenOf(b.work, dir, args...)
}

// pdbgenOf runs the pdbgen in a folder of programs.
func (b *bench) pdbgenOf(programs, dir string, args ...string) (building, error) {
	cmd := exec.CommandContext(b.ctx, filepath.Join(programs, "pdbgen"), append(args, "--dir", dir, "--goal", "first")...)
	started := time.Now()
	if output, err := cmd.CombinedOutput(); err != nil {
		return building{}, fmt.Errorf("pdbgen: %w\n%s", err, output)
	}
	return building{took: time.Since(started), memory: peakMemory(cmd.ProcessState)}, nil
}

func (b *bench) build() error {
	return b.timeBuilds(b.base, b.rounds, "--partition 1..7 --threads 1", "--partition 7-8 --threads 2", "--threads 2")
}

func (b *bench) build24() error { return b.timeBuilds(b.base, 1, "--size 5x5 --threads 2") }

// timeBuilds takes turns with the programs in the folder base, if it is named.
func (b *bench) timeBuilds(base string, rounds int, commands ...string) error {
	fmt.Print("\nBuilding and storing tables\n\n| Command | Time | Memory | Disk |\n| --- | --- | --- | --- |\n")
	dir, releases := filepath.Join(b.work, "tables"), []string{b.work}
	if base != "" {
		releases = []string{base, b.work}
	}
	for _, command := range commands {
		builds := map[string][]building{}
		for range rounds {
			for _, programs := range releases {
				if err := os.RemoveAll(dir); err != nil {
					return err
				}
				built, err := b.pdbgenOf(programs, dir, strings.Fields(command)...)
				if err == nil {
					built.disk, err = bytesIn(dir)
				}
				if err != nil {
					return err
				}
				builds[programs] = append(builds[programs], built)
			}
		}
		for _, programs := range releases {
			name, first := map[string]string{base: "base, "}[programs], builds[programs][0]
			took := median(builds[programs], func(one building) time.Duration { return one.took })
			fmt.Printf("| %s`pdbgen %s` | %s | %d MB | %.1f MB |\n", name, command, text.Duration(took), first.memory/1e6, float64(first.disk)/1e6)
		}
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
