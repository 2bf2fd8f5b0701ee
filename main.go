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
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills at once
	os.Exit(cmd.Run(ctx, os.Args[1:], cmd.Streams{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}))
}
