package catalog

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"
)

func TestParseName(t *testing.T) {
	c := Builtin()
	// code, known, time, sequence key, sequence, part/parts
	for name, want := range map[string]string{
		"17X_C15_17Y_GRD-F1_0327_00012_20240701034411.zip":                 "C15 true 2024-07-01T03:44:11+02:00 C15|GRD-F1|0327 12 0/0",
		"17x_c15_17y_grd-f1_0327_00012_20240101034411.ZIP":                 "C15 true 2024-01-01T03:44:11+01:00 C15|GRD-F1|0327 12 0/0",
		"17X_R15_17Y_GRD-F1_0327_00012_00002_00003.xml":                    "R15 true - R15|GRD-F1|0327 12 2/3",
		"17X_R15_17Y_GRD-F1_0327_00012_2024.zip":                           "R15 true - R15|GRD-F1|0327 12 0/0",
		"17X_F15_17Y_GRD-F1_0321_C_M_1_P_00001_20240101034411.zip":         "F15 true 2024-01-01T03:44:11+01:00 F15|17Y|GRD-F1|0321|C|M|1 1 0/0",
		"17X_F15_17Y_GRD-F1_0321_C_M_1_P_00001_FA.xml":                     "F15 true - F15|17Y|GRD-F1|0321|C|M|1 1 0/0",
		"Enedis_F12_17Y_GRD-F1_0321_00007_D_15_FL_00001_00002.xml":         "F12 true - F12|17Y|GRD-F1|0321 7 1/2",
		"ERDF_R151_17Y_GRD-F1_1085_00794_Q_00001_00002_20240101034411.zip": "R151 true 2024-01-01T03:44:11+01:00 R151|1085 794 1/2",
		"ENEDIS_C12_17Y_GRD-F1_00003_20240101034411.zip":                   "C12 true 2024-01-01T03:44:11+01:00 C12|GRD-F1 3 0/0",
		"ENEDIS_X12_17Y_00003_20240101034411.zip":                          "X12 true 2024-01-01T03:44:11+01:00 X12|17Y 3 0/0",
		"ENEDIS_X13_17Y_GRD-F1_00003_20240101034411.zip":                   "X13 true 2024-01-01T03:44:11+01:00 X13|17Y 3 0/0",
		"ENEDIS_R64_P_INDEX_M01_00001_20240101034411.JSON":                 "R64 true 2024-01-01T03:44:11+01:00  1 0/0",
		"ENEDIS_R64B_Q_INDEX_M01_GRD-F1_00009_20240101034411.zip":          "R64B true 2024-01-01T03:44:11+01:00 R64B|Q|M01|GRD-F1 9 0/0",
		"ENEDIS_R64B_Q_INDEX_M01_00009_20240101034411.json":                "R64B true 2024-01-01T03:44:11+01:00  9 0/0",
		"ENEDIS_R63A_Q_CdC_M01_77_123456789_00009_20240101034411.zip":      "R63A true 2024-01-01T03:44:11+01:00 R63A|Q|M01|123456789 9 0/0",
		"Enedis_R63A_Q_CdC_M01_123456789_20240101034411.zip":               "R63A true 2024-01-01T03:44:11+01:00  -1 0/0",
		"ENEDIS_17Y_R4Q_CDC_20240101034411.zip":                            "R4Q true 2024-01-01T03:44:11+01:00  -1 0/0",
		"ENEDIS_R171_C_42_GRDF_17Y_20240101034411.zip":                     "R171 true 2024-01-01T03:44:11+01:00  -1 0/0",
		"Enedis_SGE_HDM_A0.csv":                                            "HDM true -  -1 0/0",
		"eco2mix-regional-tr.json":                                         "ECO2MIX true -  -1 0/0",
		"ENEDIS_R66_CR_P_PMax_M01_20240101034411.json":                     " false 2024-01-01T03:44:11+01:00  -1 0/0",
		"ENEDIS_X14_17Y_00003_20240101034411.zip":                          " false 2024-01-01T03:44:11+01:00  -1 0/0",
		"17X_C15_17Y_GRD-F1_0327_00012_20240101034411 (1).zip":             "C15 false 2024-01-01T03:44:11+01:00  -1 0/0",
		"odd_C15_00002_00003.xml":                                          "C15 false -  -1 2/3",
		"R151_09111111111111.xml":                                          "R151 false -  -1 0/0",
		"":                                                                 " false -  -1 0/0",
	} {
		n, at := c.ParseName(name), "-"
		if !n.PublishedAt.IsZero() {
			at = n.PublishedAt.Format(time.RFC3339)
		}
		if got := fmt.Sprintf("%s %t %s %s %d %d/%d", n.Code, n.Known, at, n.SequenceKey, n.Sequence, n.Part, n.Parts); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestNameStatesItsRhythm(t *testing.T) {
	for name, days := range map[string]time.Duration{
		"ERDF_R151_17Y_GRD-F1_1085_00794_M_00001_00001_20240101034411.zip": 31,
		"ENEDIS_R64B_Q_INDEX_M01_GRD-F1_00009_20240101034411.zip":          1,
		"ENEDIS_R64_P_INDEX_M01_00001_20240101034411.zip":                  0,
		"ENEDIS_17Y_R4H_CDC_20240101034411.zip":                            7,
	} {
		if got := Builtin().ParseName(name).Every; got != days*24*time.Hour {
			t.Errorf("%s: every %v, want %d days", name, got, days)
		}
	}
}

func TestEmbeddedEntriesAreSound(t *testing.T) {
	decoder := yaml.NewDecoder(bytes.NewReader(fluxYAML))
	decoder.KnownFields(true)
	if err := decoder.Decode(&[]Entry{}); err != nil {
		t.Fatal(err)
	}
	c := Builtin()
	for _, e := range c.Entries() {
		for _, code := range e.Codes {
			if found, _ := c.Lookup(strings.ToLower(code)); found.Family != e.Family {
				t.Errorf("%s: code %s leads to %q", e.Family, code, found.Family)
			}
		}
		for _, grammar := range e.Names {
			for _, field := range grammar.Key {
				if !slices.Contains(strings.Split(grammar.Archive, "_"), field) {
					t.Errorf("%s: key field %s is not in %s", e.Family, field, grammar.Archive)
				}
			}
		}
		for _, column := range slices.Concat(e.Needs, e.Columns) {
			if Fold(column) != column {
				t.Errorf("%s: column %q is not folded", e.Family, column)
			}
		}
		for _, path := range []string{e.Repeats, e.Created} {
			if path != "" && !e.Knows(path) {
				t.Errorf("%s: %s is not among its elements", e.Family, path)
			}
		}
	}
}

func TestKnows(t *testing.T) {
	r64, _ := Builtin().Lookup("R64B")
	for path, want := range map[string]bool{
		"mesures/idPrm": true, "mesures/couleur": false, "mesures/idprm": false, "lignes/cadran": true, "lignes/couleur": false,
	} {
		if r64.Knows(path) != want {
			t.Errorf("%s: want %t", path, want)
		}
	}
}

func TestWith(t *testing.T) {
	c, err := Builtin().With(Entry{Family: "prices", Pattern: "prices_*.csv"})
	if err != nil {
		t.Fatal(err)
	}
	if n := c.ParseName("Prices_R64.CSV"); n.Family != "prices" || n.Code != "PRICES" || !n.ByPattern {
		t.Errorf("got %+v", n)
	}
	for _, bad := range []Entry{
		{Family: "x12", Pattern: "*"}, {Family: "prices", Pattern: "*"}, {Family: "a b", Pattern: "*"},
		{Family: "a"}, {Family: "a", Pattern: "["}, {Family: "a", Pattern: "dir/*"},
	} {
		if _, err := c.With(bad); err == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}
