// Package droptest makes small archives as Enedis does. It is for tests only.
package droptest

import (
	"archive/zip"
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"flux/internal/settings"
)

// Legacy is an AES-128 key, with its fixed IV.
func Legacy() settings.Key {
	return settings.NewKey("legacy", []byte("sixteen byte key"), []byte("and its fixed iv"))
}

// Current is an AES-256 key, whose IV leads each file.
func Current() settings.Key {
	return settings.NewKey("current", []byte("a key that is thirty-two bytes.."), nil)
}

// Member is a file in a zip.
type Member struct {
	Name    string
	Content []byte
}

// Zip deflates members into an archive.
func Zip(members ...Member) []byte {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, member := range members {
		w, _ := archive.Create(member.Name) // writing to memory cannot fail
		_, _ = w.Write(member.Content)
	}
	_ = archive.Close()
	return buffer.Bytes()
}

// Encrypt pads and encrypts plain. The same arguments give the same bytes.
func Encrypt(key settings.Key, plain []byte) []byte {
	block, err := aes.NewCipher([]byte(key.Key.Reveal()))
	if err != nil {
		panic(err)
	}
	pad := aes.BlockSize - len(plain)%aes.BlockSize
	text := slices.Concat(plain, bytes.Repeat([]byte{byte(pad)}, pad))
	iv, lead := []byte(key.IV.Reveal()), []byte(nil)
	if len(iv) == 0 {
		sum := sha256.Sum256(plain)
		iv, lead = sum[:aes.BlockSize], sum[:aes.BlockSize]
	}
	cipher.NewCBCEncrypter(block, iv).CryptBlocks(text, text)
	return slices.Concat(lead, text)
}

// Flip returns content with one bit changed.
func Flip(content []byte, at int) []byte {
	content = slices.Clone(content)
	content[at] ^= 0x10
	return content
}

// Name is that of the R151 archive numbered day, published that day of January 2025.
func Name(day int) string {
	published := time.Date(2025, 1, day, 3, 0, 0, 0, time.UTC)
	return fmt.Sprintf("ERDF_R151_17XTEST_GRD-F1_900000001_%05d_Q_00001_00001_%s.zip", day, published.Format("20060102150405"))
}

// R151 is a document with one index, of meter 990000000000<day>.
func R151(day int, index string) []byte {
	return fmt.Appendf(nil, `<R151><En_Tete_Flux><Identifiant_Flux>R151</Identifiant_Flux><Libelle_Flux>Relevés</Libelle_Flux>
<Unite_Mesure_Index>Wh</Unite_Mesure_Index></En_Tete_Flux>
<PRM><Id_PRM>99%012d</Id_PRM><Donnees_Releve><Date_Releve>2024-12-31</Date_Releve><Id_Calendrier_Distributeur>DI000001</Id_Calendrier_Distributeur>
<Classe_Temporelle_Distributeur><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Valeur>%s</Valeur></Classe_Temporelle_Distributeur>
</Donnees_Releve></PRM></R151>`, day, index)
}

// Sealed is an archive of one document, under the current key.
func Sealed(member string, content []byte) []byte {
	return Encrypt(Current(), Zip(Member{member, content}))
}

// Archive is the content of the archive Name(day): an index of day kWh.
func Archive(day int) []byte {
	return Sealed(fmt.Sprintf("day%d.xml", day), R151(day, fmt.Sprint(day*1000)))
}

// Write puts a file under dir. Every file has the same old modification time,
// so that nothing can be learnt from it.
func Write(t testing.TB, dir, name string, content []byte) {
	t.Helper()
	path, old := filepath.Join(dir, name), time.Unix(1e9, 0)
	err := os.MkdirAll(filepath.Dir(path), 0o750)
	if err == nil {
		err = os.WriteFile(path, content, 0o600)
	}
	if err == nil {
		err = os.Chtimes(path, old, old)
	}
	if err != nil {
		t.Fatal(err)
	}
}
