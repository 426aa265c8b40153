//go:build unix

package external

import (
	"os"
	"os/exec"
	"syscall"
)

const shell = "/bin/sh"

// group is a program's own process group.
//
// Its leader is a guard: a shell that waits for the end of a pipe from this process,
// and then kills the group. So the group also ends when this process is killed.
type group struct {
	terminal
	id       int
	program  *exec.Cmd
	lifeline *os.File
	// unguarded is closed when the guard has ended.
	unguarded chan struct{}
}

func startInGroup(cmd *exec.Cmd) (*group, error) {
	far, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer far.Close()
	g := &group{program: cmd, lifeline: lifeline, unguarded: make(chan struct{})}
	guard := exec.Command(shell, "-c", "read line; kill -s KILL 0")
	guard.Stdin, guard.SysProcAttr = far, &syscall.SysProcAttr{Setpgid: true}
	if guard.Start() == nil {
		g.id = guard.Process.Pid
		go g.watch(guard.Process)
	} else {
		close(g.unguarded) // on a system with no shell, the program leads the group
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.id}
	if err := cmd.Start(); err != nil {
		g.kill()
		return nil, err
	}
	if g.id == 0 {
		g.id = cmd.Process.Pid
	}
	return g, nil
}

// watch learns from the guard what the terminal does to the group. When a
// program prompts, as ssh does, the system stops its whole group.
func (g *group) watch(guard *os.Process) {
	defer close(g.unguarded)
	defer guard.Release()
	for {
		var status syscall.WaitStatus
		_, err := syscall.Wait4(g.id, &status, syscall.WUNTRACED, nil)
		switch {
		case err == syscall.EINTR:
		case err != nil || !status.Stopped():
			if g.takeBack() && status.Signaled() && status.Signal() == syscall.SIGINT {
				_ = syscall.Kill(0, syscall.SIGINT) // Ctrl-C at the prompt is for this command too
			}
			return
		case status.StopSignal() == syscall.SIGSTOP:
		case g.lend(g.id):
			g.signal(syscall.SIGCONT)
		default:
			g.signal(syscall.SIGKILL)
		}
	}
}

// signal fails only for a group that has ended.
func (g *group) signal(signal syscall.Signal) {
	if g.id != 0 {
		_ = syscall.Kill(-g.id, signal)
	}
}

func (g *group) kill() {
	prompts, _ := g.prompting()
	if prompts {
		// The guard may be dying of Ctrl-C, which a kill would hide.
		_ = g.lifeline.Close()
		g.signal(syscall.SIGCONT)
		<-g.unguarded
	}
	g.signal(syscall.SIGKILL)
	if g.program.Process != nil {
		_ = g.program.Process.Kill() // it may have left the group
	}
	_ = g.lifeline.Close()
	<-g.unguarded
}
