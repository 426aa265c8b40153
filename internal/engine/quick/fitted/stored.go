package fitted

import (
	"embed"
	"fmt"
	"sync"
)

// stored has the sets of weights, which the runs in internal/dev/fit/recipe.go made.
//
//go:embed weights
var stored embed.FS

// A set is laid out when it is first used.
var (
	small, large = load("small"), load("large")
	// corner has sets for squares with the blank's home in a corner, by their side.
	corner = [...]func() *Score{5: load("corner5"), 6: load("corner6"), 7: load("corner7")}
)

// smallSide is the longest side that the small sets were fitted to.
const smallSide = len(corner) - 1

func load(name string) func() *Score {
	return sync.OnceValue(func() *Score {
		data, _ := stored.ReadFile("weights/" + name) // a missing file fails to decode
		weights, err := Decode(data)
		if err != nil {
			panic(fmt.Sprintf("the embedded set %s: %v", name, err)) // a test loads them all
		}
		return NewScore(weights)
	})
}

// ScoreFor returns the stored score that suits a problem.
func ScoreFor(p Problem) *Score {
	width, height, home := p.Size.Width, p.Size.Height, p.Homes[p.Blank]
	inCorner := home%width%(width-1) == 0 && home/width%(height-1) == 0
	switch {
	case max(width, height) > smallSide:
		return large()
	case width == height && inCorner && corner[width] != nil:
		return corner[width]()
	}
	return small()
}
