package main

import (
	"os/exec"
	"strings"
	"testing"
)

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

func TestOtherCommandsDoNotLinkTheSDK(t *testing.T) {
	links := func(command string) bool {
		packages, err := exec.Command("go", "list", "-deps", "taquin/cmd/"+command).Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.Contains(string(packages), "go.temporal.io/")
	}
	for command, want := range map[string]bool{"solve": false, "pdbgen": false, "solve-cluster": true} {
		if links(command) != want {
			t.Errorf("%s links the SDK: want %t", command, want)
		}
	}
}
