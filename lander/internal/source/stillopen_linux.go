package source

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// isOpenForWriting asks for a lease, which Linux grants only on a file that nobody has open for writing.
func isOpenForWriting(path string) (open, known bool) {
	file, err := os.Open(path)
	if err != nil {
		return false, false
	}
	defer func() { _ = file.Close() }()
	var system unix.Statfs_t
	if unix.Fstatfs(int(file.Fd()), &system) == nil && system.Type == unix.NFS_SUPER_MAGIC {
		return false, false // it refuses for other reasons too
	}
	_, err = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	return err != nil, err == nil || errors.Is(err, unix.EAGAIN)
}
