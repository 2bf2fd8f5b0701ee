package demo

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/klauspost/compress/zip"

	"flux/internal/settings"
)

const stampLayout = "20060102150405"

// rotationDay is when Enedis moves from the legacy scheme to the current one.
const rotationDay = 10

// Keys returns the key ring that opens a drop: an AES-128 key with a fixed IV,
// then an AES-256 key whose IV leads each file. They protect nothing.
func Keys() []settings.Key {
	legacy, current := sha256.Sum256([]byte("flux demo legacy")), sha256.Sum256([]byte("flux demo current"))
	return []settings.Key{
		settings.NewKey("demo_legacy", legacy[:16], legacy[16:]),
		settings.NewKey("demo_current", current[:], nil),
	}
}

// Env returns the key ring as the lines of a .env file.
func Env() string {
	var env strings.Builder
	for _, key := range Keys() {
		fmt.Fprintf(&env, "AES__TROUSSEAU__%s__KEY=%x\n", key.Label, key.Key.Reveal())
		if key.IV.IsSet() {
			fmt.Fprintf(&env, "AES__TROUSSEAU__%s__IV=%x\n", key.Label, key.IV.Reveal())
		}
	}
	return env.String()
}

func keyOn(day int) settings.Key {
	if day < rotationDay {
		return Keys()[0]
	}
	return Keys()[1]
}

type archive struct {
	folder    string
	stem      string // the name, up to its timestamp
	published time.Time
	members   []member
}

type member struct {
	name   string
	render func() ([]byte, error)
}

func (a archive) write(dir string, key settings.Key) error {
	path := filepath.Join(dir, a.folder, join(a.stem, a.published.Format(stampLayout))+".zip")
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	plain, err := a.zip()
	if err != nil {
		return err
	}
	sealed, err := encrypt(plain, key)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	if err := os.WriteFile(path, sealed, 0o600); err != nil {
		return err
	}
	return os.Chtimes(path, a.published, a.published)
}

func (a archive) zip() ([]byte, error) {
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	for _, m := range a.members {
		content, err := m.render()
		if err != nil {
			return nil, err
		}
		file, err := w.CreateHeader(&zip.FileHeader{Name: m.name, Method: zip.Deflate, Modified: a.published})
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(content); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return zipped.Bytes(), err
}

// encrypt applies AES-CBC with PKCS#7 padding. Where Enedis draws an IV at
// random, this derives it from the content, so that a drop is reproducible.
func encrypt(plain []byte, key settings.Key) ([]byte, error) {
	block, err := aes.NewCipher([]byte(key.Key.Reveal()))
	if err != nil {
		return nil, err
	}
	iv, lead := []byte(key.IV.Reveal()), []byte(nil)
	if len(iv) == 0 {
		sum := sha256.Sum256(plain)
		iv = sum[:aes.BlockSize:aes.BlockSize]
		lead = iv
	}
	padding := aes.BlockSize - len(plain)%aes.BlockSize
	body := append(plain, bytes.Repeat([]byte{byte(padding)}, padding)...)
	cipher.NewCBCEncrypter(block, iv).CryptBlocks(body, body)
	return append(lead, body...), nil
}

// Open decrypts one archive of a drop. It is the least work that any reader
// must do, which makes it the benchmark's floor.
func Open(sealed []byte) (*zip.Reader, error) {
	for _, key := range Keys() {
		block, err := aes.NewCipher([]byte(key.Key.Reveal()))
		if err != nil {
			return nil, err
		}
		iv, body := []byte(key.IV.Reveal()), sealed
		if len(iv) == 0 && len(sealed) > aes.BlockSize {
			iv, body = sealed[:aes.BlockSize], sealed[aes.BlockSize:]
		}
		if len(iv) == 0 || len(body) == 0 || len(body)%aes.BlockSize != 0 {
			continue
		}
		plain, mode := make([]byte, len(body)), cipher.NewCBCDecrypter(block, iv)
		if mode.CryptBlocks(plain[:aes.BlockSize], body[:aes.BlockSize]); bytes.HasPrefix(plain, []byte("PK\x03\x04")) {
			mode.CryptBlocks(plain[aes.BlockSize:], body[aes.BlockSize:])
			return zip.NewReader(bytes.NewReader(plain), int64(len(plain))-int64(plain[len(plain)-1]))
		}
	}
	return nil, errors.New("not an archive of the demo")
}
