package store

import (
	"errors"
	"os"
	"syscall"
)

const sharingViolation, lockViolation = syscall.Errno(32), syscall.Errno(33)

// isHeld opens the file again for the error's number, since its text is in the system's language.
func isHeld(path string, toWrite bool, _ error) bool {
	access := os.O_RDONLY
	if toWrite {
		access = os.O_RDWR
	}
	file, err := os.OpenFile(path, access, 0)
	if err == nil {
		_ = file.Close()
	}
	return errors.Is(err, sharingViolation) || errors.Is(err, lockViolation)
}

// holdToRead opens a file, which is enough to keep DuckDB's writers out.
func holdToRead(path string) (*os.File, error) {
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := syscall.CreateFile(name, syscall.GENERIC_READ, syscall.FILE_SHARE_READ|syscall.FILE_SHARE_DELETE, nil, syscall.OPEN_EXISTING, 0, 0)
	if errors.Is(err, sharingViolation) {
		return nil, heldError{holder: "another process"}
	} else if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// isUnused reports whether no program has the database open.
func isUnused(path string) bool { return !isHeld(path, true, nil) }

// isInUse reports whether a file could not be replaced because a reader has it open.
func isInUse(err error) bool {
	return errors.Is(err, sharingViolation) || errors.Is(err, syscall.ERROR_ACCESS_DENIED)
}

// keepNewFilesPrivate has nothing to do: a file takes the rights of its folder.
func keepNewFilesPrivate() {}
