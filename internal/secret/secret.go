// Package secret holds passwords, keys and private addresses in a type that cannot be printed.
package secret

import (
	"fmt"
	"io"
)

// Secret is a value that only Reveal gives. The zero one is empty.
type Secret struct {
	value func() string // a function, so that even reflection shows nothing
}

// New hides a value.
func New(value string) Secret {
	if value == "" {
		return Secret{}
	}
	return Secret{func() string { return value }}
}

// IsSet reports whether it is not empty.
func (s Secret) IsSet() bool { return s.value != nil }

// Or returns s or, if it is empty, the other.
func (s Secret) Or(other Secret) Secret {
	if s.IsSet() {
		return s
	}
	return other
}

// Reveal is for the one place that uses the value.
func (s Secret) Reveal() string {
	if !s.IsSet() {
		return ""
	}
	return s.value()
}

const shown = "[secret]"

// Format serves every verb of fmt.
func (Secret) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, shown) }

// MarshalText serves JSON, YAML and logs.
func (Secret) MarshalText() ([]byte, error) { return []byte(shown), nil }
