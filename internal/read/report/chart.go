package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The frame of every chart, in SVG units. Time runs across it.
const (
	chartWidth = 960.0
	plotLeft   = 64.0
	plotRight  = chartWidth - 12
	plotTop    = 22.0
	plotHeight = 170.0
)

// chart is ready to draw: the template only copies its numbers.
type chart struct {
	Title, Unit   string
	Bottom        float64
	Across, Along []tick // value or row labels; dates
	Boxes         []box
	Lines         []line
	Legend        []series

	span
	locale
	low, high float64
}

// series names a colour, which is a class in the style sheet.
type series struct{ Class, Label string }

type tick struct {
	At    float64
	Label string
	Rule  bool
}

type box struct {
	X, Y, Width, Height float64
	Class, Tip          string
}

type line struct{ Path, Class string }

// step is a value that holds for a time.
type step struct {
	span
	value float64
}

func stepFields(s *step) []any { return []any{&s.from, &s.to, &s.value} }

func highest(steps []step) (value float64) {
	for _, s := range steps {
		value = max(value, s.value)
	}
	return value
}

// bar is a piece of a stacked column.
type bar struct {
	step
	series series
	tip    string
}

// stack returns the top of each bar, when it stands on those before it that start at the same time and have its sign.
func stack(bars []bar) (tops []float64) {
	type pile struct {
		at       int64
		negative bool
	}
	heights := map[pile]float64{}
	for _, b := range bars {
		key := pile{b.from.Unix(), b.value < 0}
		heights[key] += b.value
		tops = append(tops, heights[key])
	}
	return tops
}

// newChart returns a frame with round graduations. It takes in zero and all the values.
func (l locale) newChart(title, unit string, days span, values []float64) *chart {
	c := &chart{Title: title, Unit: unit, Bottom: plotTop + plotHeight, span: days, locale: l}
	values = append(values, 0)
	low, high := slices.Min(values), slices.Max(values)
	if low == high {
		high = 1
	}
	interval := roundInterval((high - low) / 5)
	first, last := math.Ceil(low/interval), math.Ceil(high/interval)
	c.low, c.high = low, last*interval
	scale := 1.0
	if unit == "kWh" && c.high > 1e4 {
		c.Unit, scale = "MWh", 1e-3
	}
	for n := first; n <= last; n++ {
		c.Across = append(c.Across, tick{c.y(n * interval), l.exact(n * interval * scale), true})
	}
	c.markDates()
	return c
}

// roundInterval returns the least of 1, 2, 5, 10, 20... that is not below size.
func roundInterval(size float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(size)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= size {
			return factor * power
		}
	}
	return 10 * power
}

// markDates labels about a dozen days or months, each at its middle.
func (c *chart) markDates() {
	days := c.to.Sub(c.from).Hours() / 24
	at, layout, months, every := startOfDay(c.from), "2 Jan", 0, int(days/15)+1
	if days > 62 {
		at, layout, months, every = startOfMonth(c.from), "Jan 2006", 1, int(days/400)+1
	}
	for n := 0; at.Before(c.to); n++ {
		next := at.AddDate(0, months, 1-months)
		left, right := c.x(at), c.x(next)
		isCramped := months == 1 && every == 1 && right-left < 54
		if middle := tenth((left + right) / 2); n%every == 0 && !isCramped && middle < chartWidth-28 {
			c.Along = append(c.Along, tick{At: middle, Label: c.date(at, layout)})
		}
		if at.After(c.from) && (months == 1 || every == 1) {
			c.Along = append(c.Along, tick{At: c.x(at), Rule: true})
		}
		at = next
	}
}

func (c *chart) x(t time.Time) float64 {
	share := float64(t.Unix()-c.from.Unix()) / float64(c.to.Unix()-c.from.Unix())
	return tenth(plotLeft + min(1, max(0, share))*(plotRight-plotLeft))
}

func (c *chart) y(value float64) float64 {
	return tenth(c.Bottom - (value-c.low)/(c.high-c.low)*plotHeight)
}

func tenth(x float64) float64 { return math.Round(x*10) / 10 }

// column draws from one value to another, in the middle of a time and over a share of it.
func (c *chart) column(s series, when span, share, base, top float64, tip string) {
	left, width := c.x(when.from), c.x(when.to)-c.x(when.from)
	c.add(s, box{
		X: tenth(left + width*(1-share)/2), Width: max(0.6, tenth(width*share)),
		Y: c.y(max(base, top)), Height: tenth(math.Abs(c.y(top) - c.y(base))), Tip: tip,
	})
}

func (c *chart) stacked(bars []bar, share float64) {
	for i, top := range stack(bars) {
		c.column(bars[i].series, bars[i].span, share, top-bars[i].value, top, bars[i].tip)
	}
}

// flag puts a mark above a time.
func (c *chart) flag(s series, when span, tip string) {
	middle := (c.x(when.from) + c.x(when.to)) / 2
	c.add(s, box{X: tenth(middle - 4), Y: plotTop - 14, Width: 8, Height: 8, Tip: tip})
}

func (c *chart) add(s series, b box) {
	b.Class = s.Class
	c.Boxes = append(c.Boxes, b)
	c.name(s)
}

func (c *chart) name(s series) {
	if s.Label != "" && !slices.Contains(c.Legend, s) {
		c.Legend = append(c.Legend, s)
	}
}

// staircase draws steps in time order, and breaks off wherever one is missing.
func (c *chart) staircase(s series, steps []step, filled bool) {
	if len(steps) == 0 {
		return
	}
	var outline, area strings.Builder
	for i, st := range steps {
		piece := fmt.Sprintf("V%gH%g", c.y(st.value), c.x(st.to))
		if i == 0 || !steps[i-1].to.Equal(st.from) {
			fmt.Fprintf(&outline, "M%g %g", c.x(st.from), c.y(st.value))
			fmt.Fprintf(&area, "M%g %g", c.x(st.from), c.y(0))
		}
		outline.WriteString(piece)
		area.WriteString(piece)
		if i == len(steps)-1 || !steps[i+1].from.Equal(st.to) {
			fmt.Fprintf(&area, "V%gZ", c.y(0))
		}
	}
	if filled {
		c.Lines = append(c.Lines, line{area.String(), "area " + s.Class})
	}
	c.Lines = append(c.Lines, line{outline.String(), "line " + s.Class})
	c.name(s)
}

// colour gives the nth series a class; there are eight.
func colour(n int) string { return "c" + strconv.Itoa(n%8) }
