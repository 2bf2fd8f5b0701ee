package cmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/demo"
	"flux/internal/month"
	"flux/internal/pipeline"
	"flux/internal/store"
	"flux/lander"
	"flux/linearize"
)

func newDemoCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Try flux on an invented portfolio",
		Long: `Write eight months of encrypted archives about 30 invented meters in DIR (default
flux-demo), with their settings, and run them into DIR/flux.duckdb. September is
closed twice, and October once, with two contracts left open. A few faults are
planted, for ` + "`flux audit`" + ` to find.

Your own settings play no part. Run again, it starts afresh and gives the same
tables. It refuses a folder that holds files, unless it made that folder.`,
		Example: "  flux demo\n  flux demo /tmp/try-flux",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.demo(command.Context(), filepath.Clean(append(args, "flux-demo")[0]))
		},
	}
}

func (a *app) demo(ctx context.Context, dir string) error {
	flags, err := demo.WriteFolder(ctx, dir, demo.Sample())
	if err != nil {
		return err
	}
	if a.flags.DB != "" && filepath.Clean(a.flags.DB) != flags.DB {
		a.warnf("warning: --db is not used: the demo's database is %s\n", flags.DB)
	}
	flags.MemoryLimit = a.flags.MemoryLimit
	a.flags = flags

	result := struct {
		Database string `json:"database"`
		pipeline.Result
		Try []string `json:"try"`
	}{Database: flags.DB, Try: suggestions(dir, flags.DB)}
	p, err := a.pipeline()
	if err == nil {
		err = a.openToLand(ctx, p, []string{demo.Source}, landFlags{}, func(db *store.DB, what lander.Options) (err error) {
			result.Result, err = playDemo(ctx, p, db, what)
			return err
		})
	}
	switch {
	case err != nil:
		return err
	case a.json:
		return a.printJSON(result)
	case !a.quiet:
		a.printLanded(*result.Land)
		a.printf("\nThe demo is in %s. Try:\n\n  %s\n", dir, strings.Join(result.Try, "\n  "))
	}
	return nil
}

// playDemo lands the drop in stages, as nights would, with closings between them.
func playDemo(ctx context.Context, p pipeline.Pipeline, db *store.DB, what lander.Options) (pipeline.Result, error) {
	all := pipeline.Result{Land: new(lander.NewReport(false)), Linearize: new(linearize.NewReport())}
	for _, stage := range demo.Stages() {
		what.Until = stage.Until
		result, err := p.Run(ctx, db, what, pipeline.Build{})
		if err := errors.Join(err, result.Err(), ctx.Err()); err != nil {
			return all, err
		}
		all.Land.Merge(*result.Land)
		all.Linearize.Merge(*result.Linearize)
		for _, first := range stage.Closes {
			if _, err := p.CloseMonth(ctx, db, month.Request{First: first}, nil, func(month.Draft) error { return nil }); err != nil {
				return all, err
			}
		}
	}
	return all, nil
}

func suggestions(dir, db string) []string {
	commands := []string{
		"audit",
		"month 2026-10",
		"month 2026-09 --closing 2",
		"query regularisations",
		"tables",
		"conso " + demo.FirstPDL() + " --from 2026-03-01 --to 2026-11-01 --by month",
		"report -o " + shellWord(filepath.Join(dir, "report.html")),
	}
	program := invocation()
	for i, command := range commands {
		commands[i] = fmt.Sprintf("%s --db %s %s", program, shellWord(db), command)
	}
	return commands
}

// invocation returns what to type to start this program again.
func invocation() string {
	self, _ := os.Executable()
	running, _ := os.Stat(self)
	if path, err := exec.LookPath("flux"); err == nil {
		if found, err := os.Stat(path); err == nil && os.SameFile(found, running) {
			return "flux"
		}
	}
	if strings.Contains(self, "go-build") {
		return "go run ."
	}
	return shellWord(os.Args[0])
}

var plainWord = regexp.MustCompile(`^[\pL\d_./:@+-]+$`)

func shellWord(text string) string {
	switch {
	case plainWord.MatchString(filepath.ToSlash(text)):
		return text
	case runtime.GOOS == "windows":
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
