package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/wholefile"
	"taquin/pdb"
	"taquin/search"
)

// Searches on boards of up to this many cells end too soon to need a checkpoint.
const maxCellsUnsaved = 16

// checkpoints gives each search its checkpoint file, and no file to two searches at once.
type checkpoints struct {
	flag string
	// apply is false if the search is not one that can be saved.
	apply bool
	store *pdb.Store
	inUse sync.Map
}

func (c *checkpoints) isNamed() bool { return c.flag != "" && !strings.EqualFold(c.flag, "off") }

// check allows the file that the flag names, if any.
func (c *checkpoints) check(guard *wholefile.Guard) error {
	if !c.isNamed() {
		return nil
	}
	info, err := os.Stat(c.flag)
	if err == nil && !info.Mode().IsRegular() {
		return cli.Usagef("--checkpoint: %s is not a file; name one, or give off", c.flag)
	}
	if err := guard.Named(c.flag); err != nil {
		return fmt.Errorf("--checkpoint: %w", err)
	}
	return nil
}

// checkNumbered refuses a later board whose name is taken by a file that is no checkpoint.
func (c *checkpoints) checkNumbered(guard *wholefile.Guard, position int) error {
	if !c.apply || !c.isNamed() || position == 1 {
		return nil
	}
	return guard.Chosen(numbered(c.flag, position), wholefile.Marked("taquin checkpoint "))
}

// claim returns the file for a search, or "", and a function to call when the search has ended.
func (c *checkpoints) claim(p input.Problem, options search.Options) (path string, release func()) {
	path = c.path(p, options)
	if path != "" {
		if _, taken := c.inUse.LoadOrStore(path, true); !taken {
			return path, func() { c.inUse.Delete(path) }
		}
	}
	return "", func() {}
}

func (c *checkpoints) path(p input.Problem, o search.Options) string {
	switch {
	case strings.EqualFold(c.flag, "off") || !c.apply:
		return ""
	case c.flag != "":
		return numbered(c.flag, p.Position)
	case p.Board.Size().Cells() <= maxCellsUnsaved || c.store.Dir() == "":
		return ""
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%v|%v|%s%v", p.Board, p.Goal, setupOf(o), p.Game))
	path := filepath.Join(c.store.Dir(), "checkpoints", fmt.Sprintf("%v-%x.checkpoint", p.Board.Size(), digest[:8]))
	// A search of a moment leaves no file unasked, and so gives the same answer each time.
	// Nor does one with walls and a limit, of which a file may have thousands.
	limits := o.Limits
	isBrief := limits.MaxNodes > 0 && limits.MaxNodes < 1e7 || limits.Timeout > 0 && limits.Timeout < time.Second
	if isBrief || len(p.Rules.Lock) > 0 && (limits.MaxNodes > 0 || limits.Timeout > 0) {
		if _, err := os.Stat(path); err != nil {
			return ""
		}
	}
	return path
}

// setupOf describes a search. Limits and threads are left out, so that it can go on with others.
func setupOf(o search.Options) string {
	setup := fmt.Sprintf("%s|%v|%t|%t|%v|%g|%d", o.Partition, o.Kind, o.NoMirror, o.NoPruning, o.Order, o.Weight, o.MaxSolutions)
	if o.Heuristic != search.PDB {
		setup += "|" + string(o.Heuristic)
	}
	return setup
}
