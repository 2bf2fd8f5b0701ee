package unpack

import (
	"bytes"
	"encoding/binary"
	"io"
)

// declaredMembers returns the count in a zip64 end record, or 0 if there is
// none, as in a zip of at most 65,535 members. The zip reader loads the whole
// directory, so millions of members must be refused before it is called.
func declaredMembers(file *io.SectionReader) uint64 {
	const countAt = 32
	tail := make([]byte, min(file.Size(), 1024))
	n, _ := file.ReadAt(tail, file.Size()-int64(len(tail))) // the zip reader reports a failure
	tail = tail[:n]
	at := bytes.LastIndex(tail, []byte("PK\x06\x06"))
	if at < 0 || len(tail) < at+60 || string(tail[at+56:at+60]) != "PK\x06\x07" {
		return 0
	}
	return binary.LittleEndian.Uint64(tail[at+countAt:])
}
