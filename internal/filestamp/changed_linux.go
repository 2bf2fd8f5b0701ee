package filestamp

import (
	"io/fs"
	"syscall"
	"time"
)

// Changed returns a local file's ctime.
func Changed(info fs.FileInfo) time.Time { return time.Unix(info.Sys().(*syscall.Stat_t).Ctim.Unix()) }
