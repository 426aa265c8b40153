package pdb_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"taquin/pdb"
	"taquin/puzzle"
)

func ExampleStore() {
	dir, err := os.MkdirTemp("", "tables")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	size := puzzle.Size{Width: 3, Height: 3}
	goal, _ := puzzle.Goal("last", size)
	partition, _ := pdb.ParsePartition("1..4/5..8", goal)
	store := pdb.NewStore(pdb.Config{Dir: dir})
	if _, err := store.Build(context.Background(), partition, pdb.ZeroAware, false); err != nil {
		log.Fatal(err)
	}
	database, err := store.Load(context.Background(), partition, pdb.ZeroAware, pdb.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}

	board, _ := puzzle.NewBoard(size, []int{4, 1, 3, 7, 2, 6, 0, 5, 8})
	sums, _ := database.Explain(board)
	for _, share := range sums[0].Shares {
		fmt.Println("tiles", share.Tiles, "need", share.Moves, "moves")
	}
	// Output:
	// tiles [1 2 3 4] need 3 moves
	// tiles [5 6 7 8] need 3 moves
}
