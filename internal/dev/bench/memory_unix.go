//go:build unix

package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/dustin/go-humanize"
)

func peakMemory(state *os.ProcessState) string {
	peak := uint64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" { // which alone counts in bytes
		peak *= 1024
	}
	return humanize.IBytes(peak)
}

// forgetOwnPeak keeps the generator's memory out of the figures: on Linux a
// child starts from its parent's high-water mark.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	if runtime.GOOS == "linux" {
		_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0o600) // failing can only overstate a peak
	}
}
