package study_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/pdb"
	"taquin/search"
	"taquin/study"
)

func TestASecondStudyInOneFolderIsRefused(t *testing.T) {
	second := study.Config{
		Goal: testutil.Goal(t, "last", 3, 2), Count: 3, Out: filepath.Join(t.TempDir(), "out"), Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()}),
		Heuristics: []study.Heuristic{{Options: search.Options{Heuristic: search.Manhattan}}},
	}
	first, tried := second, false
	first.Progress = func(string, int, int) {
		if !tried {
			tried = true
			if _, err := study.Run(t.Context(), second); err == nil || !strings.Contains(err.Error(), "another study is writing to "+second.Out) {
				t.Errorf("the second study gave %v", err)
			}
		}
	}
	for _, config := range []study.Config{first, second} {
		if _, err := study.Run(t.Context(), config); err != nil || !tried {
			t.Fatal(err, tried)
		}
	}
	if _, err := os.Stat(filepath.Join(second.Out, "running.lock")); err == nil {
		t.Error("the lock is left among the report's files")
	}
}
