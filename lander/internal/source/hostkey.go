package source

import (
	"crypto/ed25519"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"flux/internal/fault"
	"flux/internal/settings"
)

// knownHosts verifies servers. There is no way to skip it.
type knownHosts struct {
	path  string // as a message gives it
	check ssh.HostKeyCallback
}

// readKnownHosts reads path, or the user's own file. A missing one knows no host.
func readKnownHosts(file settings.Path) (knownHosts, error) {
	path, shown := file.Reveal(), file.Shown()
	if path == "" {
		home, _ := os.UserHomeDir() // without one, no host is known
		path = filepath.Join(home, ".ssh", "known_hosts")
		shown = path
	}
	check, err := knownhosts.New(path)
	if errors.Is(err, fs.ErrNotExist) {
		check, err = knownhosts.New()
	}
	if err != nil {
		return knownHosts{}, fault.Usage.Errorf("%s: cannot read the known hosts: %s", shown, fault.Private(reason(err))).
			Hint("mend that file, or name another with SFTP__KNOWN_HOSTS")
	}
	return knownHosts{path: shown, check: check}, nil
}

func (k knownHosts) verify(address string, remote net.Addr, key ssh.PublicKey) error {
	err := k.check(address, remote, key)
	if err == nil {
		return nil
	}
	host, fingerprint := knownhosts.Normalize(address), key.Type()+" "+ssh.FingerprintSHA256(key)
	refused, ok := errors.AsType[*knownhosts.KeyError](err)
	switch {
	case !ok:
		return fault.Failed.Errorf("%s: host key %s is refused: %s", host, fingerprint, err.Error()).
			Hint("check %s with the server's administrator", k.path)
	case len(refused.Want) > 0:
		return fault.Failed.Errorf("%s: the host key has changed: it is now %s, which does not match %s:%d", host, fingerprint, k.path, refused.Want[0].Line).
			Hint("someone may be posing as the server; only if its administrator confirms this fingerprint, remove that line and run again")
	}
	return fault.Failed.Errorf("%s: unknown host key %s", host, fingerprint).
		Hint("once the server's administrator confirms this fingerprint, trust it by adding this line to %s (or to the file that SFTP__KNOWN_HOSTS names):\n%s",
			k.path, knownhosts.Line([]string{address}, key))
}

// algorithms puts first the key types on record for a server, which may have
// others that would look like a changed key.
func (k knownHosts) algorithms(address string) []string {
	// The library tells what it has on record only by refusing a key.
	nobody, _ := ssh.NewPublicKey(make(ed25519.PublicKey, ed25519.PublicKeySize)) // the size is right
	refused, ok := errors.AsType[*knownhosts.KeyError](k.check(address, &net.TCPAddr{}, nobody))
	if !ok || len(refused.Want) == 0 {
		return nil
	}
	var first []string
	for _, known := range refused.Want {
		if isAuthority(known) { // it may have signed a key of any type
			first = append(first, slices.DeleteFunc(ssh.SupportedAlgorithms().HostKeys, func(name string) bool { return !strings.Contains(name, "-cert-") })...)
			continue
		}
		if known.Key.Type() == ssh.KeyAlgoRSA {
			first = append(first, ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256)
		}
		first = append(first, known.Key.Type())
	}
	return append(first, slices.DeleteFunc(ssh.SupportedAlgorithms().HostKeys, func(name string) bool {
		return slices.Contains(first, name)
	})...)
}

func isAuthority(known knownhosts.KnownKey) bool {
	text, _ := os.ReadFile(known.Filename) // it was read a moment ago
	lines := strings.Split(string(text), "\n")
	return known.Line <= len(lines) && strings.HasPrefix(strings.TrimSpace(lines[known.Line-1]), "@cert-authority")
}
