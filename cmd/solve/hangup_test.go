//go:build unix

package main

import (
	"bufio"
	"fmt"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"
)

func TestAHangUpInterruptsUnlessItIsIgnored(t *testing.T) {
	for launcher, want := range map[string]int{"env": 130, "nohup": 0} {
		if launcher == "env" && signal.Ignored(syscall.SIGHUP) {
			continue // the tests themselves run under nohup
		}
		cmd := exec.Command(launcher, "solve", "--dir", t.TempDir(), "--format", "json")
		in, _ := cmd.StdinPipe()
		out, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		answers := bufio.NewScanner(out)
		ask := func() bool {
			fmt.Fprintln(in, "1 2 3/4 5 6/7 0 8")
			return answers.Scan()
		}
		if !ask() || cmd.Process.Signal(syscall.SIGHUP) != nil {
			t.Errorf("%s: the command has ended early", launcher)
		}
		if want == 0 {
			if !ask() {
				t.Errorf("%s: no answer came after the signal", launcher)
			}
			in.Close()
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != want {
			t.Errorf("%s: got %v, want the status %d", launcher, err, want)
		}
	}
}
