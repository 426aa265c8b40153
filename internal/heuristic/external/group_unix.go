//go:build unix

package external

import (
	"os/exec"
	"syscall"
)

// startInGroup starts a command in a process group of its own, and returns what kills that.
//
// The group's leader is a guard: a shell that waits for the end of a pipe from this
// process, and then kills the group. So the group also ends when this process is killed.
func startInGroup(cmd *exec.Cmd) (killAll func(), err error) {
	guard := exec.Command("/bin/sh", "-c", "read line; kill -s KILL 0")
	guard.SysProcAttr, cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}, &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	leader := cmd // on a system with no shell
	if guard.Start() == nil {
		leader, cmd.SysProcAttr.Pgid = guard, guard.Process.Pid
	}
	killAll = func() {
		// These fail only for what has already ended, or never began.
		if leader.Process != nil {
			_ = syscall.Kill(-leader.Process.Pid, syscall.SIGKILL)
		}
		if cmd.Process != nil {
			_ = cmd.Process.Kill() // it may have left the group
		}
		_, _ = lifeline.Close(), guard.Wait()
	}
	if err := cmd.Start(); err != nil {
		killAll()
		return nil, err
	}
	return killAll, nil
}
