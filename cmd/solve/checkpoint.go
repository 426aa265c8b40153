package main

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"taquin/internal/app/input"
	"taquin/pdb"
	"taquin/search"
)

// Searches on boards of up to this many cells end too soon to need a checkpoint.
const maxCellsUnsaved = 16

// checkpoints gives each search its checkpoint file, and no file to two searches at once.
type checkpoints struct {
	flag  string
	store *pdb.Store
	inUse sync.Map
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
	case strings.EqualFold(c.flag, "off"):
		return ""
	case c.flag != "":
		return numbered(c.flag, p.Position)
	case p.Board.Size().Cells() <= maxCellsUnsaved || o.Algorithm != search.IDA || o.Heuristic != search.PDB || c.store.Dir() == "":
		return ""
	}
	// Limits and threads are left out, so that a search can go on with others.
	digest := sha256.Sum256(fmt.Appendf(nil, "%v|%v|%s|%v|%t|%t|%v|%g|%d",
		p.Board, p.Goal, o.Partition, o.Kind, o.NoMirror, o.NoPruning, o.Order, o.Weight, o.MaxSolutions))
	return filepath.Join(c.store.Dir(), "checkpoints", fmt.Sprintf("%v-%x.checkpoint", p.Board.Size(), digest[:8]))
}
