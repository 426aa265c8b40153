package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// onTerminal runs a script on a terminal of its own, types the keys when it
// prompts, and returns all that the terminal shows.
func onTerminal(t *testing.T, script, keys string) string {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	must(err)
	screen := os.NewFile(uintptr(fd), "terminal")
	defer screen.Close()
	must(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	must(err)
	tty, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(err)

	cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = t.TempDir(), tty, tty, tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	const program = `stty -echo </dev/tty; echo Password: >/dev/tty; read word </dev/tty; [ "$word" = secret ] || exit
		while read board; do [ -z "$board" ] || echo 0; done`
	must(os.WriteFile(cmd.Dir+"/h.sh", []byte(program), 0o666))
	must(cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended it
	must(tty.Close())
	must(screen.SetDeadline(time.Now().Add(time.Minute)))

	var shown strings.Builder
	for !strings.Contains(shown.String(), "status=") {
		if _, err := io.CopyN(&shown, screen, 1); err != nil {
			t.Fatalf("%v after %q", err, &shown)
		}
		if strings.HasSuffix(shown.String(), "Password:") {
			_, err := screen.WriteString(keys)
			must(err)
		}
	}
	_, _ = io.Copy(&shown, screen) // its end is an error
	return shown.String()
}

func TestAnExternalProgramMayPrompt(t *testing.T) {
	// A shell cannot trap a signal that it inherits as ignored, as under "go test &".
	_, stop := signal.NotifyContext(t.Context(), os.Interrupt)
	defer stop()
	const solve = "solve --external 'h=sh h.sh' --heuristic h 123456708"
	for _, c := range []struct{ script, keys, want string }{
		// The last read works only if the terminal has come back.
		{solve + " && read next; echo status=$?,$next", "secret\nmore\n", "status=0,more"},
		{"trap 'echo status=interrupted' INT; " + solve + "; echo status=ended", "\x03", "status=interrupted"},
		{"set -m; " + solve + " & wait; echo status=", "", "asked for the terminal"},
	} {
		if shown := onTerminal(t, c.script, c.keys); !strings.Contains(shown, c.want) {
			t.Errorf("%s shows %q, want %q", c.script, shown, c.want)
		}
	}
}
