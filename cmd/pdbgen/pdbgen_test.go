package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"taquin/internal/dev/testutil"
)

// TestMain puts the command on the tests' PATH.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"pdbgen": main}) }

func TestScripts(t *testing.T) { testutil.RunScripts(t, "testdata") }

func TestNamedValuesAreCompleted(t *testing.T) { testutil.CheckCompletions(t, newCommand()) }

func pdbgen(t *testing.T, dir string, args ...string) string {
	t.Helper()
	output, err := exec.Command("pdbgen", append(args, "--dir", dir)...).CombinedOutput()
	if err != nil {
		t.Errorf("pdbgen %v: %v\n%s", args, err, output)
	}
	return string(output)
}

func TestAnEndedBuildLeavesTheOldTable(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: Windows cannot send an interrupt")
	}
	dir := t.TempDir()
	pdbgen(t, dir, "--partition", "9..15")
	before, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		build := exec.Command("pdbgen", "--dir", dir, "--partition", "9..15/1..8", "--force")
		messages, _ := build.StderrPipe()
		if err := build.Start(); err != nil {
			t.Fatal(err)
		}
		if plan, _ := bufio.NewReader(messages).ReadString('\n'); !strings.HasPrefix(plan, "to build") {
			t.Errorf("the first message is %q", plan)
		}
		_ = build.Process.Signal(signal)
		if err := build.Wait(); err == nil || signal == os.Interrupt && build.ProcessState.ExitCode() != 130 {
			t.Errorf("%v ended the build with %v", signal, err)
		}
		pdbgen(t, dir, "verify")
		pdbgen(t, dir, "--partition", "9..15")
		if after, _ := filepath.Glob(filepath.Join(dir, "*")); !slices.Equal(after, before) {
			t.Errorf("after %v the folder has %v, want %v", signal, after, before)
		}
	}
}
