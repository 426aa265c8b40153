//go:build unix

package store_test

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid/rules"
	"taquin/internal/table/tableset"
)

// A limit on the size of files makes writes fail as they do on a full disk.
func TestAFullDiskKeepsTheOldTable(t *testing.T) {
	// The limit would also bind the log that go test keeps.
	if !inOwnProcess(t) {
		return
	}
	f := newFolder(t)
	classic := fix(t, rules.Usual(testutil.Goal(t, "last", 4, 4)), tableset.Choice{Partition: "5-5-5", Kind: tableset.Classic})
	var old syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 60 << 10, Max: old.Max}))
	_, buildErr := f.store().Build(background, f.set.Specs, true)
	_, loadErr := classic.Load(background, f.store(), tableset.Always)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &old))

	if buildErr == nil || !strings.Contains(buildErr.Error(), f.path) {
		t.Errorf("building gave %v, want an error that names the file", buildErr)
	}
	if loadErr != nil || !f.said("working from memory") {
		t.Errorf("loading gave %v, and said %q", loadErr, f.notices)
	}
	if now, _ := os.ReadFile(f.path); !bytes.Equal(now, f.good) {
		t.Error("the old table has changed")
	}
	f.verify(t)
}

// inOwnProcess runs the test again in a process that may set limits, and reports whether this is that one.
func inOwnProcess(t *testing.T) bool {
	if os.Getenv("TAQUIN_TEST_CHILD") != "" {
		return true
	}
	child := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "TAQUIN_TEST_CHILD=1")
	if output, err := child.CombinedOutput(); err != nil || !bytes.Contains(output, []byte("--- PASS")) {
		t.Fatalf("%v\n%s", err, output)
	}
	return false
}
