package convert

import "sync"

// workspace is the memory that one conversion hands on to the next.
type workspace struct {
	input, entries, text []byte
	nodes                []node
}

var workspaces = sync.Pool{New: func() any { return &workspace{input: make([]byte, windowBytes)} }}

// release gives back all but what an unusual document has made large.
func (w *workspace) release(j *job) {
	const keep = 16 << 20
	w.entries, j.body.entries = j.body.entries, nil
	if cap(w.entries) <= keep && cap(w.text) <= keep && cap(w.nodes) <= keep/nodeBytes {
		workspaces.Put(w)
	}
}
