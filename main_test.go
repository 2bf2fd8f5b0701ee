package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"flux/internal/dev/dbtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"flux": main})
}

// slow starts each test of this package, as they run the command many times.
func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the command")
	}
	t.Parallel()
}

// TestTranscripts runs each file of testdata/script against the real command.
func TestTranscripts(t *testing.T) {
	slow(t)
	project, err := filepath.Abs(".")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "empty-db": emptyDB},
		Setup: func(env *testscript.Env) error {
			env.Setenv("PROJECT", project)
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("ECO2MIX__URL", "http://127.0.0.1:1") // no transcript can reach the live service
			env.Setenv("DUCKDB_JE_MALLOC_CONF", os.Getenv("DUCKDB_JE_MALLOC_CONF"))
			return os.Mkdir(env.Getenv("HOME"), 0o700)
		},
	})
}

// exits is `exits CODE PROGRAM ARGS...`: exec, with an exact exit code.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGS...")
	}
	code := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// emptyDB is `empty-db FILE...`: what `flux linearize` makes of nothing, for a transcript that is not about a first run.
func emptyDB(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(dbtest.WriteEmpty(ts.MkAbs(file)))
	}
}
