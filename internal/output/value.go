package output

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2"

	"flux/internal/catalog"
)

// Paris returns the zone in which every instant is shown.
func Paris() *time.Location { return catalog.Paris() }

// Text writes a value of this column, losing nothing. NULL gives "".
func (c Column) Text(value any) string {
	if _, isText := value.(string); value != nil && !isText && (c.Kind == Nested || c.Kind == Document) {
		return string(c.appendJSON(nil, value))
	}
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return v
	case json.RawMessage:
		return string(v)
	case int64:
		return strconv.FormatInt(v, 10)
	case float32:
		return floatText(float64(v), 32)
	case float64:
		return floatText(v, 64)
	case duckdb.Decimal:
		return decimalText(v)
	case duckdb.Interval:
		return intervalText(v)
	case time.Time:
		return c.timeText(v)
	case []byte:
		if c.Type == "UUID" {
			return (*duckdb.UUID)(v).String()
		}
		return fmt.Sprintf(`\x%X`, v)
	default:
		return fmt.Sprint(v)
	}
}

func floatText(f float64, bits int) string {
	size := math.Abs(f)
	switch {
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case size >= 1e21 || (size != 0 && size < 1e-6):
		return strconv.FormatFloat(f, 'e', -1, bits)
	default:
		return strconv.FormatFloat(f, 'f', -1, bits)
	}
}

// decimalText keeps the scale, so that amounts line up: 12.50, not 12.5.
func decimalText(d duckdb.Decimal) string {
	digits, negative := strings.CutPrefix(d.Value.String(), "-")
	if scale := int(d.Scale); scale > 0 {
		digits = strings.Repeat("0", max(0, scale+1-len(digits))) + digits
		digits = digits[:len(digits)-scale] + "." + digits[len(digits)-scale:]
	}
	if negative {
		return "-" + digits
	}
	return digits
}

// intervalText follows ISO 8601: P1M2DT3H.
func intervalText(i duckdb.Interval) string {
	part := func(n float64, unit string) string {
		if n == 0 {
			return ""
		}
		return strconv.FormatFloat(n, 'f', -1, 64) + unit
	}
	days := part(float64(i.Months), "M") + part(float64(i.Days), "D")
	clock := part(float64(i.Micros/3600e6), "H") + part(float64(i.Micros/60e6%60), "M") + part(float64(i.Micros%60e6)/1e6, "S")
	switch {
	case clock != "":
		return "P" + days + "T" + clock
	case days != "":
		return "P" + days
	default:
		return "PT0S"
	}
}

// endOfTime is the last year that DuckDB's timestamps reach; it is how the
// driver shows 'infinity'.
const endOfTime = 294247

func (c Column) timeText(t time.Time) string {
	switch {
	case t.Year() >= endOfTime:
		return "infinity"
	case t.Year() <= -290308:
		return "-infinity"
	case c.Kind == Date:
		return t.Format(time.DateOnly)
	case c.Kind == Timestamp:
		return t.Format("2006-01-02T15:04:05.999999999")
	case c.Type == "TIME":
		return t.Format("15:04:05.999999")
	case c.Type == "TIMETZ":
		return t.Format("15:04:05.999999Z07:00")
	}
	// Before 1911 the offset of Paris had seconds, which RFC 3339 cannot hold.
	if _, offset := t.In(Paris()).Zone(); offset%60 != 0 {
		return t.UTC().Format(time.RFC3339Nano)
	}
	return t.In(Paris()).Format(time.RFC3339Nano)
}
