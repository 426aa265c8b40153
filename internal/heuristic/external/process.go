package external

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// process is one run of a program, with everything that it starts.
type process struct {
	input, output, complaints *os.File
	// chunks has the output as it comes, and is closed at its end.
	chunks chan []byte
	// unread is the output that has come but is not yet taken.
	unread []byte

	group   *group
	killAll func()
	// exited is closed once state is set.
	exited chan struct{}
	state  *os.ProcessState
	// tail is the end of the standard error. It may be read once readers are done.
	tail    []byte
	readers sync.WaitGroup
}

func start(words []string, environment ...string) (*process, error) {
	// The pipes are made here, since those of os/exec would make Wait wait for grandchildren.
	var reads, writes [3]*os.File
	var errs [3]error
	for i := range reads {
		reads[i], writes[i], errs[i] = os.Pipe()
	}
	defer closeAll(reads[0], writes[1], writes[2])
	p := &process{input: writes[0], output: reads[1], complaints: reads[2], chunks: make(chan []byte), exited: make(chan struct{})}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = append(os.Environ(), environment...), reads[0], writes[1], writes[2]
	err := errors.Join(errs[:]...)
	if err == nil {
		p.group, err = startInGroup(cmd)
	}
	if err != nil {
		closeAll(p.input, p.output, p.complaints)
		return nil, err
	}
	p.killAll = sync.OnceFunc(p.group.kill)
	go func() {
		_ = cmd.Wait() // the state tells all
		p.state = cmd.ProcessState
		p.killAll() // a child of it might hold the pipes open
		close(p.exited)
	}()
	go p.readOutput()
	p.readers.Go(p.readComplaints)
	return p, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // a pipe has nothing to lose
	}
}

func (p *process) readOutput() {
	defer close(p.chunks)
	eachChunk(p.output, func(chunk []byte) { p.chunks <- bytes.Clone(chunk) })
}

const tailBytes, tailLines = 2000, 10

func (p *process) readComplaints() {
	eachChunk(p.complaints, func(chunk []byte) {
		p.tail = append(p.tail, chunk...)
		p.tail = p.tail[max(len(p.tail)-tailBytes, 0):]
	})
}

func eachChunk(r io.Reader, take func([]byte)) {
	buffer := make([]byte, 64<<10)
	for {
		n, err := r.Read(buffer)
		if n > 0 {
			take(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

// timeToExit is how long a program has to end by itself.
const timeToExit = 2 * time.Second

// kill ends the process at once, and returns the last lines of its standard error, indented.
func (p *process) kill() (lastWords string) {
	p.killAll()
	<-p.exited
	// Only a child that has left the group can keep the pipe open.
	giveUp := time.AfterFunc(timeToExit, func() { closeAll(p.complaints) })
	p.readers.Wait()
	giveUp.Stop()
	closeAll(p.input, p.output, p.complaints)
	for range p.chunks {
	}

	lines := strings.FieldsFunc(string(p.tail), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		return ""
	}
	return "  " + strings.Join(lines[max(len(lines)-tailLines, 0):], "\n  ")
}
