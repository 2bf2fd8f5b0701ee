package settings

import (
	"encoding/hex"
	"maps"
	"regexp"
	"slices"
	"strings"

	"flux/internal/fault"
	"flux/internal/secret"
)

// Key is one AES key. Without an IV, the IV is the file's first 16 bytes.
type Key struct {
	Label   string
	Key, IV secret.Secret // as bytes
}

// NewKey hides a key and its IV.
func NewKey(label string, key, iv []byte) Key {
	return Key{label, secret.New(string(key)), secret.New(string(iv))}
}

var (
	keyName = regexp.MustCompile(`(?i)^AES__TROUSSEAU__(.+)__(KEY|IV)$`)
	hexRun  = regexp.MustCompile(`[[:xdigit:]]{12}.*`) // a key that was put in the place of a name
)

// keys returns the key ring of the AES__TROUSSEAU__ variables, by label.
func (e environment) keys() ([]Key, error) {
	written := map[string]map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(e)) {
		match := keyName.FindStringSubmatch(name)
		switch {
		case e.text(name) == "":
		case match != nil:
			if written[match[1]] == nil {
				written[match[1]] = map[string]string{}
			}
			written[match[1]][strings.ToUpper(match[2])] = e.text(name)
		case strings.HasPrefix(name, "AES__TROUSSEAU_"):
			return nil, fault.Usage.Errorf("%s is not the name of a key", hexRun.ReplaceAllString(name, "…")).
				Hint("write AES__TROUSSEAU__<label>__KEY or AES__TROUSSEAU__<label>__IV, with double underscores")
		}
	}
	var keys []Key
	for _, label := range slices.Sorted(maps.Keys(written)) {
		shown := hexRun.ReplaceAllString(label, "…")
		prefix := "AES__TROUSSEAU__" + shown
		key, err := parseKey(shown, prefix+"__KEY", written[label]["KEY"], prefix+"__IV", written[label]["IV"])
		if err != nil {
			return nil, err
		}
		keys = append(keys, key)
	}
	return keys, nil
}

// parseKey decodes a key and its IV. An error names them and never shows them.
func parseKey(label, keyName, key, ivName, iv string) (Key, error) {
	var ivBytes []byte
	keyBytes, err := parseHex(keyName, key, "an AES key is 32, 48 or 64 hexadecimal digits; Enedis sends it apart from the SFTP password", 32, 48, 64)
	if err == nil && strings.TrimSpace(iv) != "" {
		ivBytes, err = parseHex(ivName, iv, `an IV, Enedis's "password file", is 32 hexadecimal digits; leave it out if Enedis gave none`, 32)
	}
	return NewKey(label, keyBytes, ivBytes), err
}

func parseHex(name, text, hint string, lengths ...int) ([]byte, error) {
	digits := strings.TrimPrefix(strings.ToLower(strings.Join(strings.Fields(text), "")), "0x")
	switch {
	case digits == "":
		return nil, fault.Usage.Errorf("%s is not set", name).Hint("%s", hint)
	case strings.Trim(digits, "0123456789abcdef") != "":
		return nil, fault.Usage.Errorf("%s is not hexadecimal", name).Hint("%s", hint)
	case !slices.Contains(lengths, len(digits)):
		return nil, fault.Usage.Errorf("%s has %d digits", name, len(digits)).Hint("%s", hint)
	}
	return hex.DecodeString(digits)
}
