//go:build unix

package aside

import (
	"io/fs"
	"syscall"
)

func ownersOf(info fs.FileInfo) (owner, group int) {
	stat, known := info.Sys().(*syscall.Stat_t)
	if !known {
		return unchanged, unchanged
	}
	return int(stat.Uid), int(stat.Gid)
}
