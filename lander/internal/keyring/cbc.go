package keyring

import (
	"crypto/aes"
	"crypto/cipher"
	"errors"
	"io"

	"flux/lander/internal/sniff"
)

// cbc decrypts on demand. A block depends only on the one before it, so a zip
// can be read in any order without its plain form being stored.
type cbc struct {
	block cipher.Block
	file  *io.SectionReader
	iv    []byte // empty: the file's first block
}

// start is where the ciphertext begins.
func (c *cbc) start() int64 { return int64(aes.BlockSize - len(c.iv)) }

// size counts whole blocks, padding included.
func (c *cbc) size() int64 {
	return max(0, c.file.Size()-c.start()) / aes.BlockSize * aes.BlockSize
}

func (c *cbc) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 || offset >= c.size() {
		return 0, io.EOF
	}
	from := offset / aes.BlockSize * aes.BlockSize
	to := min(c.size(), (offset+int64(len(p))+aes.BlockSize-1)/aes.BlockSize*aes.BlockSize)

	buffer := make([]byte, aes.BlockSize+to-from) // the block before, then those wanted
	given := 0
	if from == 0 {
		given = copy(buffer, c.iv)
	}
	if n, err := c.file.ReadAt(buffer[given:], c.start()+from-aes.BlockSize+int64(given)); n < len(buffer)-given {
		return 0, err
	}
	plain := buffer[aes.BlockSize:]
	cipher.NewCBCDecrypter(c.block, buffer[:aes.BlockSize]).CryptBlocks(plain, plain)
	n := copy(p, plain[offset-from:])
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// ends returns the first plain bytes, without padding, and the last, with it.
func (c *cbc) ends() (head, tail []byte, err error) {
	if c.size() == 0 {
		return nil, nil, nil
	}
	head, tail = make([]byte, min(c.size(), sniff.HeadBytes)), make([]byte, min(c.size(), 256))
	_, headErr := c.ReadAt(head, 0)
	_, tailErr := c.ReadAt(tail, c.size()-int64(len(tail)))
	if int64(len(head)) == c.size() {
		head = head[:len(head)-padding(tail)]
	}
	return head, tail, errors.Join(headErr, tailErr)
}
