package external

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/puzzle"
)

func TestMain(m *testing.M) {
	if goal := os.Getenv("TAQUIN_GOAL"); goal != "" {
		serve(os.Args[1], goal)
		return
	}
	timeToExit = time.Minute // so that no load on the machine passes for a fault
	m.Run()
}

// serve gives each board half of its first tile plus the goal's, as soon as it is read.
// From the third board on, it has a fault.
func serve(fault, goal string) {
	first := func(line string) (tile float64) {
		fmt.Sscan(line, &tile)
		return tile
	}
	fmt.Fprintln(os.Stderr, "loaded for", os.Getenv("TAQUIN_SIZE"))
	for lines, count := bufio.NewScanner(os.Stdin), 0; lines.Scan(); {
		if lines.Text() == "" {
			if fault == "none" || fault == "few" {
				fmt.Println()
			}
			continue
		}
		switch count++; {
		case count <= 3 || fault == "none" || fault == "late":
			fmt.Printf(" %v\r\n", first(lines.Text())/2+first(goal))
		case fault == "die":
			os.Exit(7)
		case fault == "stall":
			time.Sleep(time.Hour)
		case fault != "few":
			fmt.Println(fault)
		}
	}
	if fault == "late" {
		fmt.Println(1)
	}
}

func newProgram(t *testing.T, fault string) *Program {
	p, err := New("net", fmt.Sprintf("'%s' '%s'", os.Args[0], fault))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Close() })
	return p
}

func TestRepliesComeInOrderForEachGoal(t *testing.T) {
	p := newProgram(t, "none")
	// The request and the reply each fill a pipe many times.
	boards, values := make([][]uint8, 30_000), make([]float64, 30_000)
	for i := range boards {
		boards[i] = []uint8{uint8(i % 9), 1, 2, 3, 4, 5, 6, 7, 8}
	}
	for _, name := range []string{"last", "last", "first"} {
		goal := testutil.Goal(t, name, 3, 3)
		if err := p.Estimate(t.Context(), goal, boards, values); err != nil {
			t.Fatal(err)
		}
		for i, got := range values {
			if want := float64(i%9)/2 + float64(goal.Tile(0)); got != want {
				t.Fatalf("board %d has %v, want %v", i, got, want)
			}
		}
	}
	if err := p.Close(); err != nil {
		t.Error(err)
	}
}

func TestConcurrentCallsGetTheirOwnValues(t *testing.T) {
	p, goals := newProgram(t, "none"), []puzzle.Board{testutil.Goal(t, "last", 3, 3), testutil.Goal(t, "first", 3, 3)}
	var calls sync.WaitGroup
	for i := range 200 {
		calls.Go(func() {
			goal, got := goals[i%2], []float64{-1}
			if err := p.Estimate(t.Context(), goal, [][]uint8{{uint8(i)}}, got); err != nil || got[0] != float64(i)/2+float64(goal.Tile(0)) {
				t.Errorf("call %d got %v (%v)", i, got, err)
			}
		})
	}
	calls.Wait()
}

func TestFaultsAreNamed(t *testing.T) {
	goal := testutil.Goal(t, "last", 3, 2)
	for fault, want := range map[string]string{
		"die": "ended (exit status 7) after giving 1 number for 2 boards", "stall": "too few numbers, and then stalled",
		"few": "too few numbers", "1\n2": "too many numbers", "late": "too many numbers",
		"nan": `gave "nan" for the board 1 2 3 4 5 0`, "-inf": "not one finite number", "1e999": "not one finite number",
		"1 2": "not one finite number", strings.Repeat("1", 2*maxLineBytes): "not one finite number",
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			p := newProgram(t, fault)
			err := p.Estimate(t.Context(), goal, [][]uint8{grid.Tiles(goal), grid.Tiles(goal)}, make([]float64, 2))
			if err = errors.Join(err, p.Close()); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "loaded for 3x2") {
				t.Errorf("%.20q gives the error %v", fault, err)
			}
		})
	}
}

func TestAWaitEnds(t *testing.T) {
	t.Parallel()
	goal := testutil.Goal(t, "last", 3, 2)
	for _, cancelled := range []bool{false, true} {
		p := newProgram(t, "stall")
		ask := func(ctx context.Context) error {
			return p.Estimate(ctx, goal, [][]uint8{grid.Tiles(goal)}, []float64{0})
		}
		if err := ask(t.Context()); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		if cancelled {
			time.AfterFunc(10*time.Millisecond, cancel)
		} else {
			p.Timeout = time.Millisecond
		}
		running := p.process
		if err := ask(ctx); errors.Is(err, context.Canceled) != cancelled || !cancelled && !strings.Contains(fmt.Sprint(err), "no reply within 1s") || running.state == nil {
			t.Errorf("got the error %v, and the state %v", err, running.state)
		}
	}
}

func TestSplitWords(t *testing.T) {
	for command, want := range map[string][]string{
		`python3 "my model.py" $HOME '\d;' ""`: {"python3", "my model.py", "$HOME", `\d;`, ""},
		`run "print('1\n')" "C:\new"`:          {"run", `print('1\n')`, `C:\new`},
		"":                                     nil, "a | b": nil, "a > log": nil, "a 'b": nil,
	} {
		if got, err := splitWords(command); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%s gives %q (%v), want %q", command, got, err, want)
		}
	}
	for inPaths, want := range map[bool]string{true: `.\\bin\\net.exe "a\\"`, false: `.\binnet.exe "a\"`} {
		if got := mendBackslashes(`.\bin\net.exe "a\"`, inPaths); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWordsAreThoseOfAShell(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such shell")
	}
	rng := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "t", " ", "\t", "é", `\t`, `\n`, `\r`, `\é`, "\\\n", " \\\n ", `\ `, `\\`, `\'`, `\"`, `\$`, `\;`, `''`, `""`,
		`'\t "'`, "'\\\n'", `"\t '"`, `"\\ \" \$"`, "\"a\\\nb\""}
	var script, want strings.Builder
	for range 500 {
		command := "run "
		for range rng.IntN(8) {
			command += pieces[rng.IntN(len(pieces))]
		}
		words, err := splitWords(command)
		if err != nil {
			t.Fatalf("%q: %v", command, err)
		}
		fmt.Fprintf(&script, "printf '<%%s>' %s\necho .\n", command)
		fmt.Fprintf(&want, "<%s>.\n", strings.Join(words, "><"))
	}
	output, err := exec.Command("sh", "-c", script.String()).Output()
	split, shells := strings.Split(want.String(), ".\n"), strings.Split(string(output), ".\n")
	if err != nil || len(split) != len(shells) {
		t.Fatalf("the shell gave %q (%v)", output, err)
	}
	for i := range split {
		if split[i] != shells[i] {
			t.Errorf("got %q, but a shell gives %q", split[i], shells[i])
		}
	}
}
