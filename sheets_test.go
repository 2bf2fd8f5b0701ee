package main

import (
	"testing"

	"flux/internal/dev/booktest"
	drop "flux/internal/dev/droptest"
)

func TestASheetsTextIsNotTakenForTheNumberThatItLooksLike(t *testing.T) {
	slow(t)
	s := builtSite(t)
	drop.Write(t, s.dir, "sites.xlsx", booktest.Sheet(`<row><c t="str"><v>kwh</v></c></row>
		<row><c><v>1.234</v></c></row> <row><c t="str"><v>1.234</v></c></row> <row><c t="str"><v>1.5</v></c></row>`).Zip())
	const (
		dataset = "datasets:\n  sites:\n    files: sites.xlsx\n    columns: {kwh: decimal}\n"
		values  = "select kwh from sites order by _position"
	)
	drop.Write(t, s.dir, "flux.yaml", []byte(dataset))
	s.expect(3, "ambiguous", "run", "sites.xlsx")
	s.rows("select coalesce(kwh, -1) from ("+values+")", "1.234\n-1.000\n1.500")
	drop.Write(t, s.dir, "flux.yaml", []byte(dataset+"    decimal_mark: ','\n"))
	s.expect(0, "", "linearize")
	s.rows(values, "1.234\n1234.000\n1.500")
}
