package convert

import "bytes"

const nodeBytes = 32

// node is an element, an attribute, or the text beside those. Nodes of one name
// under one parent form a group, which lands under one key. Links are indexes
// in builder.nodes, where 0, the root, means none.
type node struct {
	step     *step
	from, to int32 // a leaf's text in builder.text
	groups   int32 // its first group of children
	same     int32 // the next node of its group
	next     int32 // in a group's first node: the next group
	plain    bool  // its text needs no escape
	objects  bool  // in a group's first node: some node of the group has children
	quoted   bool  // an attribute: when empty it is "", not null
}

// parent is an element that is still open.
type parent struct {
	node, lastGroup int32
	serial          int64
}

// builder lays XML out as JSON. It holds the nodes of one entry at a time,
// and those of the document around the entries.
type builder struct {
	tree
	body    *body
	nodes   []node
	text    []byte
	opened  int64 // elements so far, which numbers them
	entries int64
	slot    int32 // the node that stands for the entries in body; 0 if none
	holder  int64 // the element that holds them
}

func (b *builder) add(s *step) int32 {
	b.nodes = append(b.nodes, node{step: s})
	return int32(len(b.nodes) - 1)
}

// link puts a finished node in its group.
func (b *builder) link(in *parent, n int32) {
	s := b.nodes[n].step
	switch {
	case s.parent == in.serial:
		b.nodes[s.last].same = n
	case in.lastGroup == 0:
		b.nodes[in.node].groups, in.lastGroup, s.head = n, n, n
	default:
		b.nodes[in.lastGroup].next, in.lastGroup, s.head = n, n, n
	}
	s.parent, s.last = in.serial, n
	if b.nodes[n].groups != 0 {
		b.nodes[s.head].objects = true
	}
	if s.wanted {
		s.value, s.wanted = string(b.text[b.nodes[n].from:b.nodes[n].to]), false
	}
}

// addLeaf adds an attribute, a #text, or an element whose text is trimmed and not empty.
func (b *builder) addLeaf(in *parent, s *step, from, to int) {
	n := b.add(s)
	b.nodes[n].from, b.nodes[n].to, b.nodes[n].quoted = int32(from), int32(to), true
	b.link(in, n)
}

// setText gives a closing element its trimmed text: mixed, then what is in
// b.text from textAt on.
func (b *builder) setText(of *parent, textAt int, mixed []byte) {
	if mixed != nil {
		b.text = append(b.text[:textAt], append(mixed, b.text[textAt:]...)...)
	}
	from, to := textAt, len(b.text)
	if from < to && (b.text[from]-'!' > '~'-'!' || b.text[to-1]-'!' > '~'-'!') {
		b.text = append(b.text[:from], bytes.TrimSpace(b.text[from:])...)
		to = len(b.text)
	}
	switch {
	case of.lastGroup == 0:
		b.nodes[of.node].from, b.nodes[of.node].to = int32(from), int32(to)
	case from < to:
		s := b.child(b.nodes[of.node].step, []byte("#text"))
		if s == nil {
			s = &step{key: `"#text"`}
		}
		b.addLeaf(of, s, from, to)
	}
}

// addEntry moves node n, an occurrence of the repeating element, to the body
// and frees what it took. Only one run of entries can be sliced: any other
// stays among the nodes, and the document lands whole.
func (b *builder) addEntry(in *parent, n int32, textAt int) error {
	b.entries++
	if b.entries == 1 && b.nodes[n].groups != 0 {
		b.slot, b.holder = n, in.serial
	}
	if b.holder != in.serial {
		b.body.uncut = true
		b.link(in, n)
		return nil
	}
	if err := b.body.begin(); err != nil {
		return err
	}
	b.body.entries = b.object(b.body.entries, n)
	if n == b.slot {
		b.link(in, n)
		n++
	}
	b.nodes, b.text = b.nodes[:n], b.text[:textAt]
	return nil
}

// frame writes what is around the entries.
func (b *builder) frame() {
	// JSON text holds no NUL, so one can mark where the entries go.
	b.body.opening, b.body.closing, _ = bytes.Cut(b.object(nil, 0), []byte{0})
}

func (b *builder) object(out []byte, n int32) []byte {
	out = append(out, '{')
	self := &b.nodes[n]
	if self.from < self.to { // a leaf in a group of objects
		out = b.leaf(append(out, `"#text":`...), self)
	}
	for g := self.groups; g != 0; g = b.nodes[g].next {
		if g != self.groups {
			out = append(out, ',')
		}
		out = append(append(out, b.nodes[g].step.key...), ':')
		if first := &b.nodes[g]; first.same == 0 && !first.objects {
			out = b.leaf(out, first)
		} else {
			out = b.array(out, g)
		}
	}
	return append(out, '}')
}

func (b *builder) array(out []byte, group int32) []byte {
	if group == b.slot {
		return append(out, '[', 0, ']')
	}
	out = append(out, '[')
	for n := group; n != 0; n = b.nodes[n].same {
		if n != group {
			out = append(out, ',')
		}
		if b.nodes[group].objects {
			out = b.object(out, n)
		} else {
			out = b.leaf(out, &b.nodes[n])
		}
	}
	return append(out, ']')
}

func (b *builder) leaf(out []byte, n *node) []byte {
	if n.plain {
		return append(append(append(out, '"'), b.text[n.from:n.to]...), '"')
	}
	if n.from == n.to && !n.quoted {
		return append(out, "null"...)
	}
	return appendString(out, b.text[n.from:n.to])
}
