//go:build !unix

package external

// terminal has nothing to do where every process may read the console.
type terminal struct{}

func (terminal) takeBack() bool { return false }

func (terminal) prompting() (lent, refused bool) { return false, false }

// group is a program with all that it starts.
type group struct {
	terminal
	kill func()
}
