package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"flux/internal/output"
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

	from, to  time.Time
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

// step is a value that holds over [from, to).
type step struct {
	from, to time.Time
	value    float64
}

// newChart returns a frame for [from, to), with round graduations. It takes in
// zero and all the values.
func newChart(title, unit string, from, to time.Time, values []float64) *chart {
	c := &chart{Title: title, Unit: unit, Bottom: plotTop + plotHeight, from: from, to: to}
	values = append(values, 0)
	low, high := slices.Min(values), slices.Max(values)
	if low == high {
		high = 1
	}
	interval := roundInterval((high - low) / 5)
	first, last := math.Ceil(low/interval), math.Ceil(high/interval)
	c.low, c.high = low, last*interval
	for n := first; n <= last; n++ {
		c.Across = append(c.Across, tick{c.y(n * interval), humanize.Commaf(float64(int64(math.Round(n*interval*1e6))) / 1e6), true})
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
		if left, right := c.x(at), c.x(next); n%every == 0 && (months == 0 || right-left > 28) {
			c.Along = append(c.Along, tick{At: tenth((left + right) / 2), Label: at.Format(layout)})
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

// bar draws from one value to another, over a share of [from, to): 0 to 1 is all of it.
func (c *chart) bar(s series, from, to time.Time, share [2]float64, base, top float64, tip string) {
	left, width := c.x(from), c.x(to)-c.x(from)
	c.add(s, box{
		X: tenth(left + width*share[0]), Width: max(0.6, tenth(width*(share[1]-share[0]))),
		Y: c.y(max(base, top)), Height: tenth(math.Abs(c.y(top) - c.y(base))), Tip: tip,
	})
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

func startOfDay(t time.Time) time.Time {
	year, month, day := t.In(output.Paris()).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, output.Paris())
}

func startOfMonth(t time.Time) time.Time {
	t = startOfDay(t)
	return t.AddDate(0, 0, 1-t.Day())
}

func day(t time.Time) string { return t.In(output.Paris()).Format("2 Jan 2006") }

// number groups thousands and keeps a fixed number of decimals.
func number(x float64, decimals int) string {
	return humanize.FormatFloat("#,###."+strings.Repeat("#", decimals), x)
}

// colour gives the nth series a class; there are eight.
func colour(n int) string { return "c" + strconv.Itoa(n%8) }
