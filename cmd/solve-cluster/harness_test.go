package main

import (
	"bytes"
	"context"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"taquin/internal/dev/testutil"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the command on the tests' PATH.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"solve-cluster": main}) }

// longestWait bounds each wait. It is far above the need, for the sake of busy machines.
const longestWait = 2 * time.Minute

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(longestWait); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// site is where a test runs commands: a folder, a queue, and a server's place.
type site struct {
	t          testing.TB
	dir, queue string
	*place
}

// place is an address on loopback, at which a server may run until its owner ends.
type place struct {
	owner   *site
	address string
	server  *process
}

// newSite picks a free port, and leaves it closed.
func newSite(t testing.TB) *site {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	s := &site{t: t, dir: t.TempDir(), queue: "tests"}
	s.place = &place{owner: s, address: listener.Addr().String()}
	return s
}

// part returns the site of a subtest, which shares only the server.
func (s *site) part(t testing.TB, queue string) *site { return &site{t, t.TempDir(), queue, s.place} }

// command keeps the user's own Temporal settings and tables away from a program.
func (s *site) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	if program == "solve-cluster" && (args[0] == "worker" || args[0] == "submit") {
		args = append([]string{"--queue", s.queue}, args...)
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "TEMPORAL_") }),
		"TEMPORAL_ADDRESS="+s.address, "TEMPORAL_CONFIG_FILE="+filepath.Join(s.dir, "temporal.toml"),
		"TEMPORAL_VERSION_CHECK_DISABLED=1", "TAQUIN_DIR="+filepath.Join(s.dir, "tables"))
	return cmd
}

type output struct {
	stdout, stderr string
	exit           int
}

func (s *site) run(stdin string, args ...string) output {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), longestWait)
	defer cancel()
	cmd := s.command(ctx, "solve-cluster", args...)
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			s.t.Fatal(err)
		}
	}
	return output{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// expect runs the command, and checks its exit status and a part of its messages.
func (s *site) expect(exit int, message, stdin string, args ...string) string {
	s.t.Helper()
	out := s.run(stdin, args...)
	if out.exit != exit || !strings.Contains(out.stderr, message) {
		s.t.Fatalf("%v: want status %d and %q, got status %d and:\n%s", args, exit, message, out.exit, out.stderr)
	}
	return out.stdout
}

// process is a program in the background, which ends with the test.
type process struct {
	cmd            *exec.Cmd
	stdout, stderr string // the names of files
	ended          chan struct{}
}

func (s *site) start(program string, args ...string) *process {
	s.t.Helper()
	create := func() *os.File {
		file, err := os.CreateTemp(s.dir, "log")
		if err != nil {
			s.t.Fatal(err)
		}
		s.t.Cleanup(func() { file.Close() })
		return file
	}
	stdout, stderr := create(), create()
	p := &process{s.command(context.Background(), program, args...), stdout.Name(), stderr.Name(), make(chan struct{})}
	p.cmd.Stdout, p.cmd.Stderr = stdout, stderr
	if err := p.cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	go func() {
		defer close(p.ended)
		_ = p.cmd.Wait() // ProcessState has the outcome
	}()
	s.t.Cleanup(func() {
		p.kill()
		if s.t.Failed() {
			messages := p.messages()
			s.t.Logf("%s %v:\n%s", program, args, messages[max(0, len(messages)-3000):])
		}
	})
	return p
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended
	<-p.ended
}

// interrupt stops a worker as Ctrl-C does, or kills it where a test cannot send that.
func (p *process) interrupt(t testing.TB) {
	t.Helper()
	if p.cmd.Process.Signal(os.Interrupt) != nil {
		p.kill()
		return
	}
	eventually(t, "a worker's end", p.hasEnded)
	if !p.cmd.ProcessState.Success() {
		t.Errorf("an interrupted worker ended with %v", p.cmd.ProcessState)
	}
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

func contents(path string) string {
	text, _ := os.ReadFile(path) // a file that cannot be read matches nothing
	return string(text)
}

func (p *process) messages() string { return contents(p.stderr) }

// awaitMessage waits until any of some processes has printed a text.
func awaitMessage(t testing.TB, text string, processes ...*process) {
	t.Helper()
	eventually(t, text, func() bool {
		return slices.ContainsFunc(processes, func(p *process) bool { return strings.Contains(p.messages(), text) })
	})
}

// startServer starts Temporal's development server, on the data of any earlier one.
func (s *site) startServer() {
	s.t.Helper()
	if _, isTest := s.t.(*testing.T); isTest && !testutil.All() {
		s.t.Skip("skipped: runs on a Temporal server need TAQUIN_TEST_ALL=1")
	}
	if _, err := exec.LookPath("temporal"); err != nil {
		s.t.Skip("skipped: temporal is not on PATH")
	}
	host, port, _ := net.SplitHostPort(s.address)
	s.server = s.owner.start("temporal", "server", "start-dev", "--ip", host, "--port", port, "--headless", "--disable-config-file",
		"--db-filename", filepath.Join(s.owner.dir, "temporal.db"), "--dynamic-config-value", "frontend.enableServerVersionCheck=false")
	eventually(s.t, "the server", func() bool {
		if s.server.hasEnded() {
			s.t.Fatal("the server ended")
		}
		return strings.Contains(contents(s.server.stdout), ":"+port) && strings.Contains(s.run("", "status", "none").stderr, "is unknown")
	})
}

func (s *site) startWorker(args ...string) *process {
	return s.start("solve-cluster", append([]string{"worker", "--threads", "1"}, args...)...)
}
