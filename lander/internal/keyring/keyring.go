// Package keyring finds, by trial, the key that opens one of Enedis's files.
// Both schemes are AES-CBC: the IV comes with the key, or is the file's first block.
package keyring

import (
	"bytes"
	"crypto/aes"
	"io"
	"strings"
	"unicode/utf8"

	"flux/internal/fault"
	"flux/internal/settings"
	"flux/lander/internal/sniff"
)

const askEnedis = "ask Enedis for the AES key of this contract (with an AES-128 key, also the IV, which it calls the \"password file\"), " +
	"then set AES__TROUSSEAU__<label>__KEY, and __IV if there is one, in .env"

// Open returns the plain content of an encrypted file, and the label of the
// key that fits.
func Open(keys []settings.Key, file *io.SectionReader) (*io.SectionReader, string, error) {
	var labels []string
	wrongIV := ""
	for _, key := range keys {
		labels = append(labels, key.Label)
		iv := []byte(key.IV.Reveal())
		block, err := aes.NewCipher([]byte(key.Key.Reveal()))
		if err != nil || len(iv) != 0 && len(iv) != aes.BlockSize {
			return nil, "", fault.Usage.Errorf("key %s has the wrong length", key.Label).
				Hint("a key is 32 or 64 hex digits, and an IV is 32")
		}
		trials := []*cbc{{block: block, file: file, iv: iv}}
		if len(iv) > 0 {
			trials = append(trials, &cbc{block: block, file: file}) // a leftover IV must not hide a good key
		}
		for i, trial := range trials {
			head, tail, err := trial.ends()
			if err != nil {
				return nil, "", err
			}
			// A document that lacks its first block can still look like one,
			// so only a zip is believed under the scheme that was not configured.
			if sniff.IsZip(head) || i == 0 && (sniff.IsGzip(head) || startsAsText(head) && !sniff.IsEncrypted(head)) {
				plain, err := unpadded(trial, head, tail, key.Label)
				return plain, key.Label, err
			}
			if padding(tail) > 0 && (bytes.Contains(tail, []byte(sniff.ZipEnd)) || len(tail) >= 64 && !sniff.IsEncrypted(tail)) {
				wrongIV = key.Label
			}
		}
	}
	switch {
	case wrongIV != "":
		return nil, "", fault.Rejected.Errorf("key %s decrypts all but its start: the IV is wrong or missing, or the first bytes are damaged", wrongIV).
			Hint("check the IV of %s (Enedis calls it the \"password file\"); if other archives open with it, ask Enedis to send this one again", wrongIV)
	case file.Size()%aes.BlockSize != 0:
		return nil, "", fault.Rejected.Errorf("truncated or damaged: not a zip, a document or a whole number of AES blocks").Hint(Resend)
	case len(keys) == 0:
		return nil, "", fault.Rejected.Errorf("encrypted, and no key is set").Hint(askEnedis)
	}
	return nil, "", fault.Rejected.Errorf("no key decrypts it (tried %s)", strings.Join(labels, ", ")).
		Hint("if Enedis changed the key, add the new one as AES__TROUSSEAU__<label>__KEY in .env, keep the old ones, and run again")
}

// Resend is the next step for a file that is cut short or damaged.
const Resend = "if it is still being uploaded the next run lands it; otherwise ask Enedis to send it again, or set it aside with `flux land --ignore NAME`"

// unpadded drops the padding. Enedis may leave it out, which is accepted only
// of a zip, since its directory and checksums prove that it is whole.
func unpadded(plain *cbc, head, tail []byte, label string) (*io.SectionReader, error) {
	n := padding(tail)
	if plain.file.Size()%aes.BlockSize != 0 || n == 0 && !sniff.IsZip(head) {
		return nil, fault.Rejected.Errorf("truncated: key %s decrypts it, but its end is missing", label).Hint(Resend)
	}
	return io.NewSectionReader(plain, 0, plain.size()-int64(n)), nil
}

// padding returns the length of the PKCS#7 padding that ends tail, or 0.
func padding(tail []byte) int {
	if len(tail) == 0 {
		return 0
	}
	n := int(tail[len(tail)-1])
	if n > aes.BlockSize || !bytes.HasSuffix(tail, bytes.Repeat([]byte{byte(n)}, n)) {
		return 0
	}
	return n
}

// startsAsText looks at the one block that a wrong IV garbles.
func startsAsText(head []byte) bool {
	accents := 0
	for _, b := range head[:min(len(head), aes.BlockSize)] {
		if b > '~' {
			accents++
		}
	}
	return sniff.IsText(head) && (accents <= 4 || utf8.Valid(head[:min(len(head), 12)]))
}
