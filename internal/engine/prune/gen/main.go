// Gen writes the automaton that package prune embeds.
package main

import (
	"encoding/binary"
	"log"
	"os"

	"taquin/internal/engine/prune"
)

func main() {
	automaton, err := prune.Build(12)
	if err != nil {
		log.Fatal(err)
	}
	data, _ := binary.Append(nil, binary.LittleEndian, automaton.Next) // its size is fixed
	if err := os.WriteFile("duplicates.bin", data, 0o644); err != nil {
		log.Fatal(err)
	}
}
