// Package textfile reads the small files that people write by hand.
package textfile

import (
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file as UTF-8, whatever byte order mark an editor gave it.
func Read(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	data, _, err = transform.Bytes(decoder(), data)
	return data, err
}

// ReadAll is Read for a stream.
func ReadAll(r io.Reader) ([]byte, error) { return io.ReadAll(transform.NewReader(r, decoder())) }

func decoder() transform.Transformer { return unicode.BOMOverride(unicode.UTF8.NewDecoder()) }
