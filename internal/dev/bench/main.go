// Command bench times flux on a generated drop, beside the least work that any
// reader of that drop must do: first a clean year, then a rough one. Run it from the checkout:
//
//	go run ./internal/dev/bench -meters 1000 -days 365
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"flux/internal/demo"
	"flux/internal/output"
)

func main() {
	var opts demo.Options
	flag.IntVar(&opts.Meters, "meters", 1000, "meters in the portfolio")
	flag.IntVar(&opts.Days, "days", 365, "days of history")
	flag.IntVar(&opts.PerDocument, "per-document", 1000, "meters in one document")
	flag.Func("flux", "generate only these flux, such as R64,C15", func(list string) error {
		opts.Flux = strings.Split(list, ",")
		return nil
	})
	memory := flag.String("memory-limit", "", "passed on to flux")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, opts, *memory)
	if opts.Rough = true; err == nil {
		err = run(ctx, opts, *memory)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, opts demo.Options, memory string) (err error) {
	dir, err := os.MkdirTemp("", "flux-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	binary, drop := filepath.Join(dir, "flux.exe"), filepath.Join(dir, "portfolio", "drop")

	fmt.Fprintln(os.Stderr, "building flux and writing the drop in", dir)
	if out, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "flux").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	files, err := demo.WriteFolder(ctx, filepath.Dir(drop), opts)
	if err != nil {
		return err
	}
	least, err := measureFloor(ctx, drop)
	if err != nil {
		return err
	}

	rows := [][]any{{"decrypt, inflate, parse", seconds(least.wall), "1.00", nil, nil, nil}}
	for _, c := range []struct {
		name      string
		extraDays int
		args      []string
	}{
		{"first run", 0, []string{"run", demo.Source}},
		{"nothing new", 0, []string{"run", demo.Source}},
		{"one new day", 1, []string{"run", demo.Source}},
		{"audit", 0, []string{"audit"}},
		{"conso: a month", 0, []string{"conso", "--from", "2026-04-01", "--to", "2026-05-01"}},
		{"conso: a year by class", 0, []string{"conso", "--from", "2026-03-01", "--to", "2027-03-01", "--by", "month", "--classes"}},
		{"conso: one meter", 0, []string{"conso", demo.FirstPDL(), "--from", "2026-03-01", "--to", "2027-03-01", "--by", "day"}},
		{"month", 0, []string{"month", "2026-04"}},
		{"report", 0, []string{"report", "-o", filepath.Join(dir, "report.html")}},
		{"a sum over releves", 0, []string{"query", "select sum(index_hph_kwh) from releves"}},
		{"a day's curve", 0, []string{"query", "select debut, sum(energie_wh) from courbes_demi_heure where jour = '2026-03-10' group by debut"}},
		{"linearize --full", 0, []string{"linearize", "--full"}},
	} {
		if c.extraDays > 0 {
			longer := opts
			longer.Days += c.extraDays
			if err := demo.WriteDrop(ctx, drop, longer); err != nil {
				return err
			}
		}
		fmt.Fprintln(os.Stderr, "timing", c.name)
		command := exec.CommandContext(ctx, binary, append(c.args, "--quiet", "--db", files.DB, "--config", files.Config, "--env-file", files.EnvFile, "--memory-limit", memory)...)
		var said strings.Builder
		command.Stderr = &said
		wall, peak, err := measure(command)
		if hasFindings := c.name == "audit" && command.ProcessState.ExitCode() == 4; err != nil && !hasFindings {
			return fmt.Errorf("%s: %w\n%s", c.name, err, &said)
		}
		database, err := os.Stat(files.DB)
		if err != nil {
			return err
		}
		cpu := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
		rows = append(rows, []any{c.name, seconds(wall), fmt.Sprintf("%.2f", wall.Seconds()/least.wall.Seconds()), seconds(cpu), peak, humanize.Bytes(uint64(database.Size()))})
	}
	kind := "Clean"
	if opts.Rough {
		kind = "Rough"
	}
	fmt.Printf("\n%s, %s, %s: %s, %s unzipped. %s/%s, %s.\n\n", kind, output.Count(opts.Meters, "meter"), output.Count(opts.Days, "day"),
		output.Count(least.archives, "archive"), humanize.Bytes(least.bytes), runtime.GOOS, runtime.GOARCH, output.Count(runtime.NumCPU(), "core"))
	return output.Table(os.Stdout, []string{"case", "wall", "× floor", "CPU", "peak RSS", "database"}, rows)
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }

// measure runs a command, and returns its wall time and its peak resident memory.
func measure(command *exec.Cmd) (time.Duration, string, error) {
	forgetOwnPeak()
	start := time.Now()
	err := command.Run()
	if command.ProcessState == nil {
		return 0, "", err
	}
	return time.Since(start), peakMemory(command.ProcessState), err
}
