package forget

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"flux/internal/catalog"
)

// pruner takes out of one slice what is to be forgotten, and leaves the rest as it was written.
type pruner struct {
	*eraser
	shape
	wholly   bool              // all of the meter goes, whatever its date
	endsStep func(string) bool // whether that meter's curve is stamped at the end of its steps
	removed  int64
}

// tally counts the things, within some part of a document, that could go and that are left.
type tally struct{ met, left int }

func (t tally) isEmptied() bool { return t.met > 0 && t.left == 0 }

// isPDL also takes one that has lost its leading zero in a spreadsheet.
func isPDL(text string) bool {
	return len(text) >= 13 && len(text) <= 14 && strings.Trim(text, "0123456789") == ""
}

func (p *pruner) concerns(meter string) bool {
	return p.PDL == "" || meter != "" && strings.TrimLeft(meter, "0") == p.digits()
}

// isOld judges a measure by its date.
func (p *pruner) isOld(text, meter string) bool {
	d := p.date(text)
	if d.at.IsZero() {
		return false
	}
	endsWhatItMeasures := p.ends || strings.Contains(text, ":") && p.endsStep(meter)
	return d.opens.Before(p.Before) || d.at.Equal(p.Before) && endsWhatItMeasures
}

func (p *pruner) precedes(text string, day time.Time) bool {
	at := p.date(text).at
	return !at.IsZero() && at.Before(day)
}

// place is where a value is in its document.
type place struct {
	key, meter string // the nearest above it
	depth      int
}

// value prunes any JSON. A list or an object goes with the last thing in it that could.
func (p *pruner) value(v gjson.Result, at place) (string, tally) {
	if v.Type != gjson.JSON {
		return v.Raw, tally{}
	}
	var keys, items []gjson.Result
	v.ForEach(func(key, item gjson.Result) bool { keys, items = append(keys, key), append(items, item); return true })
	var total tally
	stripped := ""
	if v.IsObject() {
		if i := slices.IndexFunc(keys, func(key gjson.Result) bool { return slices.Contains(p.meter, key.Str) }); i >= 0 && (p.within == "" || p.within == at.key) {
			if at.meter = cmp.Or(strings.TrimSpace(items[i].String()), "?"); !p.concerns(at.meter) {
				total = tally{1, 1}
			}
		}
		if total.left > 0 && !strings.Contains(v.Raw, p.digits()) {
			return v.Raw, total
		}
		if p.concerns(at.meter) {
			if total, stripped = p.judge(v, keys, items, at.meter); total.isEmptied() {
				p.removed++
				return "", total
			}
		}
	}
	var kept []string
	changed, others := false, 0
	for i, item := range items {
		text, inside := p.value(item, place{cmp.Or(keys[i].Str, at.key), at.meter, at.depth + 1})
		total.met, total.left, changed = total.met+inside.met, total.left+inside.left, changed || text != item.Raw
		if v.IsArray() && item.IsObject() && inside.met == 0 {
			others++
		}
		switch {
		case stripped != "" && keys[i].Str == stripped:
			changed, p.removed = true, p.removed+1
		case inside.isEmptied() && v.IsArray() && p.numbered && at.depth == 1:
			kept = append(kept, "null")
		case inside.isEmptied():
		case v.IsObject():
			kept = append(kept, keys[i].Raw+":"+text)
		default:
			kept = append(kept, text)
		}
	}
	if total.met > 0 { // an item that names no meter, or has no date, keeps its list
		total.left += others
	}
	if !changed {
		return v.Raw, total
	}
	return v.Raw[:1] + strings.Join(kept, ",") + v.Raw[len(v.Raw)-1:], total
}

// judge looks at the fields of one of the meter's objects. It also returns the key to leave out, if any.
func (p *pruner) judge(v gjson.Result, keys, items []gjson.Result, meter string) (own tally, stripped string) {
	gone := tally{met: 1}
	if p.wholly || p.hasContract && len(p.ended) > 0 &&
		(slices.Contains(p.ended, v.Get(contractKey).Str) || slices.Contains(p.ended, v.Get("Situation_Contractuelle.0."+contractKey).Str)) {
		return gone, ""
	}
	for i, key := range keys {
		date := items[i].Str
		if key.Str == p.stripDate && p.precedes(date, p.Before) {
			stripped = p.strip
		}
		isMeasure, isEvent := slices.Contains(p.dates, key.Str), p.PDL != "" && slices.Contains(p.events, key.Str)
		switch {
		case date == "":
		case isMeasure && p.isOld(date, meter), isEvent && (p.precedes(date, p.movedIn) || key.Str == "Date_Fin" && p.date(date).at.Equal(p.movedIn)):
			return gone, ""
		case isMeasure:
			own = tally{1, 1}
		}
	}
	return own, stripped
}

// lines prunes a CSV or a sheet. A line that goes is left blank, so that the others keep their numbers.
// Where a meter is named above its lines, it holds until the next.
func (p *pruner) lines(content string) (string, tally) {
	list := gjson.Get(content, "lignes")
	var lines [][]string
	_ = json.Unmarshal([]byte(list.Raw), &lines) // the lander wrote it
	var total tally
	meter, meterAt, dateAt := "", -1, -1
	for i, line := range lines {
		cell := func(at int) string {
			if at < 0 || at >= len(line) {
				return ""
			}
			return strings.Trim(line[at], ` ="'`)
		}
		if !slices.ContainsFunc(line, func(cell string) bool { return cell != "" && cell[0] >= '0' && cell[0] <= '9' }) {
			names := catalog.FoldAll(line)
			atMeter, atDate := indexOfAny(names, p.meter), indexOfAny(names, p.dates)
			if atMeter >= 0 || atDate >= 0 {
				meterAt, dateAt = atMeter, atDate
			}
			continue
		}
		for at := range line {
			if at == meterAt || len(p.meter) == 0 && isPDL(cell(at)) {
				meter = cell(at)
			}
		}
		if cell(dateAt) != "" || len(p.dates) == 0 {
			total.met, total.left = total.met+1, total.left+1
		}
		if p.concerns(meter) && (p.wholly || p.isOld(cell(dateAt), meter)) {
			if lines[i] = []string{""}; cell(dateAt) != "" || len(p.dates) == 0 {
				total.left--
			}
			p.removed++
		}
	}
	if p.removed == 0 {
		return content, total
	}
	return content[:list.Index] + asJSON(lines) + content[list.Index+len(list.Raw):], total
}

func indexOfAny(names, wanted []string) int {
	for _, name := range wanted {
		if at := slices.Index(names, name); at >= 0 {
			return at
		}
	}
	return -1
}

// records blanks those of a user's dataset that name the meter anywhere.
func (p *pruner) records(content string, dataset *catalog.Dataset) (string, tally) {
	var total tally
	goes := func(text string) bool {
		total.met++
		if !p.mention.MatchString(text) {
			total.left++
			return false
		}
		p.removed++
		return true
	}
	if list := gjson.Get(content, "lignes"); strings.HasPrefix(content, `{"lignes":`) {
		var lines []string
		list.ForEach(func(_, line gjson.Result) bool {
			if goes(line.Raw) {
				line.Raw = `[""]`
			}
			lines = append(lines, line.Raw)
			return true
		})
		total.left-- // the header
		return content[:list.Index] + "[" + strings.Join(lines, ",") + "]" + content[list.Index+len(list.Raw):], total
	}
	if dataset != nil {
		found, _ := dataset.Records([]byte(content)) // they passed when it landed
		for _, record := range found {
			if goes(string(record)) {
				content = strings.Replace(content, string(record), "{}", 1)
			}
		}
	}
	return content, total
}

func asJSON(lines [][]string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(lines) // texts
	return strings.TrimSpace(text.String())
}
