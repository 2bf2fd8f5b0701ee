package aside

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"flux/internal/scratch"
)

const (
	groupBits  fs.FileMode = 0o070
	othersBits fs.FileMode = 0o007
	unchanged              = -1 // for Chown
)

// Rights say who owns a file, and who may use it.
type Rights struct {
	mode         fs.FileMode
	owner, group int
	list         accessList
}

// New returns those of a new file of this account.
func New(mode fs.FileMode) Rights { return Rights{mode: mode, owner: unchanged, group: unchanged} }

// RightsOf returns those that a file has.
func RightsOf(path string) (Rights, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Rights{}, err
	}
	r := Rights{mode: info.Mode().Perm(), list: readList(path)}
	r.owner, r.group = ownersOf(info)
	return r, nil
}

// RightsIn returns those of a file that follows its folder, except that "others" get nothing.
func RightsIn(folder string) (Rights, error) {
	r, err := RightsOf(folder)
	r.mode, r.list = r.mode&0o660|0o600, listForFilesOf(folder)
	return r, err
}

// WithoutOthers takes away what every account may do.
func (r Rights) WithoutOthers() Rights {
	r.mode &^= othersBits
	return r
}

func (r Rights) String() string { return fmt.Sprintf("%o %d:%d %x", r.mode, r.owner, r.group, r.list) }

// GiveTo does as much as this account and the file system allow: some network shares have no rights.
// What was meant for a group never goes to another one.
func (r Rights) GiveTo(path string) {
	if !r.own(path) {
		r.mode, r.list = r.mode&^groupBits, r.list.withoutGroup()
	}
	r.list.setWith(path, r.mode)
}

// own reports whether the file now has the group. Only root can give it another owner.
func (r Rights) own(path string) bool {
	return r.group == unchanged || os.Lchown(path, r.owner, r.group) == nil || os.Lchown(path, unchanged, r.group) == nil
}

// Scratch makes a temporary folder that the owner can clear, even if it is root's command that is killed.
func (r Rights) Scratch(parent string) (*scratch.Dir, error) {
	dir, err := scratch.New(parent)
	if err != nil {
		return nil, err
	}
	entries, _ := os.ReadDir(dir.Path) // it has just been made
	for _, entry := range entries {
		r.own(dir.Join(entry.Name()))
	}
	r.own(dir.Path)
	return dir, nil
}

// MakeFolder is os.MkdirAll, and gives the owner those that it makes.
func (r Rights) MakeFolder(path string, mode fs.FileMode) error {
	var missing []string
	for dir := filepath.Clean(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); err == nil {
			break
		}
		missing = append(missing, dir)
	}
	if err := os.MkdirAll(path, mode); err != nil {
		return err
	}
	for _, dir := range missing {
		r.own(dir)
	}
	return nil
}
