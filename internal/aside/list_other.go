//go:build unix && !linux

package aside

import (
	"io/fs"
	"os"
)

// accessList is not read here. On macOS a list adds to the mode, and a new file has those of its folder.
type accessList string

func readList(string) accessList                         { return "" }
func listForFilesOf(string) accessList                   { return "" }
func (l accessList) withoutGroup() accessList            { return l }
func (accessList) setWith(path string, mode fs.FileMode) { _ = os.Chmod(path, mode) }
