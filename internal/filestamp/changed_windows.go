package filestamp

import (
	"io/fs"
	"syscall"
	"time"
)

// Changed returns when a file was created, which is when a copy took its place.
func Changed(info fs.FileInfo) time.Time {
	if stat, isLocal := info.Sys().(*syscall.Win32FileAttributeData); isLocal {
		return time.Unix(0, stat.CreationTime.Nanoseconds())
	}
	return time.Time{}
}
