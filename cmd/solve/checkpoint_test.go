package main

import (
	"path/filepath"
	"testing"
	"time"

	"taquin/data"
	"taquin/internal/app/input"
	"taquin/internal/dev/testutil"
	"taquin/internal/grid/rules"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

func TestCheckpointFiles(t *testing.T) {
	dir := t.TempDir()
	c := &checkpoints{apply: true, store: pdb.NewStore(pdb.Config{Dir: dir})}
	second := func(name string, side int) input.Problem {
		q := puzzle.Question{Board: testutil.Goal(t, name, side, side), Goal: testutil.Goal(t, "last", side, side)}
		return input.Problem{Record: data.Record{Question: q}, Game: rules.Usual(q.Goal), Position: 2}
	}
	board, other, small := second("snail", 5), second("first", 5), second("snail", 4)
	options := search.Options{Algorithm: search.IDA, Heuristic: search.PDB}
	limited, unmirrored := options, options
	limited.Limits.Timeout, unmirrored.NoMirror = time.Second, true

	path, release := c.claim(board, options)
	if filepath.Dir(path) != filepath.Join(dir, "checkpoints") {
		t.Fatalf("the file is %q", path)
	}
	if again, _ := c.claim(board, options); again != "" {
		t.Error("two searches share a file")
	}
	release()
	if again, _ := c.claim(board, limited); again != path {
		t.Error("a search with other limits does not resume")
	}
	if c.path(other, options) == path || c.path(board, unmirrored) == path {
		t.Error("another search has the same file")
	}
	if c.path(small, options) != "" {
		t.Error("a 15-puzzle has a checkpoint")
	}
	if c.flag = "off"; c.path(board, options) != "" {
		t.Error("--checkpoint off is ignored")
	}
	if c.flag = "run.ckpt"; c.path(board, options) != "run-2.ckpt" {
		t.Errorf("the second board's file is %q", c.path(board, options))
	}
}
