package store

import (
	"fmt"
	"runtime"

	"github.com/dustin/go-humanize"
)

// DuckDB's working memory. With the least, a whole command stays under 1 GiB.
const (
	writerMemory    = 400e6
	readerMemory    = 600e6
	memoryPerThread = 200e6

	// A command takes up to twice DuckDB's memory, and may have a quarter of the machine's.
	machineShare = 8
)

// size is what a command may use.
type size struct {
	threads int
	memory  uint64
}

// sizeFor takes the cores and the memory that they need, as far as the machine has it.
func sizeFor(opts Options, cores int, machine uint64) size {
	memory := opts.MemoryLimit
	if memory == 0 {
		least := uint64(writerMemory)
		if opts.ReadOnly {
			least = readerMemory
		}
		memory = max(least, min(uint64(cores)*memoryPerThread, machine/machineShare))
	}
	return size{max(1, min(cores, int(memory/memoryPerThread))), memory}
}

// resize sets the threads and the memory of an engine that has just started.
func (db *DB) resize() error {
	// DuckDB begins with four fifths of the machine's memory, or of the container's.
	var initial string
	if err := db.QueryRow("select current_setting('memory_limit')").Scan(&initial); err != nil {
		return err
	}
	fourFifths, _ := humanize.ParseBytes(initial) // 0 gives the least
	s := sizeFor(db.opts, runtime.GOMAXPROCS(0), fourFifths/4*5)
	db.Threads = s.threads
	settings := fmt.Sprintf("set memory_limit = '%dB'; set threads = %d", s.memory, s.threads)
	if !db.opts.ReadOnly {
		// A writer runs its batches side by side. DuckDB's own workers would only
		// take a batch from its caller, which then spins until it is done.
		settings += fmt.Sprintf("; set external_threads = %d", s.threads)
	}
	_, err := db.Exec(settings)
	return err
}
