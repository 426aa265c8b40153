package data

import "taquin/internal/boardtext"

// Error is a fault of the text, or a warning about it. It has the Line, a Kind,
// the cause as Err, and the Remedies that would settle it. Its text names no
// flag; a front end words it with Message.
type Error = boardtext.Error

// Kind sorts errors by their cause.
type Kind = boardtext.Kind

// The kinds of [Error].
const (
	Malformed = boardtext.Malformed // what should be a board, a goal or a size is none
	Ambiguous = boardtext.Ambiguous // the text has more than one reading
	TooLarge  = boardtext.TooLarge  // the input passes a limit
	NoBoard   = boardtext.NoBoard   // the text holds no board
	Unread    = boardtext.Unread    // a warning: text that may matter was left out
)

// Remedy is an Option ("size", "layout", "goal" or "pairs") that would settle an [Error], with its Value if the text suggests one.
type Remedy = boardtext.Remedy

// RepeatedTileError is the cause of an [Error] about a board that has a Tile twice, and so has one Missing.
type RepeatedTileError = boardtext.RepeatedTileError
