// Package sniff tells what a file is from its first bytes.
package sniff

import (
	"bytes"
	"math"
	"slices"
)

// HeadBytes is how much of a file it takes.
const HeadBytes = 4096

// ZipEnd opens the last record of a zip.
const ZipEnd = "PK\x05\x06"

// IsZip reports whether head starts a zip, even an empty one.
func IsZip(head []byte) bool { return hasPrefix(head, "PK\x03\x04", ZipEnd) }

// IsGzip reports whether head starts a gzip stream.
func IsGzip(head []byte) bool { return hasPrefix(head, "\x1f\x8b\x08") }

// IsUTF16 reports whether head starts with that encoding's byte order mark.
func IsUTF16(head []byte) bool { return hasPrefix(head, "\xff\xfe", "\xfe\xff") }

// IsText reports whether head starts a bare XML, JSON or CSV document, or some other text.
func IsText(head []byte) bool {
	return IsUTF16(head) || len(head) > 0 && !slices.ContainsFunc(head[:min(len(head), 1024)], isControl)
}

// IsEncrypted reports whether head is as varied as ciphertext, which no text is.
func IsEncrypted(head []byte) bool {
	head = head[:min(len(head), 256)]
	var seen [256]bool
	distinct, unprintable := 0, 0
	for _, b := range head {
		if !seen[b] {
			seen[b] = true
			distinct++
		}
		if b > '~' || isControl(b) {
			unprintable++
		}
	}
	expected := 256 * (1 - math.Exp(-float64(len(head))/256))
	return float64(distinct) > 0.7*expected && unprintable > len(head)/4
}

func isControl(b byte) bool { return b < ' ' && b != '\t' && b != '\n' && b != '\r' }

func hasPrefix(head []byte, marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) })
}

// Describe says what a file that is not text seems to be.
func Describe(head []byte) string {
	switch {
	case len(bytes.TrimSpace(head)) == 0:
		return "an empty file"
	case hasPrefix(head, "%PDF"):
		return "a PDF file"
	case hasPrefix(head, "7z\xbc\xaf", "Rar!", "BZh", "\xfd7zXZ", "\x28\xb5\x2f\xfd") || len(head) > 262 && string(head[257:262]) == "ustar":
		return "an archive of another kind than zip or gzip, which must be unpacked first"
	case hasPrefix(head, "\x89PNG", "\xff\xd8\xff", "GIF8"):
		return "a picture"
	}
	return OtherWorkbook(head)
}

// OtherWorkbook says what a file is, if it is a workbook that is no zip.
func OtherWorkbook(head []byte) string {
	has := func(mark string) bool { return bytes.Contains(head, []byte(mark)) }
	switch {
	case hasPrefix(head, "\xd0\xcf\x11\xe0"):
		return "an old .xls workbook or one with a password, which can be saved as .xlsx"
	case has("<Workbook") && has("urn:schemas-microsoft-com:office:spreadsheet"), has("<office:document "):
		return "a workbook in flat XML, which can be saved as .xlsx"
	case has("<html") && has("urn:schemas-microsoft-com:office:excel"):
		return "a workbook in HTML, which can be saved as .xlsx"
	}
	return ""
}
