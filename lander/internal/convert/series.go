package convert

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"

	"flux/lander/internal/spool"
)

// One meter's curve can be too large for a slice. Its points then wait in a file, in runs, and
// once the rest of the entry is known each run becomes a slice: the entry with only those points.

// longEntry is an entry whose points have been set aside.
type longEntry struct {
	start  int // in the parser's output
	series int // how many lists of points have begun
	runs   []run
	points *spool.Buffer
}

type run struct {
	series       int
	offset, size int64
}

// setAside moves out the points since the list's opening bracket, if the entry has grown too long.
func (p *jsonParser) setAside(opening int) (moved bool, err error) {
	e, points := &p.long, p.out[opening+1:]
	if len(p.out)-e.start < p.body.sliceBytes/2 || len(points) < p.body.sliceBytes/16 {
		return false, nil
	}
	if e.points == nil {
		e.points = spool.New(0)
	}
	e.runs = append(e.runs, run{e.series, e.points.Size(), int64(len(points))})
	if _, err := e.points.Write(points); err != nil {
		return false, spoolFailed(err)
	}
	p.out = p.out[:opening+1]
	return true, nil
}

// spread puts the entry that has just ended in the body: a slice for each run, then one for what is left.
func (p *jsonParser) spread() error {
	e, rest := p.long, slices.Clone(p.out[p.long.start:])
	p.body.entries = p.out[:e.start]
	entry := membersOf(rest)
	var series []json.RawMessage
	_ = json.Unmarshal(entry.get(p.seriesKey), &series) // setAside was called from that list
	series = slices.DeleteFunc(series, func(one json.RawMessage) bool { return !bytes.HasPrefix(membersOf(one).get(p.pointsKey), []byte("[")) })
	if len(series) != e.series {
		return tooLarge()
	}
	for i, r := range e.runs {
		points, err := io.ReadAll(io.NewSectionReader(e.points.Reader(), r.offset, r.size))
		if err != nil {
			return spoolFailed(err)
		}
		one := membersOf(series[r.series-1]).with(p.pointsKey, points)
		if err := p.body.piece(entry.with(p.seriesKey, one), i == 0); err != nil {
			return err
		}
	}
	err := p.body.piece(rest, false)
	p.out = p.body.entries
	return err
}

// members are those of a JSON object, in order.
type members []struct {
	key   string
	value json.RawMessage
}

func membersOf(object []byte) (all members) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return nil
	}
	for decoder.More() { // the parser has checked it
		key, _ := decoder.Token()
		all = append(all, members{{}}...)
		all[len(all)-1].key, _ = key.(string)
		_ = decoder.Decode(&all[len(all)-1].value)
	}
	return all
}

func (m members) get(key string) json.RawMessage {
	for _, member := range m {
		if member.key == key {
			return member.value
		}
	}
	return nil
}

// with returns the object with other items in one of its lists.
func (m members) with(key string, items []byte) []byte {
	out, mark := []byte{}, byte('{')
	for _, member := range m {
		out, mark = append(appendString(append(out, mark), []byte(member.key)), ':'), ','
		if member.key == key {
			out = append(append(append(out, '['), items...), ']')
		} else {
			out = append(out, member.value...)
		}
	}
	return append(out, '}')
}
