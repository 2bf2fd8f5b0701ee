package settings

import (
	"cmp"
	"regexp"
	"strings"

	"flux/internal/secret"
)

// Alerts are the addresses that hear of runs. Their paths are their passwords.
type Alerts struct{ Webhook, Heartbeat secret.Secret }

// Alerts returns those of flux.yaml that are sound, and what is wrong with another.
func (s *Settings) Alerts() (Alerts, error) {
	address := func(key string, written text) (secret.Secret, error) {
		value, err := s.expand(written)
		if value = strings.TrimSpace(value); err == nil && value != "" && !isHTTP(value) {
			value, err = "", s.file.errorf(written.line, "%s is not a URL", key).Hint("write it as https://example.com/path")
		}
		return secret.New(value), err
	}
	webhook, webhookErr := address("webhook", s.file.Webhook)
	heartbeat, heartbeatErr := address("heartbeat", s.file.Heartbeat)
	return Alerts{webhook, heartbeat}, cmp.Or(webhookErr, heartbeatErr)
}

var alertLine = regexp.MustCompile(`(?m)^(?:webhook|heartbeat) *:.*(?:\r?\n +\S+\r?$)?`)

// SalvageAlerts returns the addresses that can be read from settings that do not load.
func SalvageAlerts(flags Flags) Alerts {
	s := Default()
	s.env, _ = loadEnvironment(flags.EnvFile)
	_, data, _ := readOptional("--config", flags.Config, DefaultConfig)
	for _, line := range alertLine.FindAll(data, -1) {
		if s.file.decode(line) != nil {
			first, _, _ := strings.Cut(string(line), "\n")
			_ = s.file.decode([]byte(first))
		}
	}
	alerts, _ := s.Alerts()
	return alerts
}
