package filestamp

import (
	"io/fs"
	"syscall"
	"time"
)

// Changed returns when a local file was created, which is when a copy took its place.
func Changed(info fs.FileInfo) time.Time {
	return time.Unix(0, info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds())
}
