package pdb_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"taquin/pdb"
	"taquin/puzzle"
)

func ExampleBuild() {
	dir, err := os.MkdirTemp("", "tables")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	goal, _ := puzzle.Goal("last", puzzle.Size{Width: 3, Height: 3})
	store := pdb.NewStore(pdb.Config{Dir: dir})
	for range 2 {
		built, err := pdb.Build(context.Background(), store, pdb.Tables{Goal: goal, Partition: "1..4/5..8"})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("built", built)
	}
	// Output:
	// built 2
	// built 0
}
