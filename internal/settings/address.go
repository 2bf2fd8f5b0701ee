package settings

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"flux/internal/fault"
	"flux/internal/secret"
)

var (
	scheme = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+)://(.*)$`)
	// A URL with a slip in its scheme, or the form that scp takes.
	nearURL = regexp.MustCompile(`(?i)^.{2,}:.*@|^[^/\\@]+@[^/\\]+:|^.?.?ftp.*@`)
	// What is left of user:password once its colon is mistyped, or of a password given as a parameter.
	oddUser = regexp.MustCompile(`[^\pL\pN_.@+\\%$-]`)
	oddPath = regexp.MustCompile(`(?i)pass(word|wd)?\s*[:=]|__\w*=|:[^/]*@`)
	// No message has it, as a password whose colon is lost becomes part of it.
	userName  = regexp.MustCompile(`^sftp://[^@/]*@`)
	drivePath = regexp.MustCompile(`^/[A-Za-z]:`)
)

// locate turns an address into a location that holds no secret, and the
// password that it held. file is where the address was written, if anywhere.
func locate(address, file string) (location string, password secret.Secret, err error) {
	match := scheme.FindStringSubmatch(strings.TrimSpace(address))
	if match == nil {
		if _, err := os.Stat(beside(file, address)); address == "" || err != nil && nearURL.MatchString(address) {
			return "", password, fault.Usage.Errorf("the source is neither a path nor a URL").Hint("write sftp://user@host:port/path, or a folder")
		}
		return beside(file, address), password, nil
	}
	switch strings.ToLower(match[1]) {
	case "sftp":
		return locateSFTP(match[2])
	case "file":
		path := strings.TrimPrefix(match[2], "localhost/")
		if path != match[2] {
			path = "/" + path
		}
		if _, err := os.Stat(path); err != nil {
			path = unescape(path)
		}
		if drivePath.MatchString(path) {
			path = path[1:]
		}
		return beside(file, filepath.FromSlash(path)), password, nil
	}
	return "", password, fault.Usage.Errorf("%.8s:// is not a kind of source", match[1]).Hint("use sftp://user@host:port/path, file:///path or a folder")
}

// locateSFTP splits by hand, since a password may hold any of / ? # @ %, on
// which url.Parse fails with an error that quotes it.
func locateSFTP(rest string) (location string, password secret.Secret, err error) {
	at := strings.LastIndex(rest, "@")
	if slash := strings.Index(rest, "/"); slash >= 0 && slash < at {
		first := strings.LastIndex(rest[:slash], "@")
		if !strings.Contains(rest[:max(first, 0)], ":") && (first >= 0 || !strings.Contains(rest[:slash], ":")) {
			at = first // there is no password, so the last @ is in the path
		}
	}
	user, written, _ := strings.Cut(rest[:max(at, 0)], ":")
	host, path, rooted := strings.Cut(rest[at+1:], "/")
	parsed, err := url.Parse("sftp://" + host)
	if err != nil || parsed.Hostname() == "" || parsed.Host != host || user == "" || oddUser.MatchString(user) || oddPath.MatchString(path) {
		return "", password, fault.Usage.Errorf("the sftp:// URL has no valid user, host and port").
			Hint("write sftp://user@host:port/path, and put the password in SFTP__PASSWORD")
	}
	if user != "" {
		parsed.User = url.User(unescape(user))
	}
	if rooted {
		parsed.Path = "/" + unescape(path)
	}
	return parsed.String(), secret.New(unescape(written)), nil
}

// unescape decodes %XX, and leaves alone a text in which % means itself.
func unescape(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

func isHTTP(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != ""
}
