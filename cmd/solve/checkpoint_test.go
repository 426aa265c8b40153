package main

import (
	"path/filepath"
	"testing"
	"time"

	"taquin/internal/sharedtest"
	"taquin/pdb"
	"taquin/search"
)

func TestCheckpointFiles(t *testing.T) {
	dir := t.TempDir()
	c := &checkpoints{store: pdb.NewStore(pdb.Config{Dir: dir})}
	board, goal, small := sharedtest.Goal(t, "snail", 5, 5), sharedtest.Goal(t, "last", 5, 5), sharedtest.Goal(t, "last", 4, 4)
	options := search.Options{Algorithm: search.IDA, Heuristic: search.PDB}
	limited, unmirrored := options, options
	limited.Limits.Timeout, unmirrored.NoMirror = time.Second, true

	path, release := c.claim(board, goal, options)
	if filepath.Dir(path) != filepath.Join(dir, "checkpoints") {
		t.Fatalf("the file is %q", path)
	}
	if again, _ := c.claim(board, goal, options); again != "" {
		t.Error("two searches share a file")
	}
	release()
	if again, _ := c.claim(board, goal, limited); again != path {
		t.Error("a search with other limits does not resume")
	}
	if c.path(goal, board, options) == path || c.path(board, goal, unmirrored) == path {
		t.Error("another search has the same file")
	}
	if c.path(small, small, options) != "" {
		t.Error("a 15-puzzle has a checkpoint")
	}
	if c.flag = "off"; c.path(board, goal, options) != "" {
		t.Error("--checkpoint off is ignored")
	}
}
