package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"taquin/internal/dev/testutil"
)

func TestScripts(t *testing.T) {
	for _, folder := range []string{"root", "check", "scramble", "serve", "study", "data"} {
		t.Run(folder, func(t *testing.T) { testutil.RunScripts(t, filepath.Join("testdata", folder)) })
	}
}

func TestSharedInputCases(t *testing.T) { runCases(t, "inputs/cases.json") }
func TestReportedCases(t *testing.T)    { runCases(t, "reported/cases.json") }

func runCases(t *testing.T, name string) {
	path := testutil.Path(t, name)
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		File, Board, Check, Note string
		OrRefused                bool `json:"or_refused"`
		Flags, Mentions, Never   []string
		Lengths                  []int
		Exit                     int
	}
	if err := json.Unmarshal(text, &cases); err != nil {
		t.Fatal(err)
	}
	tables := t.TempDir()
	for _, c := range cases {
		t.Run(c.Note, func(t *testing.T) {
			if slices.ContainsFunc(c.Lengths, func(length int) bool { return length >= 70 }) && !testutil.All() {
				t.Skip("skipped: so hard a board needs TAQUIN_TEST_ALL=1")
			}
			t.Parallel()
			args := append([]string{"--dir", tables, "--format", "json"}, c.Flags...)
			var moves []byte
			if c.Check != "" {
				moves, _ = os.ReadFile(filepath.Join(filepath.Dir(path), c.File))
				args = append([]string{"check", c.Check, "-"}, args...)
			} else if c.File != "" {
				args = append(args, "--file", c.File)
			} else {
				args = append(args, c.Board)
			}
			var stdout, stderr bytes.Buffer
			cmd := exec.Command("solve", args...)
			cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = filepath.Dir(path), bytes.NewReader(moves), &stdout, &stderr
			err := cmd.Run()
			if c.OrRefused && cmd.ProcessState.ExitCode() == 2 {
				c.Exit, c.Lengths, c.Mentions = 2, nil, []string{"line "}
			}
			if cmd.ProcessState.ExitCode() != c.Exit {
				t.Errorf("got %v, want status %d\n%s", err, c.Exit, &stderr)
			}
			var lengths []int
			var messages string
			for line := range strings.Lines(stdout.String()) {
				var answer struct {
					Status, Message string
					Length          int
				}
				if err := json.Unmarshal([]byte(line), &answer); err != nil {
					t.Fatal(err)
				}
				if messages += answer.Message; answer.Status == "solved" {
					lengths = append(lengths, answer.Length)
				}
			}
			if !slices.Equal(lengths, c.Lengths) {
				t.Errorf("the lengths are %v, want %v", lengths, c.Lengths)
			}
			messages += stderr.String()
			for _, word := range c.Never {
				if strings.Contains(messages, word) {
					t.Errorf("the message mentions %q: %s", word, messages)
				}
			}
			for _, word := range c.Mentions {
				if !strings.Contains(messages, word) {
					t.Errorf("the message does not mention %q: %s", word, messages)
				}
			}
		})
	}
}

// conversation is a running solve, whose input stays open.
type conversation struct {
	*exec.Cmd
	in      io.Writer
	out     io.Closer
	answers *bufio.Reader
	stderr  bytes.Buffer
}

func startConversation(t *testing.T) *conversation {
	// The deadline only turns a hang into a failure.
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	c := &conversation{Cmd: exec.CommandContext(ctx, "solve", "--dir", t.TempDir(), "--format", "json", "--heuristic", "manhattan")}
	c.Stderr = &c.stderr
	in, inErr := c.StdinPipe()
	out, outErr := c.StdoutPipe()
	if err := errors.Join(inErr, outErr, c.Start()); err != nil {
		t.Fatal(err)
	}
	c.in, c.out, c.answers = in, out, bufio.NewReader(out)
	return c
}

func (c *conversation) ask(t *testing.T, board, moves string) {
	t.Helper()
	fmt.Fprintln(c.in, board)
	if answer, err := c.answers.ReadString('\n'); err != nil || !strings.Contains(answer, `"moves":"`+moves+`"`) {
		t.Fatalf("%s: got %q and error %v", board, answer, err)
	}
}

func TestAnswersComeWhileTheInputIsOpenAndSignalsEndTheWait(t *testing.T) {
	c := startConversation(t)
	c.ask(t, "1 2 3/4 5 6/7 0 8", "R")
	c.ask(t, "1 2 3 4 5 0 7 8 6", "D")
	if runtime.GOOS == "windows" {
		c.Process.Kill()
		c.Wait()
		t.Skip("Windows cannot send Ctrl-C to one process")
	}
	if err := c.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := c.Wait(); c.ProcessState.ExitCode() != 130 || c.stderr.String() != "solve: interrupted\n" {
		t.Errorf("got %v and %q", err, &c.stderr)
	}
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	c := startConversation(t)
	c.ask(t, "1 2 3/4 5 6/7 0 8", "R")
	c.out.Close()
	fmt.Fprintln(c.in, "1 2 3/4 5 6/7 0 8")
	if err := c.Wait(); c.stderr.Len() > 0 || strings.Contains(c.ProcessState.String(), "killed") {
		t.Errorf("got %v and %q", err, &c.stderr)
	}
}

func TestProcessesShareAFolder(t *testing.T) {
	dir := t.TempDir()
	var processes sync.WaitGroup
	for range 4 {
		processes.Go(func() {
			output, err := exec.Command("solve", "--dir", dir, "--partition", "6-6-3", "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2").CombinedOutput()
			if err != nil || !bytes.Contains(output, []byte("52 moves")) {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
	processes.Wait()
}
