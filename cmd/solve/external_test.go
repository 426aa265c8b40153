//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// The program and a child of it hold a named pipe open, which therefore ends when both have.
func TestNoExternalProcessOutlivesTheCommand(t *testing.T) {
	const (
		begin = "exec 3>alive; trap '' INT TERM HUP; sleep 100 & echo >&3; "
		stall = "sleep 100"
		serve = `while read board; do [ -z "$board" ] || echo 0; done`
	)
	for _, c := range []struct {
		script string
		signal syscall.Signal
		status int
	}{{serve, 0, 0}, {serve + "; " + stall, 0, 0}, {"exit", 0, 1}, {stall, syscall.SIGINT, 130}, {stall, syscall.SIGTERM, 130}, {stall, syscall.SIGKILL, -1}} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "h.sh"), []byte(begin+c.script), 0o666); err != nil {
			t.Fatal(err)
		}
		if err := unix.Mkfifo(filepath.Join(dir, "alive"), 0o666); err != nil {
			t.Fatal(err)
		}
		cmd := exec.Command("solve", "--external", "h=sh h.sh", "--heuristic", "h", "123456708")
		cmd.Dir = dir
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		pipe, err := os.Open(filepath.Join(dir, "alive"))
		if err != nil {
			t.Fatal(err)
		}
		defer pipe.Close()
		_ = pipe.SetReadDeadline(time.Now().Add(time.Minute)) // not every system has one for a named pipe
		alive := bufio.NewReader(pipe)
		if _, err := alive.ReadByte(); err != nil {
			t.Fatal(err)
		}
		if c.signal != 0 {
			_ = cmd.Process.Signal(c.signal) // the status shows a failure
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != c.status {
			t.Errorf("%+v: got %v", c, err)
		}
		if _, err := alive.ReadByte(); err != io.EOF {
			t.Errorf("%+v: a process is left (%v)", c, err)
		}
	}
}

func TestTimeSpentSuspendedIsNotTheProgramsTime(t *testing.T) {
	t.Parallel()
	// The program stops the command in the middle of its first reply, for longer than a reply may pause.
	const program = `read board; echo 0; sleep 0.2; kill -s STOP $PPID; sleep 3.5; kill -s CONT $PPID; sleep 0.2
		while read board; do [ -z "$board" ] || echo 0; done`
	output, err := exec.Command("solve", "--external", "h=sh -c '"+program+"'", "--heuristic", "h", "123456708").CombinedOutput()
	if err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
