package external

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// process is one run of a program, with everything that it starts.
type process struct {
	input io.WriteCloser
	// chunks has the output as it comes, and is closed at its end.
	chunks chunks
	// unread is the output that has come but is not yet taken.
	unread []byte

	group *group
	// abandon kills the group, and ends the output, which a child that has left the group might hold open.
	abandon func()
	// exited is closed once state and complaints are final.
	exited     chan struct{}
	state      *os.ProcessState
	complaints tail
}

// timeToExit is how long a program has to end by itself. Tests give it longer.
var timeToExit = 2 * time.Second

func start(words []string, environment ...string) (*process, error) {
	// A pipe of os/exec would be closed at the exit, with the last reply unread.
	output, far, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer far.Close()
	p := &process{chunks: make(chunks), exited: make(chan struct{})}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), environment...), far, &p.complaints
	cmd.WaitDelay = timeToExit / 2 // a child of it might hold the standard error open
	p.input, err = cmd.StdinPipe()
	if err == nil {
		p.group, err = startInGroup(cmd)
	}
	if err != nil {
		_ = output.Close()
		return nil, err
	}
	killAll := sync.OnceFunc(p.group.kill)
	p.abandon = func() {
		killAll()
		_ = output.Close()
	}
	go func() {
		_ = cmd.Wait() // the state tells all
		p.state = cmd.ProcessState
		killAll()
		close(p.exited)
	}()
	go func() {
		_, _ = io.Copy(p.chunks, output) // a fault ends the output as its end does
		close(p.chunks)
	}()
	return p, nil
}

type chunks chan []byte

func (c chunks) Write(chunk []byte) (int, error) {
	c <- bytes.Clone(chunk)
	return len(chunk), nil
}

// tail keeps the end of what is written.
type tail []byte

const tailBytes, tailLines = 2000, 10

func (t *tail) Write(chunk []byte) (int, error) {
	all := append(*t, chunk...)
	*t = all[max(len(all)-tailBytes, 0):]
	return len(chunk), nil
}

// kill ends the process at once, and returns the last lines of its standard error, each after a line break and an indent.
func (p *process) kill() (lastWords string) {
	p.abandon()
	<-p.exited
	for range p.chunks {
	}
	lines := strings.FieldsFunc(string(p.complaints), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range lines[max(len(lines)-tailLines, 0):] {
		lastWords += "\n  " + line
	}
	return lastWords
}
