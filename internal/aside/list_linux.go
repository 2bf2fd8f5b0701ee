package aside

import (
	"cmp"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// accessList is a POSIX one, as the kernel writes it: a version, then entries of a tag, permissions and an id.
// A file that has one shows the list's mask in the place of the group's permissions.
type accessList string

const (
	accessAttribute  = "system.posix_acl_access"
	defaultAttribute = "system.posix_acl_default"

	versionBytes, entryBytes, permissionsAt = 4, 8, 2
	ownerTag, groupTag, othersTag           = 0x01, 0x04, 0x20
	readWrite                               = 6
)

func readList(path string) accessList { return attribute(path, accessAttribute) }

// attribute is empty if the file has none, or its file system has no such lists.
func attribute(path, name string) accessList {
	value := make([]byte, 1<<16)
	size, err := unix.Getxattr(path, name, value)
	if err != nil {
		return ""
	}
	return accessList(value[:size])
}

func listForFilesOf(folder string) accessList {
	return cmp.Or(attribute(folder, defaultAttribute), readList(folder)).edit(func(tag, permissions byte) byte {
		if tag == ownerTag {
			return readWrite
		}
		return permissions & readWrite
	})
}

func (l accessList) withoutGroup() accessList { return l.with(groupTag, 0) }

func (l accessList) with(wanted, given byte) accessList {
	return l.edit(func(tag, permissions byte) byte {
		if tag == wanted {
			return given
		}
		return permissions
	})
}

func (l accessList) edit(change func(tag, permissions byte) byte) accessList {
	entries := []byte(l)
	for at := versionBytes; at+entryBytes <= len(entries); at += entryBytes {
		entries[at+permissionsAt] = change(entries[at], entries[at+permissionsAt])
	}
	return accessList(entries)
}

// setWith gives a file the list or, if there is none, the mode alone.
func (l accessList) setWith(path string, mode fs.FileMode) {
	if l != "" {
		if unix.Setxattr(path, accessAttribute, []byte(l.with(othersTag, byte(mode&othersBits))), 0) == nil {
			return
		}
		mode &^= groupBits // they were the mask
	}
	_ = unix.Removexattr(path, accessAttribute) // one that the folder has handed down
	_ = os.Chmod(path, mode)
}
