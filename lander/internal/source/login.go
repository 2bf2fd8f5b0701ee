package source

import (
	"errors"
	"net"
	"os"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"

	"flux/internal/fault"
	"flux/internal/settings"
)

// login is who we are to a server, and who it must be to us.
type login struct {
	settings.Source
	name, user, address string
}

const credentialsHint = "check the user name, and SFTP__PASSWORD, SFTP__KEY_FILE or the keys that ssh-agent holds"

// config returns the SSH settings, and what to call once logged in.
func (l login) config() (*ssh.ClientConfig, func(), error) {
	hosts, err := readKnownHosts(l.KnownHosts)
	if err != nil {
		return nil, nil, err
	}
	signers, release := agentSigners()
	isPassphrase := false
	if l.KeyFile.IsSet() {
		var signer ssh.Signer
		signer, isPassphrase, err = l.keyFile()
		_, locked := errors.AsType[*ssh.PassphraseMissingError](err)
		switch {
		case err == nil:
			signers = slices.Insert(signers, 0, signer)
		case !locked || len(signers) == 0: // an agent may hold a locked key
			release()
			return nil, nil, fault.Usage.Errorf("%s: cannot use this SSH key: %s", l.KeyFile.Shown(), reason(err)).
				Hint("SFTP__KEY_FILE is the path of a private key, not its text; if it has a passphrase, put that in SFTP__PASSWORD or add the key to ssh-agent")
		}
	}

	var methods []ssh.AuthMethod
	if l.Password.IsSet() && !isPassphrase {
		methods = append(methods, ssh.Password(l.Password.Reveal()), ssh.KeyboardInteractive(l.answer))
	}
	// An agent's many keys could use up the attempts that a server allows,
	// so they come after a password that was given on purpose.
	if len(signers) > 0 && l.KeyFile.IsSet() {
		methods = slices.Insert(methods, 0, ssh.PublicKeys(signers...))
	} else if len(signers) > 0 {
		methods = append(methods, ssh.PublicKeys(signers...))
	}
	var offered ssh.Config
	offered.SetDefaults()
	for _, exchange := range ssh.SupportedAlgorithms().KeyExchanges {
		if !slices.Contains(offered.KeyExchanges, exchange) { // before the last default, which rests on SHA-1
			offered.KeyExchanges = slices.Insert(slices.Clone(offered.KeyExchanges), len(offered.KeyExchanges)-1, exchange)
		}
	}
	return &ssh.ClientConfig{
		Config: ssh.Config{KeyExchanges: offered.KeyExchanges},
		User:   l.user, Auth: methods,
		HostKeyCallback: hosts.verify, HostKeyAlgorithms: hosts.algorithms(l.address),
	}, release, nil
}

// keyFile also reports whether the key is locked. The password is then its passphrase, and never sent.
func (l login) keyFile() (signer ssh.Signer, locked bool, err error) {
	pem, err := os.ReadFile(l.KeyFile.Reveal())
	if err != nil {
		return nil, false, err
	}
	signer, err = ssh.ParsePrivateKey(pem)
	if _, locked = errors.AsType[*ssh.PassphraseMissingError](err); locked && l.Password.IsSet() {
		signer, err = ssh.ParsePrivateKeyWithPassphrase(pem, []byte(l.Password.Reveal()))
	}
	return signer, locked, err
}

// answer gives the password to a server that asks for it as a question.
func (l login) answer(_, _ string, questions []string, _ []bool) ([]string, error) {
	return slices.Repeat([]string{l.Password.Reveal()}, len(questions)), nil
}

// agentSigners returns the keys of the user's agent, if one is running.
func agentSigners() ([]ssh.Signer, func()) {
	socket := os.Getenv("SSH_AUTH_SOCK")
	if socket == "" {
		return nil, func() {}
	}
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return nil, func() {}
	}
	signers, _ := agent.NewClient(conn).Signers() // a broken agent holds no key
	return signers, func() { _ = conn.Close() }
}

// refusal gives a *fault.Error for a failed handshake that would fail again.
func (l login) refusal(err error) error {
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return known
	}
	if _, ok := errors.AsType[*ssh.AlgorithmNegotiationError](err); ok {
		return fault.Failed.Errorf("%s: %s", l.name, err.Error()).Hint("ask the server's administrator to enable one of the algorithms that flux offers")
	}
	// The library has no type for these.
	for _, sign := range []string{"unable to authenticate", "authentication failures", "unexpected message type 51"} {
		if strings.Contains(strings.ToLower(err.Error()), sign) {
			return fault.Failed.Errorf("%s: authentication failed: the server refused the credentials", l.name).Hint(credentialsHint)
		}
	}
	return err
}
