package source

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"flux/internal/settings"
)

// overOpenSSH serves root with a real sshd that has its own settings and keys.
// Without sshd the test is skipped, unless FLUX_TEST_SSHD is "required".
func overOpenSSH(t *testing.T, root string) Source {
	unavailable := t.Skipf
	if os.Getenv("FLUX_TEST_SSHD") == "required" {
		unavailable = t.Fatalf
	}
	sshd, err := exec.LookPath("sshd")
	if err != nil {
		sshd = "/usr/sbin/sshd"
	}
	account, err := user.Current()
	must(t, err)
	hostKey, _, hostPublic := keyPair(t, "")
	userKey, _, userPublic := keyPair(t, "")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address := free.Addr().String()
	must(t, free.Close())

	dir := folder(t, map[string][]byte{
		"authorized_keys": ssh.MarshalAuthorizedKey(userPublic),
		"known_hosts":     []byte(knownhosts.Line([]string{address}, hostPublic) + "\n"),
	})
	config := filepath.Join(dir, "sshd_config")
	must(t, os.WriteFile(config, fmt.Appendf(nil, `ListenAddress %s
HostKey %q
AuthorizedKeysFile %q
PidFile none
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
Subsystem sftp internal-sftp -R
ForceCommand internal-sftp -R
`, address, hostKey, filepath.Join(dir, "authorized_keys")), 0o600))
	if out, err := exec.Command(sshd, "-t", "-f", config).CombinedOutput(); err != nil {
		unavailable("sshd cannot run here: %v %s", err, out)
	}

	var log strings.Builder
	server := exec.CommandContext(t.Context(), sshd, "-D", "-e", "-f", config)
	server.Stderr, server.WaitDelay = &log, time.Second
	must(t, server.Start())
	t.Cleanup(func() {
		if _ = server.Wait(); t.Failed() {
			t.Log(log.String())
		}
	})
	for range 500 {
		if conn, err := net.Dial("tcp", address); err == nil {
			must(t, conn.Close())
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	url := "sftp://" + account.Username + "@" + address + filepath.ToSlash(root)
	return connect(t, settings.Source{URL: url, KeyFile: pathSetting(userKey), KnownHosts: pathSetting(filepath.Join(dir, "known_hosts"))}, 0)
}
