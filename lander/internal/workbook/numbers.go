package workbook

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// format is what a cell's format says of the meaning of its number. How it would round it is ignored.
type format struct {
	isDate     bool // the number counts days, whichever of their fields are shown
	isDuration bool
	hasSeconds bool
	digits     int // that zeros fill on the left, as in a postcode
}

// builtinCode returns a code with the meaning of a format that has only a number.
func builtinCode(id int) string {
	switch {
	case id == 46, id == 79:
		return "[h]:mm:ss"
	case id == 19, id == 21, id == 45, id == 47:
		return "hh:mm:ss"
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 50 && id <= 58, id >= 71 && id <= 81:
		return "yyyy-mm-dd hh:mm"
	}
	return "General"
}

func (b *Book) readFormats(part string) error {
	type numberFormat struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []numberFormat `xml:"numFmts>numFmt"`
		Cells  []numberFormat `xml:"cellXfs>xf"`
	}
	if err := b.readPart(part, func(r *xmlReader) error { return r.decode(&styles) }); err != nil {
		return err
	}
	codes := map[int]string{}
	for _, custom := range styles.Custom {
		codes[custom.ID] = custom.Code
	}
	for _, style := range styles.Cells {
		b.formats = append(b.formats, parseFormat(cmp.Or(codes[style.ID], builtinCode(style.ID))))
	}
	return nil
}

var (
	decoration  = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`) // literals, colours, locales and padding
	elapsedTime = regexp.MustCompile(`\[(h+|m+|s+)\]`)
	fraction    = regexp.MustCompile(`s[.,]0+`)
	showsNumber = regexp.MustCompile(`[0#?@]|general|standard`)
	zeroFilled  = regexp.MustCompile(`^0[0# -]*[0#]$`)
)

func parseFormat(code string) format {
	code = strings.ToLower(code)
	fields, _, _ := strings.Cut(decoration.ReplaceAllString(code, ""), ";")
	fields = fraction.ReplaceAllString(fields, "s")
	hasSeconds := strings.Contains(fields, "s")
	switch {
	case elapsedTime.MatchString(code):
		return format{isDuration: true, hasSeconds: hasSeconds}
	case zeroFilled.MatchString(fields):
		return format{digits: strings.Count(fields, "0") + strings.Count(fields, "#")}
	case showsNumber.MatchString(fields) && !strings.Contains(fields, "yy"): // its letters are a unit, as in #,##0 USD
		return format{}
	}
	return format{isDate: strings.ContainsAny(fields, "ymdhs"), hasSeconds: hasSeconds}
}

func (b *Book) formatOf(c cell) (format, error) {
	style, err := strconv.Atoi(cmp.Or(c.style, "0"))
	switch {
	case err == nil && style >= 0 && style < len(b.formats):
		return b.formats[style], nil
	case err == nil && style == 0:
		return format{}, nil
	}
	return format{}, errors.New("a number's format is not in the file, so it may be a date")
}

const (
	lastDay       = 2958465 // 31 December 9999
	secondsPerDay = 24 * 60 * 60
)

// numberText gives one text for a number, however its writer spelled it.
func (b *Book) numberText(c cell) (string, error) {
	number, notANumber := strconv.ParseFloat(strings.TrimSpace(c.value), 64)
	if notANumber != nil {
		return c.value, nil //nolint:nilerr // a column that wants a number reports it
	}
	f, err := b.formatOf(c)
	if err != nil {
		return "", err
	}
	isInCalendar := number >= 0 && number < lastDay+1
	switch {
	case isInCalendar && (f.isDuration || f.isDate && number < 1):
		return clockText(number, f.hasSeconds), nil
	case isInCalendar && f.isDate:
		return dateText(number, b.from1904), nil
	case f.digits > 0 && number >= 0 && number == math.Trunc(number):
		return fmt.Sprintf("%0*s", f.digits, decimalText(number)), nil
	}
	return decimalText(number), nil
}

// decimalText keeps the 15 significant digits that a spreadsheet does, and all those of a whole number that is exact.
func decimalText(number float64) string {
	if number == math.Trunc(number) && math.Abs(number) < 1<<53 {
		return strconv.FormatInt(int64(number), 10)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'e', 14, 64), 64) // as it was just written
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func clockText(days float64, withSeconds bool) string {
	seconds := int64(math.Round(days * secondsPerDay))
	text := fmt.Sprintf("%02d:%02d", seconds/3600, seconds/60%60)
	if withSeconds || seconds%60 != 0 {
		text += fmt.Sprintf(":%02d", seconds%60)
	}
	return text
}

func dateText(days float64, from1904 bool) string {
	origin := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	switch {
	case from1904:
		origin = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case days < 60: // Excel counts a 29 February 1900
		origin = origin.AddDate(0, 0, 1)
	}
	exact := time.UnixMilli(origin.UnixMilli() + int64(math.Round(days*secondsPerDay*1000))).UTC()
	rounded := exact.Round(time.Second)
	if rounded.Day() != exact.Day() { // 23:59:59.997 ends its own day
		rounded = exact
	}
	return strings.TrimSuffix(rounded.Format(time.DateTime), " 00:00:00")
}
