//go:build unix

package external

import (
	"os"
	"os/exec"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// terminal lends this command's terminal to a program that prompts.
type terminal struct {
	mutex   sync.Mutex
	lent    *os.File
	refused bool
}

// lend reports false if the terminal is not this command's to give.
func (t *terminal) lend(group int) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.lent != nil {
		return true
	}
	tty, err := os.OpenFile("/dev/tty", os.O_RDWR, 0)
	if err == nil {
		owner, err := unix.IoctlGetInt(int(tty.Fd()), unix.TIOCGPGRP)
		if err == nil && owner == syscall.Getpgrp() && bringForward(tty, group) == nil {
			t.lent = tty
			return true
		}
		_ = tty.Close()
	}
	t.refused = true
	return false
}

// takeBack reports whether the terminal was lent.
func (t *terminal) takeBack() bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.lent == nil {
		return false
	}
	_ = bringForward(t.lent, syscall.Getpgrp()) // it fails if the terminal has gone
	_ = t.lent.Close()
	t.lent = nil
	return true
}

// prompting reports whether the program has the terminal, and whether it has asked for it in vain.
func (t *terminal) prompting() (lent, refused bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.lent != nil, t.refused
}

// bringForward gives a terminal to a group. A new process does it: this one
// would be stopped for it in the background, unless it ignored SIGTTOU for good.
func bringForward(tty *os.File, group int) error {
	cmd := exec.Command(shell, "-c", ":")
	cmd.SysProcAttr = &syscall.SysProcAttr{Foreground: true, Pgid: group, Ctty: int(tty.Fd())}
	if err := cmd.Start(); err != nil {
		return err
	}
	go cmd.Wait() // it may be stopped with the group
	return nil
}
