package aside

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writing(text string) func(*os.File) error {
	return func(file *os.File) error { _, err := file.WriteString(text); return err }
}

func rights(t *testing.T, path string) Rights {
	t.Helper()
	r, err := RightsOf(path)
	must(t, err)
	return r
}

// listOf has the permissions of the owner, of account 1234, of the group, of the mask and of others.
func listOf(permissions ...uint16) accessList {
	list := binary.LittleEndian.AppendUint32(nil, 2)
	for i, tag := range []uint16{ownerTag, 0x02, groupTag, 0x10, othersTag} {
		id := ^uint32(0)
		if tag == 0x02 {
			id = 1234
		}
		list = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(list, tag), permissions[i])
		list = binary.LittleEndian.AppendUint32(list, id)
	}
	return accessList(list)
}

func setList(t *testing.T, path, attribute string, list accessList) {
	t.Helper()
	if err := unix.Setxattr(path, attribute, []byte(list), 0); err != nil {
		t.Skip("this file system has no access lists:", err)
	}
}

func TestAReplacedFileKeepsItsRightsAndTheLinksToIt(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "a.csv"), filepath.Join(dir, "latest.csv")
	must(t, errors.Join(os.WriteFile(path, nil, 0o600), os.Symlink("a.csv", link)))
	if os.Geteuid() == 0 {
		must(t, os.Chown(path, 4001, 4002))
	}
	setList(t, path, accessAttribute, listOf(6, 4, 0, 4, 0))
	before := rights(t, path)

	must(t, File{Path: link}.Write(writing("new")))
	if text, _ := os.ReadFile(path); string(text) != "new" {
		t.Errorf("the link's target has %q", text)
	}
	if after := rights(t, path); after != before || after.list == "" {
		t.Errorf("rights %s, want %s", after, before)
	}
}

func TestAReplacedFileGainsNoReaderFromItsFolder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, errors.Join(os.WriteFile(path, nil, 0o600), os.Chmod(path, 0o640)))
	setList(t, filepath.Dir(path), defaultAttribute, listOf(7, 5, 5, 5, 0))
	must(t, File{Path: path}.Write(writing("new")))
	if got := rights(t, path); got.list != "" || got.mode != 0o640 {
		t.Errorf("rights %s, want 640 and no list", got)
	}
}

func TestAFileThatFollowsItsFolderGivesOthersNothing(t *testing.T) {
	dir := t.TempDir()
	setList(t, dir, accessAttribute, listOf(7, 5, 0, 5, 5))
	followed, err := RightsIn(dir)
	must(t, err)
	file := File{Path: filepath.Join(dir, "a.parquet"), New: followed}
	must(t, file.Write(writing("new")))
	if got, want := rights(t, file.Path), listOf(6, 4, 0, 4, 0); got.list != want || got.mode != 0o640 {
		t.Errorf("rights %s, want 640 and the list %x", got, want)
	}
}

func TestWhatWasMeantForAGroupGoesToNoOther(t *testing.T) {
	if got, want := listOf(6, 4, 4, 4, 0).withoutGroup(), listOf(6, 4, 0, 4, 0); got != want {
		t.Errorf("list %x, want %x", got, want)
	}
	if os.Geteuid() == 0 {
		t.Skip("root can give a file to any group")
	}
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, os.WriteFile(path, nil, 0o600))
	Rights{mode: 0o640, owner: os.Geteuid(), group: 4002}.GiveTo(path)
	if got := rights(t, path); got.mode != 0o600 {
		t.Errorf("mode %o, want 600", got.mode)
	}
}

func TestWhatRootMakesForAnAccountIsThatAccounts(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("it takes two accounts")
	}
	theirs, folder := Rights{owner: 4001, group: 4002}, filepath.Join(t.TempDir(), "a", "b")
	must(t, theirs.MakeFolder(folder, 0o700))
	dir, err := theirs.Scratch(folder)
	must(t, err)
	defer func() { must(t, dir.Remove()) }()
	must(t, filepath.WalkDir(filepath.Dir(folder), func(path string, _ fs.DirEntry, err error) error {
		if got := rights(t, path); got.owner != 4001 || got.group != 4002 {
			t.Errorf("%s belongs to %s", path, got)
		}
		return err
	}))
}

func TestALinkThatLeadsNowhereIsNeverReplaced(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "link")
	must(t, os.Symlink(filepath.Join(dir, "away"), link))
	for _, path := range []string{link, filepath.Join(link, "sub", "a.csv")} {
		if err := (File{Path: path}).Write(writing("new")); err == nil || !strings.Contains(err.Error(), "link is a link to") {
			t.Errorf("%s: %v", path, err)
		}
	}
	if _, err := os.Readlink(link); err != nil {
		t.Error(err)
	}
}

func TestAFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	failure := errors.New("stopped")
	err := File{Path: path}.Write(func(file *os.File) error { return errors.Join(writing("half")(file), failure) })
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); !errors.Is(err, failure) || string(text) != "old" || len(entries) != 1 {
		t.Errorf("%v: the file has %q, among %d", err, text, len(entries))
	}
}
