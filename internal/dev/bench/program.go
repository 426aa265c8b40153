package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

// program is a command. It answers each line of its input with a line: a length, or solve's JSON.
type program struct {
	name, path string
	args, env  []string
	// dir is the folder of its tables, if not the usual one.
	dir string
	// typed gives it a lone board as an argument.
	typed bool
	// trivial, if set, is a board that it answers twice before the clock starts.
	trivial string
	// deadline, if set, ends the program, and the answers that it has given count.
	deadline time.Time
}

// solve takes the goal "first".
func (b *bench) solve(name string, threads int, args ...string) program {
	return b.solveAsGiven(name, threads, append([]string{"--goal", "first"}, args...)...)
}

func (b *bench) solveAsGiven(name string, threads int, args ...string) program {
	args = append([]string{"--format", "json", "--checkpoint", "off", "--threads", fmt.Sprint(threads)}, args...)
	return program{name: name, path: filepath.Join(b.work, "solve"), args: args, dir: b.tables}
}

func (b *bench) pdbgen(goal string, args ...string) program {
	name := "`pdbgen " + strings.Join(args, " ") + "`"
	return program{name: name, path: filepath.Join(b.work, "pdbgen"), args: append([]string{"--goal", goal}, args...), dir: b.tables}
}

// emptyFolder is removed before each process, so that none finds the tables of another.
const emptyFolder = "empty"

// inFolder keeps a program's tables in a folder of this run alone.
func (b *bench) inFolder(name string, p program) program {
	p.dir = filepath.Join(b.work, name)
	return p
}

// inBase returns the same command in the build that --base names. Without one it has no path.
func (b *bench) inBase(p program) program {
	if b.base == "" {
		return program{}
	}
	p.name, p.path = "base, "+p.name, filepath.Join(b.base, filepath.Base(p.path))
	return p
}

func (p program) withPortableKernel() program {
	p.env = []string{"GODEBUG=cpu.avx512f=off,cpu.avx2=off"}
	return p
}

func (p program) withTypedBoard() program {
	p.typed = true
	return p
}
