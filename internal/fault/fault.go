// Package fault gives an error the two things that a user needs besides its
// cause: the next step, and the exit code that a script can act on.
package fault

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Class is a kind of failure. Its value is the exit code.
type Class int

// The classes. An error that carries none is Failed.
const (
	Failed   Class = 1 // the job could not be done
	Usage    Class = 2 // wrong usage or settings
	Rejected Class = 3 // some input was rejected; the rest is stored
	Finding  Class = 4 // a check found something
	Busy     Class = 5 // another process holds the database
)

// Error is a cause with its class and, where there is one, the next step.
type Error struct {
	Class Class
	Err   error
	Next  string
}

// Errorf returns an error of this class.
func (c Class) Errorf(format string, args ...any) *Error {
	return &Error{Class: c, Err: fmt.Errorf(format, args...)}
}

// Hint sets the next step.
func (e *Error) Hint(format string, args ...any) *Error {
	e.Next = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// HintOf returns the outermost next step that err carries, or "".
func HintOf(err error) string {
	for e := (*Error)(nil); errors.As(err, &e); err = e.Err {
		if e.Next != "" {
			return e.Next
		}
	}
	return ""
}

// Split returns the errors that errors.Join put together, at any depth.
func Split(err error) []error {
	if err == nil {
		return nil
	}
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []error{err}
	}
	var all []error
	for _, e := range joined.Unwrap() {
		all = append(all, Split(e)...)
	}
	return all
}

// ExitCode returns 0 for nil, and otherwise the gravest class in err.
func ExitCode(err error) int {
	seen := map[Class]bool{}
	for _, one := range Split(err) {
		e := &Error{Class: Failed}
		errors.As(one, &e)
		seen[e.Class] = true
	}
	for _, class := range []Class{Usage, Busy, Failed, Finding, Rejected} {
		if seen[class] {
			return int(class)
		}
	}
	return 0
}

// Closest returns the known name that a mistyped one most likely meant, or "".
func Closest(typed string, known []string) string {
	best, limit := "", len(typed)/3+2
	for _, name := range known {
		if d := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(name)); d < limit {
			best, limit = name, d
		}
	}
	return best
}

// Two characters that no text is meant to hold enclose what Private marks.
const privateStart, privateEnd = "\ufdd0", "\ufdd1"

var privateSpan = regexp.MustCompile(privateStart + "[^" + privateEnd + "]*" + privateEnd + "?")

// Private marks the part of a message that quotes a file's content, and so must not leave the machine.
func Private(text string) string { return privateStart + Local(text) + privateEnd }

// Local returns a message whole, for the user's own eyes.
func Local(message string) string {
	return strings.NewReplacer(privateStart, "", privateEnd, "").Replace(message)
}

// Public returns a message without what Private has marked.
func Public(message string) string { return privateSpan.ReplaceAllString(message, "") }
