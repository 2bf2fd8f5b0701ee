//go:build !unix

package main

import "os"

// This system keeps no peak for a process that has ended.
func peakMemory(*os.ProcessState) string { return "-" }

func forgetOwnPeak() {}
