// Command flux turns Enedis's encrypted drops into typed DuckDB tables.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"flux/cmd"
	_ "flux/internal/allocator" // faster planning
)

func main() {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop) // a second signal kills at once
	os.Exit(cmd.Run(ctx, os.Args[1:], cmd.Streams{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}))
}
