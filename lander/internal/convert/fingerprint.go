package convert

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"slices"
	"strconv"
	"strings"
)

// Fingerprint identifies a document by what its JSON says: neither key order,
// white space, the spelling of strings and numbers, attributes of the XML root
// nor slicing change it. Imported documents bear it as their id, so how it is
// computed can never change.
type Fingerprint struct {
	repeats []string
	entries hash.Hash
	around  [sha256.Size]byte
}

// NewFingerprint starts on a document whose repeating element has this path.
func NewFingerprint(repeats string) *Fingerprint {
	return &Fingerprint{repeats: strings.Split(repeats, "/"), entries: sha256.New()}
}

// Add takes the document's next slice, which must be as this package gave it.
func (f *Fingerprint) Add(slice []byte) {
	c := canonical{rest: slice, entries: f.entries}
	path := f.repeats
	if slice[0] == '[' {
		path = path[:0]
	}
	c.value(path, true)
	f.around = sha256.Sum256(c.out)
}

// String returns 64 hex digits.
func (f *Fingerprint) String() string {
	sum := sha256.Sum256(f.entries.Sum(f.around[:]))
	return hex.EncodeToString(sum[:])
}

// Fingerprint returns that of the whole document.
func (r *Result) Fingerprint() (string, error) {
	f := NewFingerprint(r.repeats)
	err := r.Slices(func(s Slice) error { f.Add(s.JSON); return nil })
	return f.String(), err
}

// canonical rewrites valid, compact JSON in one spelling, with sorted keys.
type canonical struct {
	rest, out, spare []byte
	members          [][2]int // spans in out of the open objects' members
	entries          hash.Hash
}

// value reads one value. path is what remains of the way to the entries, which
// go to their own hash; it is nil off that way.
func (c *canonical) value(path []string, root bool) {
	switch c.rest[0] {
	case '{':
		c.object(path, root)
	case '[':
		c.array(path)
	case '"':
		c.out = appendString(c.out, c.text())
	default:
		word := c.rest[:bytes.IndexAny(c.rest, ",]}")]
		c.rest = c.rest[len(word):]
		if word[0] <= '9' && bytes.ContainsAny(word, ".eE") {
			if number, err := strconv.ParseFloat(string(word), 64); err == nil {
				word = strconv.AppendFloat(nil, number, 'f', -1, 64)
			}
		}
		c.out = append(c.out, word...)
	}
}

// next passes a bracket or a comma, and reports whether an item follows.
func (c *canonical) next() bool {
	if c.rest[0] == ',' || c.rest[0] == '[' || c.rest[0] == '{' {
		if c.rest = c.rest[1:]; c.rest[0] != ']' && c.rest[0] != '}' {
			return true
		}
	}
	c.rest = c.rest[1:]
	return false
}

func (c *canonical) array(path []string) {
	c.out = append(c.out, '[')
	holdsEntries := path != nil && len(path) == 0
	if holdsEntries {
		path = nil
	}
	for from := len(c.out); c.next(); {
		c.value(path, false)
		c.out = append(c.out, ',')
		if holdsEntries {
			c.entries.Write(c.out[from:])
			c.out = c.out[:from]
		}
	}
	c.out = append(c.out, ']')
}

func (c *canonical) object(path []string, root bool) {
	start, first := len(c.out), len(c.members)
	for c.next() {
		from, key := len(c.out), c.text()
		c.rest = c.rest[1:]
		c.out = appendString(c.out, key)
		var below []string
		if len(path) > 0 && path[0] == string(key) {
			below = path[1:]
		}
		c.value(below, false)
		if !root || !bytes.HasPrefix(key, []byte("@")) {
			c.members = append(c.members, [2]int{from, len(c.out)})
		}
	}
	members := c.members[first:]
	slices.SortFunc(members, func(a, b [2]int) int { return bytes.Compare(c.out[a[0]:a[1]], c.out[b[0]:b[1]]) })
	c.spare = append(c.spare[:0], '{')
	for _, m := range members {
		c.spare = append(append(c.spare, c.out[m[0]:m[1]]...), ',')
	}
	c.out, c.members = append(append(c.out[:start], c.spare...), '}'), c.members[:first]
}

func (c *canonical) text() []byte {
	n := 1
	for ; c.rest[n] != '"'; n++ {
		if c.rest[n] == '\\' {
			n++
		}
	}
	quoted := c.rest[:n+1]
	c.rest = c.rest[n+1:]
	return unquote(quoted)
}
