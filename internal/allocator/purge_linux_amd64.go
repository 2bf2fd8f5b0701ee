//go:build !duckdb_use_lib && !duckdb_use_static_lib

package allocator

/*
#include <stddef.h>

int duckdb_je_mallctl(const char *, void *, size_t *, void *, size_t);

// 4096 stands for every arena.
static void purge(void) { duckdb_je_mallctl("arena.4096.purge", NULL, NULL, NULL, 0); }
*/
import "C"

import (
	"fmt"
	"os"
	"time"
)

// jemalloc keeps freed memory for some seconds, which saves a twentieth of a build's time
// and adds a third to its peak. Above this size it is made to hand it back.
const purgeAbove = 700 << 20

func init() {
	go func() {
		for range time.Tick(50 * time.Millisecond) {
			if residentBytes() > purgeAbove {
				C.purge()
			}
		}
	}()
}

// residentBytes is 0 where /proc cannot be read.
func residentBytes() int {
	var total, resident int
	pages, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(pages), &total, &resident)
	return resident * os.Getpagesize()
}
