// Package nodestore keeps the nodes of a graph search: OPEN, CLOSED, and the
// hash table that finds a board among them, within a budget of memory.
//
// A node takes 16 bytes, a 4-byte link in its queue, its memo, and 8 more bytes
// on boards of over 16 cells. It has no parent pointer: undoing its move gives
// the parent's key. The table takes 4 bytes a slot and is 3/8 to 3/4 full, so a
// 4x4 node with an 8-byte memo costs from 33.3 to 38.7 bytes.
//
// Nodes lie in pages that never move, and the table is rebuilt from them. Growing
// therefore copies nothing, and never needs the old and the new table at once.
package nodestore

import (
	"encoding/binary"

	"taquin/internal/machine"
	"taquin/puzzle"
)

// ID names a stored node.
type ID uint32

// None is no node.
const None ID = 0

// State says which set a node is in.
type State uint8

// The states of a node.
const (
	Open State = iota
	Closed
	// Replaced nodes gave way to a shorter path while they were in the queue.
	Replaced
)

// Node is a board with the best path known to it.
type Node struct {
	low   uint64
	g     uint32
	h     uint16
	Blank uint8
	bits  uint8 // the state, then two bits of move
}

// Move returns the move that led here.
func (n *Node) Move() puzzle.Move { return puzzle.Move(n.bits & 3) }

// State returns the node's state.
func (n *Node) State() State { return State(n.bits >> 2) }

// SetState changes the node's state.
func (n *Node) SetState(s State) { n.bits = n.bits&3 | uint8(s)<<2 }

const pageNodes = 1024

type page struct {
	nodes [pageNodes]Node
	links [pageNodes]ID
}

// Store holds the nodes of one search. Get one from a [Pool].
type Store struct {
	Codec
	table
	queue
	heap heap
	account

	// pages and extras may hold spare pages from an earlier search.
	pages []*page
	// extras holds each node's memo, then the high word of a wide key.
	extras              [][]byte
	memoSize, extraSize int
	widened             bool
	// blocks hold the pages past the first keptPages, and unused is what is left of the last.
	blocks []*machine.Block
	unused []byte

	next ID // the ID of the next node to be added
	room ID // the first ID that has no page
}

// Len returns the number of nodes stored.
func (s *Store) Len() int { return int(s.next - 1) }

// Node returns a node, which stays in its place until the store is released.
func (s *Store) Node(id ID) *Node { return &s.pages[id/pageNodes].nodes[id%pageNodes] }

func (s *Store) link(id ID) *ID { return &s.pages[id/pageNodes].links[id%pageNodes] }

func (s *Store) extra(id ID) []byte { return s.extras[id/pageNodes][int(id%pageNodes)*s.extraSize:] }

// Memo returns a node's memo.
func (s *Store) Memo(id ID) []byte { return s.extra(id)[:s.memoSize] }

// Key returns a node's board.
func (s *Store) Key(id ID) Key {
	k := Key{low: s.Node(id).low}
	if s.wide() {
		k.high = binary.LittleEndian.Uint64(s.extra(id)[s.memoSize:])
	}
	return k
}

// OpenNodes yields the nodes that are [Open], oldest first.
func (s *Store) OpenNodes(yield func(ID) bool) {
	for id := None + 1; id < s.next; id++ {
		if s.Node(id).State() == Open && !yield(id) {
			return
		}
	}
}

// maxChildren is how many nodes one expansion can add.
const maxChildren = 12

// Reserve makes room for the children of one node. It returns an [*Exhausted]
// if the budget does not allow that, or the error of poll, which it calls during
// long work. After an error the nodes can still be read, but not found.
func (s *Store) Reserve(poll func() error) error {
	if s.next+maxChildren <= s.room {
		return nil
	}
	return s.addPage(poll)
}

func (s *Store) addPage(poll func() error) error {
	extraBytes := pageNodes * s.extraSize
	if err := s.charge(int64(pageBytes+extraBytes) + s.uncharged); err != nil {
		return err
	}
	s.uncharged = 0
	if err := s.providePage(int(s.room/pageNodes), extraBytes); err != nil {
		return err
	}
	s.room += pageNodes
	if int(s.room) > len(s.slots)/4*3 {
		return s.growTable(poll)
	}
	return nil
}
