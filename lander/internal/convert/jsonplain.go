package convert

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// plainMembers copies at once the commonest of members: those whose key is
// written as it was last time, and whose value is plain. It returns the last
// one, or previous if the next member is any other.
func (p *jsonParser) plainMembers(parent, previous *step, object int64) *step {
	rest, out := p.head(), p.out
	for s := expected(parent, previous); s != nil && s.lead != "" && !s.wanted && s.parent != object; s = s.next {
		member := rest
		if previous != nil {
			if len(rest) == 0 || rest[0] != ',' {
				break
			}
			member = rest[1:]
		}
		if len(member) <= len(s.lead) || string(member[:len(s.lead)]) != s.lead {
			break
		}
		text := member[len(s.lead):]
		n := plainValue(text)
		if n == 0 {
			break
		}
		if previous != nil {
			out = append(out, ',')
		}
		out = append(append(out, s.key...), ':')
		out = append(out, text[:n]...)
		s.parent, previous, rest = object, s, text[n:]
	}
	p.pos, p.out = len(p.buf)-len(rest), out
	return previous
}

// plainValue returns the length of the whole number, or string with no escape,
// that starts text and does not end it. It returns 0 for anything else.
func plainValue(text []byte) (n int) {
	if len(text) > 0 && text[0] == '"' {
		n, ascii := plainRun(text[1:])
		if n+2 >= len(text) || text[n+1] != '"' || !ascii && !utf8.Valid(text[1:n+1]) {
			return 0
		}
		return n + 2
	}
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	if n == len(text) || n > 1 && text[0] == '0' || text[n] > ' ' && text[n] != ',' && text[n] != '}' {
		return 0
	}
	return n
}

// plainRun returns how many bytes at the start of text need no escape, and
// whether those are ASCII. It takes them eight at a time.
func plainRun(text []byte) (n int, ascii bool) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	var seen uint64
	for ; n+8 <= len(text); n += 8 {
		word := binary.LittleEndian.Uint64(text[n:])
		// Each subtraction sets the top bit of the first byte that is below its operand.
		if stop := ((word - ones*' ') | (word ^ ones*'"' - ones) | (word ^ ones*'\\' - ones)) &^ word & tops; stop != 0 {
			return n + bits.TrailingZeros64(stop)/8, (seen|word&(stop-1))&tops == 0
		}
		seen |= word
	}
	for ; n < len(text) && plainJSON[text[n]]; n++ {
		seen |= uint64(text[n])
	}
	return n, seen&tops == 0
}
