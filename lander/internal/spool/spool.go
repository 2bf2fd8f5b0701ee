// Package spool holds bytes in memory while they are few, and on disk beyond.
package spool

import (
	"bytes"
	"io"
	"os"
)

// Buffer is written once, then read at will. Errors of the disk are
// *fs.PathError.
type Buffer struct {
	limit  int64
	size   int64
	memory []byte
	file   *os.File
}

// New returns a buffer that keeps at most limit bytes in memory.
func New(limit int64) *Buffer { return &Buffer{limit: limit} }

func (b *Buffer) Write(p []byte) (int, error) {
	if b.file == nil && b.size+int64(len(p)) <= b.limit {
		b.memory = append(b.memory, p...)
		b.size += int64(len(p))
		return len(p), nil
	}
	if b.file == nil {
		var err error
		if b.file, err = os.CreateTemp("", "flux-spool-"); err != nil {
			return 0, err
		}
		// Where an open file can be removed, even a kill leaves nothing behind.
		_ = os.Remove(b.file.Name())
		if _, err := b.file.Write(b.memory); err != nil {
			return 0, err
		}
		b.memory = nil
	}
	n, err := b.file.Write(p)
	b.size += int64(n)
	return n, err
}

// Size is the number of bytes written.
func (b *Buffer) Size() int64 { return b.size }

// Reader reads what has been written so far, until Close.
func (b *Buffer) Reader() *io.SectionReader {
	if b.file != nil {
		return io.NewSectionReader(b.file, 0, b.size)
	}
	return io.NewSectionReader(bytes.NewReader(b.memory), 0, b.size)
}

// Close discards the content.
func (b *Buffer) Close() {
	if b.file != nil {
		_ = b.file.Close()
		_ = os.Remove(b.file.Name())
	}
	*b = Buffer{limit: b.limit}
}
