package filestamp

import (
	"io/fs"
	"syscall"
	"time"
)

// Changed returns a file's ctime.
func Changed(info fs.FileInfo) time.Time {
	if stat, isLocal := info.Sys().(*syscall.Stat_t); isLocal {
		return time.Unix(stat.Ctim.Unix())
	}
	return time.Time{}
}
