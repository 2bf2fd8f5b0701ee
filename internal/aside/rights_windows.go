package aside

import (
	"io/fs"

	"golang.org/x/sys/windows"
)

// accessList is a file's DACL, in SDDL. It alone says who may use the file.
type accessList string

func ownersOf(fs.FileInfo) (owner, group int) { return unchanged, unchanged }

func readList(path string) accessList {
	descriptor, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return ""
	}
	return accessList(descriptor.String())
}

// listForFilesOf is empty, since a new file inherits its folder's.
func listForFilesOf(string) accessList { return "" }

func (l accessList) withoutGroup() accessList { return l }

func (l accessList) setWith(path string, _ fs.FileMode) {
	descriptor, err := windows.SecurityDescriptorFromString(string(l))
	if err != nil {
		return
	}
	list, _, err := descriptor.DACL()
	if err != nil {
		return
	}
	var what windows.SECURITY_INFORMATION = windows.DACL_SECURITY_INFORMATION
	if control, _, _ := descriptor.Control(); control&windows.SE_DACL_PROTECTED != 0 {
		what |= windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	_ = windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, what, nil, nil, list, nil)
}
