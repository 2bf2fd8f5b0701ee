//go:build !linux

package source

func isOpenForWriting(string) (open, known bool) { return false, false }
