package lander

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"flux/internal/catalog"
)

// What a file's name says of it.

const notAFlux = "not a known flux"

var (
	// otherFlux matches Enedis's way of naming, whatever the flux.
	otherFlux = regexp.MustCompile(`(?i)^(ENEDIS|ERDF|17X[\w-]{13})_[A-Z]{1,4}\d{2,3}[A-Z]?_`)
	// fromEnedis also takes the forms that are still to come.
	fromEnedis = regexp.MustCompile(`(?i)^(ENEDIS|ERDF|17X[\w-]{13})_.*\d{8}.*\.(zip|xml|json|csv|gz|enc|aes)$`)
)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }
func isZipName(name string) bool   { return extension(name) == ".zip" }

// foreign says what a file is, if its name alone shows that it is not flux data.
func foreign(base string, name catalog.Name) string {
	switch ext := extension(base); {
	case strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$"):
		return "a hidden or temporary file"
	case name.ByPattern:
		return ""
	case name.Report || strings.HasSuffix(strings.ToLower(base), "_svc.xml"):
		return "Enedis's report on a request, which holds no measure"
	case slices.Contains([]string{".part", ".filepart", ".crdownload", ".tmp"}, ext):
		return "an unfinished download"
	case ext == ".ods":
		return "an OpenDocument workbook, which can be saved as .xlsx"
	case slices.Contains([]string{".pgp", ".gpg", ".asc", ".sig", ".md5", ".sha256", ".pdf", ".docx", ".xsd"}, ext):
		return "a " + strings.ToUpper(ext[1:]) + " file"
	}
	return ""
}

// expected reports whether a file that cannot be read is a reject rather than
// left out. In doubt it is a reject, which cannot go unnoticed.
func expected(base string, name catalog.Name) bool {
	return name.Family != "" || !otherFlux.MatchString(base) &&
		slices.Contains([]string{".zip", ".xml", ".json", ".csv", ".xlsx", ".enc", ".aes", ".bin"}, extension(strings.TrimSuffix(base, ".gz")))
}

// worthKeeping reports whether a file is Enedis's, who may delete it before it can be read.
func worthKeeping(base string, name catalog.Name) bool {
	return !name.ByPattern && foreign(base, name) == "" && (name.Known || otherFlux.MatchString(base) || fromEnedis.MatchString(base))
}
