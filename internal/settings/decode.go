package settings

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"flux/internal/fault"
)

type (
	// text is a scalar as written, and its line; 0 if it was left out.
	text struct {
		value string
		line  int
	}
	size  uint64 // bytes, written as 512MB
	count int    // at least 1

	// entries is a mapping whose keys the user chooses, in the order written.
	entries[T any] []entry[T]
	entry[T any]   struct {
		name  string
		line  int
		value T
	}
)

func (e entries[T]) names() []string {
	names := make([]string, len(e))
	for i, one := range e {
		names[i] = one.name
	}
	return names
}

// add appends an entry and returns where its value goes.
func (e *entries[T]) add(name string, line int) any {
	*e = append(*e, entry[T]{name: name, line: line})
	return &(*e)[len(*e)-1].value
}

var (
	syntaxError  = regexp.MustCompile(`line (\d+)\S* (.*)`)
	swallowedKey = regexp.MustCompile(`(?i)(^|\s)(password|key|iv|webhook|heartbeat)\s*[:=]`)
	quotedName   = regexp.MustCompile(`anchor '(.*)'`)
)

func (c *config) decode(data []byte) error {
	c.lines = strings.Split(string(data), "\n")
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var root, second yaml.Node
	err := decoder.Decode(&root)
	if err == nil {
		err = decoder.Decode(&second)
	}
	switch {
	case err == nil:
		return c.errorf(second.Line, "a second YAML document begins here").Hint("remove the --- line")
	case !errors.Is(err, io.EOF):
		line, cause := 1, strings.TrimPrefix(err.Error(), "yaml: ")
		if match := syntaxError.FindStringSubmatch(cause); match != nil {
			line, _ = strconv.Atoi(match[1])
			cause = match[2]
		}
		if name := quotedName.FindStringSubmatch(cause); name != nil { // a password may begin with *
			line, cause = max(line, 1+slices.IndexFunc(c.lines, func(l string) bool { return strings.Contains(l, "*"+name[1]) })), "a value begins with *"
		}
		return c.errorf(line, "not valid YAML: %s", cause).Hint("indent with spaces, and quote a value that begins with * or holds ${VAR} inside { } or [ ]")
	case len(root.Content) == 0:
		return nil
	}
	return c.fill(root.Content[0], "the file", c)
}

// fill decodes the value of a key into target. Unlike the library's decoder it
// keeps lines, suggests a key, and never quotes a value that may be a secret.
func (c *config) fill(node *yaml.Node, key string, target any) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.Tag == "!!null" {
		return nil
	}
	if short, ok := target.(interface{ short() *text }); ok && node.Kind == yaml.ScalarNode {
		target = short.short()
	}
	switch target := target.(type) {
	case *text:
		if node.Kind != yaml.ScalarNode {
			return c.errorf(node.Line, "%s takes a single value", shown(key)).Hint("write it on the same line, in quotes if it begins with { or [")
		}
		if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0 && swallowedKey.MatchString(node.Value) && key != "password" {
			return c.errorf(node.Line, "the value of %s runs into the next key", shown(key)).Hint("close its quotes, and check the next line's indentation and the space after its colon")
		}
		*target = text{node.Value, node.Line}
	case *[]text:
		items := node.Content
		if node.Kind != yaml.SequenceNode {
			items = []*yaml.Node{node}
		}
		*target = make([]text, len(items))
		for i, item := range items {
			if err := c.fill(item, key, &(*target)[i]); err != nil {
				return err
			}
		}
	case *size:
		bytes, err := parseMemory(node.Value)
		if err != nil {
			return c.errorf(node.Line, "%s: %w", key, err).Hint("write a size such as 512MB or 2GB")
		}
		*target = size(bytes)
	case *count:
		number, err := strconv.Atoi(node.Value)
		if err != nil || number < 1 {
			return c.errorf(node.Line, "%s cannot be that", key).Hint("write a whole number, 1 or more")
		}
		*target = count(number)
	default:
		return c.fillMapping(node, key, target)
	}
	return nil
}

func (c *config) fillMapping(node *yaml.Node, key string, target any) error {
	if node.Kind != yaml.MappingNode {
		return c.errorf(node.Line, "%s must hold `name: value` lines", shown(key)).Hint("indent them below it, with no dash, and a space after each colon")
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		name, line := pair[0].Value, pair[0].Line
		if first, twice := seen[strings.ToLower(name)]; twice {
			return c.errorf(line, "%s is already given on line %d", shown(name), first).Hint("keep one of the two")
		}
		seen[strings.ToLower(name)] = line
		field, err := c.field(target, name, pair[1].Tag != "!!null" || node.Style != yaml.FlowStyle, line)
		if err == nil {
			err = c.fill(pair[1], name, field)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// field returns where the value of a key goes.
func (c *config) field(target any, name string, hasValue bool, line int) (any, error) {
	if open, ok := target.(interface{ add(string, int) any }); ok {
		return open.add(name, line), nil
	}
	fields := reflect.ValueOf(target).Elem()
	var known []string
	for _, field := range reflect.VisibleFields(fields.Type()) {
		if tag := field.Tag.Get("yaml"); tag != "" {
			if tag == name {
				return fields.FieldByIndex(field.Index).Addr().Interface(), nil
			}
			known = append(known, tag)
		}
	}
	typed := name
	if !hasValue { // it may be the end of a value that holds a comma
		name = ""
	}
	return nil, suggest(c.errorf(line, "unknown key %q", shown(name)), typed, known)
}

// suggest hints at the known word that was meant, or else lists them all.
func suggest(err *fault.Error, typed string, known []string) error {
	if meant := fault.Closest(typed, known); meant != "" {
		return err.Hint("did you mean %s?", meant)
	}
	return err.Hint("use one of: %s", strings.Join(known, ", "))
}
