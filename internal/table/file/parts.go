package file

// Head is all of a stored table but its chunks.
type Head struct {
	// Header is JSON, and Checksum its SHA-256 in hexadecimal.
	Header, Checksum []byte
	// Models is what unpacking needs beside the chunks.
	Models []byte
}

// Source gives back the parts of one table. They need not be sound: [Form.Read] checks them.
type Source struct {
	Head Head
	// Chunk lends a chunk to use, or nil if it is missing. Several goroutines call
	// it at once, each for ascending chunks.
	Chunk func(i int, use func(frames []byte) error) error
}

// Sink takes the parts of one table: the chunks in ascending order, and then the head.
type Sink interface {
	// PutChunks must not keep the slices.
	PutChunks(first int, chunks [][]byte) error
	PutHead(Head) error
}
