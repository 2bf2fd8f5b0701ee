package cmd

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"flux/internal/fault"
	"flux/internal/output"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander"
)

func newDoctorCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor [SOURCE...]",
		Short: "Try the settings, the database, the connection and the keys",
		Long: `Try the settings, every block of the database, the connection to each source, and
the keys on the newest archive of each flux. Nothing is stored, and no database
is created.

Exits 4 if a check fails, and 2 if the settings cannot be read.`,
		Example: "  flux doctor\n  flux doctor sftp://supplier@sftp.example.com/drop --json",
		RunE: func(command *cobra.Command, args []string) error {
			trials, err := a.diagnose(command.Context(), args)
			if err != nil {
				return err
			}
			return a.printTrials(trials)
		},
	}
}

func (a *app) diagnose(ctx context.Context, args []string) ([]lander.Trial, error) {
	p, _, err := a.alertedPipeline()
	if err != nil {
		return nil, err
	}
	_, noDatabase := os.Stat(p.DB)
	sources, err := p.Sources(args)
	if err != nil && (noDatabase != nil || !errors.Is(err, settings.ErrNoSource)) {
		return nil, err
	}
	database := lander.Trial{Subject: "database", Detail: p.DB + " will be created by the first run"}
	var db *store.DB
	if !errors.Is(noDatabase, fs.ErrNotExist) {
		database.Detail = p.DB + " opens, and every block reads"
		if db, database.Err = store.Open(ctx, p.Database(true)); db != nil {
			defer func(db *store.DB) { _ = db.Close() }(db) // read only
			if _, database.Err = db.Verify(ctx); database.Err != nil {
				db = nil
			}
		}
	}
	trials, err := lander.Try(ctx, db, lander.Options{Sources: sources, Catalog: p.Catalog(), Limits: p.Limits})
	return append([]lander.Trial{{Subject: "settings", Detail: output.Count(len(sources), "source")}, database}, trials...), err
}

func (a *app) printTrials(trials []lander.Trial) error {
	type check struct {
		Check  string `json:"check"`
		OK     bool   `json:"ok"`
		Detail string `json:"detail"`
		Hint   string `json:"hint,omitempty"`
	}
	var checks []check
	failed, class := 0, fault.Finding
	for _, trial := range trials {
		one := check{Check: trial.Subject, OK: trial.Err == nil, Detail: trial.Detail}
		if trial.Err != nil {
			one.Detail, one.Hint = trial.Err.Error(), fault.HintOf(trial.Err)
			failed++
		}
		if fault.ExitCode(trial.Err) == int(fault.Busy) {
			class = fault.Busy
		}
		checks = append(checks, one)
	}
	var err error
	if failed > 0 {
		err = class.Errorf("%d of %d checks failed", failed, len(checks))
	}
	if a.json {
		return errors.Join(err, a.printJSON(checks))
	}
	for _, one := range checks {
		switch {
		case !one.OK:
			a.printf("FAIL  %s: %s\n", one.Check, one.Detail)
		case !a.quiet:
			a.printf("ok    %s: %s\n", one.Check, one.Detail)
		}
		if one.Hint != "" {
			a.printf("      hint: %s\n", one.Hint)
		}
	}
	return err
}
