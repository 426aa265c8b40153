package main

import (
	"fmt"

	"taquin/puzzle"
)

// slides races a peer that counts slides, on the published boards and on random ones.
func (b *bench) slides() error {
	mtm := []string{"--metric", "mtm"}
	if err := b.timeBuilds(false, 1, "--metric mtm --threads 2"); err != nil {
		return err
	}
	boards, err := b.publishedBoards("multi-tile-4x4.txt")
	if err != nil {
		return err
	}
	for i := range boards {
		boards[i].board = turnedRound(boards[i].board)
	}
	programs := []program{{name: "peer", path: b.peerSlides}, b.solve("one thread", 1, mtm...), b.solve("two threads", 2, mtm...)}
	if err := b.race("The 40 published boards, in slides", boards, min(3, b.rounds), programs...); err != nil {
		return err
	}
	return b.race(fmt.Sprintf("100 random boards in slides, seed %d", b.seed), b.randomBoards(100), 1, programs...)
}

// turnedRound returns the board that is to the goal "first" what a board is to the goal "last".
func turnedRound(board puzzle.Board) puzzle.Board {
	cells := board.Size().Cells()
	tiles := make([]int, cells)
	for cell, tile := range board.Tiles() {
		tiles[cells-1-cell] = (cells - tile) % cells
	}
	turned, _ := puzzle.NewBoard(board.Size(), tiles) // they are a permutation
	return turned
}

func (b *bench) heavy() error {
	if err := b.timeBuilds(false, 1, "--cost heavy --threads 2"); err != nil {
		return err
	}
	boards, err := b.publishedBoards("korf100.txt")
	if err != nil {
		return err
	}
	for i := range boards {
		boards[i].length = 0 // it is of the usual rules
	}
	return b.race("Korf's 100 with heavy tiles", boards, 1, b.solve("two threads", 2, "--cost", "heavy"))
}
