package main

import (
	"fmt"

	"gonum.org/v1/gonum/stat"
)

// contestants are the peer, the other build, and solve on one thread and on two.
func (b *bench) contestants(more ...program) []program {
	return append([]program{{name: "peer", path: b.peer}, b.inBase(b.solve("one thread", 1)), b.solve("one thread", 1), b.solve("two threads", 2)}, more...)
}

func (b *bench) portable() program { return b.solve("one thread, portable", 1).withPortableKernel() }

func (b *bench) build() error {
	return b.timeBuilds(true, b.rounds, "--partition 1..7 --threads 1", "--partition 7-8 --threads 2", "--threads 2")
}

func (b *bench) start() error {
	typed, piped := b.solve("as an argument", 2).withTypedBoard(), b.solve("on a pipe", 2)
	bare := b.inFolder(emptyFolder, b.solve("as an argument, no tables", 2)).withTypedBoard()
	return b.timeProcesses("random boards", b.randomBoards(4*b.rounds+1),
		program{name: "peer", path: b.peer}, b.inBase(typed), typed, b.inBase(piped), piped, b.inBase(bare), bare)
}

func (b *bench) random() error {
	title := fmt.Sprintf("1,000 random boards, seed %d", b.seed)
	return b.race(title, b.randomBoards(1000), b.rounds, b.contestants(b.portable(), b.solve("one thread, 7-8 alone", 1, "--partition", "7-8"))...)
}

func (b *bench) antipodes() error {
	boards, err := b.publishedBoards("antipodes80.txt")
	if err != nil {
		return err
	}
	if err := b.race("The 17 antipodes", boards, min(3, b.rounds), b.contestants(b.portable())...); err != nil {
		return err
	}
	return b.race("The first antipode alone", boards[:1], b.rounds, b.contestants()...)
}

func (b *bench) korf() error {
	boards, err := b.publishedBoards("korf100.txt")
	if err != nil {
		return err
	}
	if err := b.race("Korf's 100", boards, b.rounds, b.contestants(b.solve("`astar`, one thread", 1, "--algorithm", "astar"))...); err != nil {
		return err
	}
	return b.race("Korf's 1 to 6", boards[:min(6, len(boards))], 1,
		b.solve("`ida-plain` with `manhattan`", 1, "--algorithm", "ida-plain", "--heuristic", "manhattan"))
}

// techniques adds one at a time.
func (b *bench) techniques() error {
	plain := []string{"--algorithm", "ida-plain", "--partition", "7-8"}
	return b.race(fmt.Sprintf("Techniques, on 1,000 random boards and one thread, seed %d", b.seed), b.randomBoards(1000), min(3, b.rounds),
		b.solve("Plain IDA\\* with classic 7-8", 1, append(plain, "--blank", "min", "--mirror=false")...),
		b.solve("+ the mirrored lookup", 1, append(plain, "--blank", "min")...),
		b.solve("+ zero-aware tables", 1, plain...),
		b.solve("+ the kept fringe and batches", 1, "--partition", "7-8", "--prune=false").withPortableKernel(),
		b.solve("+ move pruning", 1, "--partition", "7-8").withPortableKernel(),
		b.solve("+ the second partition", 1).withPortableKernel(),
		b.solve("+ the vector kernel", 1),
	)
}

// twins holds the vector kernel to the portable one and to the other build, and all to the published mean length.
func (b *bench) twins() error {
	boards := b.randomBoards(100_000)
	title := fmt.Sprintf("100,000 random boards, seed %d", b.seed)
	if err := b.race(title, boards, 1, b.inBase(b.solve("two threads", 2)), b.solve("two threads", 2), b.solve("two threads, portable", 2).withPortableKernel()); err != nil {
		return err
	}
	lengths := make([]float64, len(boards))
	for i, known := range boards {
		lengths[i] = float64(known.length)
	}
	mean, deviation := stat.MeanStdDev(lengths, nil)
	fmt.Printf("\nAll lengths agree. Their mean is %.3f, with a standard error of %.3f.\n", mean, stat.StdErr(deviation, float64(len(lengths))))
	return nil
}
