package settings

import "testing"

func TestPublishingAndMovingBelongToTheDatabaseOfTheFiles(t *testing.T) {
	for name, c := range map[string]struct {
		written, inEnvFile, variable, flag string
		defaultExists, isOwn               bool
	}{
		"the default":                     {isOwn: true},
		"the default, named":              {flag: "./flux.duckdb", isOwn: true},
		"a flag":                          {flag: "scratch.duckdb"},
		"that of flux.yaml, named":        {written: "data/a.duckdb", flag: "data/../data/a.duckdb", isOwn: true},
		"the default beside another":      {written: "a.duckdb", flag: "flux.duckdb"},
		"that of .env":                    {inEnvFile: "a.duckdb", defaultExists: true, isOwn: true},
		"a flag over .env":                {inEnvFile: "a.duckdb", flag: "scratch.duckdb"},
		"a variable, and no other":        {variable: "a.duckdb", isOwn: true},
		"a variable beside the default":   {variable: "scratch.duckdb", defaultExists: true},
		"a variable over flux.yaml's own": {written: "a.duckdb", variable: "scratch.duckdb"},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{
				"flux.yaml": "publish: out\nsources:\n  erp: {url: in, archive_to: done}\n",
				".env":      "DUCKDB__PATH=" + c.inEnvFile + "\n",
			}
			if c.written != "" {
				files["flux.yaml"] += "db: " + c.written + "\n"
			}
			if c.defaultExists {
				files["flux.duckdb"] = ""
			}
			inFolder(t, files)
			t.Setenv("DUCKDB__PATH", c.variable)
			s := load(t, Flags{DB: c.flag})
			sources, err := s.Sources(nil)
			must(t, err)
			if publishes, moves := s.Publish != "", sources[0].ArchiveTo != ""; publishes != c.isOwn || moves != c.isOwn || (s.Unused() == "") != c.isOwn {
				t.Errorf("publishes: %t, moves: %t, says %q", publishes, moves, s.Unused())
			}
		})
	}
}
