package settings

import (
	"encoding/hex"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"flux/internal/fault"
)

// variable is a value, with the file that gave it or "" for the process.
type variable struct{ value, file string }

// environment is the process's variables laid over those of .env.
type environment map[string]variable

var (
	assignment = regexp.MustCompile(`^(?:export\s+)?([\pL_][\pL\d_.-]*)\s*=(.*)$`)
	quoted     = regexp.MustCompile(`^\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)')\s*(?:#.*)?$`)
	comment    = regexp.MustCompile(`\s#.*`)
	reference  = regexp.MustCompile(`\$\{(\w+)\}`)
	keyName    = regexp.MustCompile(`(?i)^AES__TROUSSEAU__(.+)__(KEY|IV)$`)
)

// loadEnvironment reads .env as electricore does: only ${NAME} is expanded.
// Go's dotenv libraries also expand a bare $, which corrupts passwords, and
// quote the file's secrets in their errors.
func loadEnvironment(given string) (environment, error) {
	path, data, err := readOptional("--env-file", given, DefaultEnvFile)
	if err != nil {
		return nil, err
	}
	env := environment{}
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); value != "" {
			env[name] = variable{value: value}
		}
	}
	for i, line := range strings.Split(string(data), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		match := assignment.FindStringSubmatch(line)
		if match == nil {
			return nil, fault.Usage.Errorf("%s:%d: not a NAME=value line", path, i+1).Hint("keep each value on one line; a comment begins with #")
		}
		if known, ok := env[match[1]]; !ok || known.file != "" {
			env[match[1]] = variable{env.unquote(match[2]), path}
		}
	}
	return env, nil
}

func (e environment) unquote(written string) string {
	value := strings.TrimSpace(comment.ReplaceAllString(written, ""))
	if match := quoted.FindStringSubmatch(written); match != nil {
		if match[2] != "" {
			return match[2]
		}
		value = strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(match[1])
	}
	value, _ = e.expand(value)
	return value
}

// expand replaces each ${NAME}, and names one that has no value, if any.
func (e environment) expand(text string) (expanded, missing string) {
	expanded = reference.ReplaceAllStringFunc(text, func(match string) string {
		name := match[2 : len(match)-1]
		if e[name].value == "" {
			missing = name
		}
		return e[name].value
	})
	return expanded, missing
}

// path returns a variable that names a file.
func (e environment) path(name string) string {
	return beside(e[name].file, strings.TrimSpace(e[name].value))
}

// keys returns the key ring of the AES__TROUSSEAU__ variables, by label.
func (e environment) keys() ([]Key, error) {
	written := map[string]map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(e)) {
		match := keyName.FindStringSubmatch(name)
		switch {
		case strings.TrimSpace(e[name].value) == "":
		case match != nil:
			if written[match[1]] == nil {
				written[match[1]] = map[string]string{}
			}
			written[match[1]][strings.ToUpper(match[2])] = e[name].value
		case strings.HasPrefix(name, "AES__TROUSSEAU_"):
			return nil, fault.Usage.Errorf("%s is not the name of a key", name).
				Hint("write AES__TROUSSEAU__<label>__KEY or AES__TROUSSEAU__<label>__IV, with double underscores")
		}
	}
	var keys []Key
	for _, label := range slices.Sorted(maps.Keys(written)) {
		prefix := "AES__TROUSSEAU__" + label
		key, err := parseKey(label, prefix+"__KEY", written[label]["KEY"], prefix+"__IV", written[label]["IV"])
		if err != nil {
			return nil, err
		}
		keys = append(keys, key)
	}
	return keys, nil
}

// parseKey decodes a key and its IV. An error names them and never shows them.
func parseKey(label, keyName, key, ivName, iv string) (Key, error) {
	parsed := Key{Label: label}
	var err error
	parsed.Key, err = parseHex(keyName, key, "an AES key is 32, 48 or 64 hexadecimal digits; Enedis sends it apart from the SFTP password", 32, 48, 64)
	if err == nil && strings.TrimSpace(iv) != "" {
		parsed.IV, err = parseHex(ivName, iv, `an IV, Enedis's "password file", is 32 hexadecimal digits; leave it out if Enedis gave none`, 32)
	}
	return parsed, err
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
