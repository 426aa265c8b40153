package main

import (
	"os/exec"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
)

func TestNamedValuesAreCompleted(t *testing.T) { testutil.CheckCompletions(t, newCommand()) }

func TestUnreachableServer(t *testing.T) {
	s := newSite(t)
	for _, args := range [][]string{{"worker"}, {"submit", "1 2 3/4 0 6/7 5 8"}, {"status", "a"}, {"results", "a"}, {"cancel", "a"}} {
		s.expect(1, "cannot reach a Temporal server at "+s.address, "", args...)
	}
	other := newSite(t).address
	s.expect(1, "cannot reach a Temporal server at "+other, "", "status", "a", "--address", other)
}

func TestBadUsageNeedsNoServer(t *testing.T) {
	s := newSite(t)
	s.expect(2, "--unit", "", "submit", "--unit", "0")
	s.expect(2, "--help", "", "status")
}

func TestNothingElseLinksTheSDK(t *testing.T) {
	links := func(name string) bool {
		packages, err := exec.Command("go", "list", "-deps", "taquin/"+name).Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.Contains(string(packages), "go.temporal.io/")
	}
	if !links("cmd/solve-cluster") {
		t.Fatal("the check does not see the SDK in solve-cluster")
	}
	for _, name := range []string{"cmd/solve", "cmd/pdbgen", "data", "pdb", "puzzle", "search", "study"} {
		if links(name) {
			t.Errorf("%s links the SDK", name)
		}
	}
}
