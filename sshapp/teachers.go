package sshapp

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// teachers follows an authorized_keys file. A nil *teachers lists nobody.
type teachers struct {
	path string
	log  *slog.Logger

	mu           sync.Mutex
	text         []byte // as last read, good or bad
	fingerprints []string
}

func loadTeachers(path string, log *slog.Logger) (*teachers, error) {
	t := &teachers{path: path, log: log}
	text, err := os.ReadFile(path)
	if err == nil {
		err = t.parse(text)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the teachers file: %w", err)
	}
	return t, nil
}

// lists reports whether the file has this key now.
func (t *teachers) lists(fingerprint string) bool {
	if t == nil || fingerprint == "" {
		return false
	}
	t.refresh()
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Contains(t.fingerprints, fingerprint)
}

// follow reports a bad edit when it is made, and not at the next teacher's login.
func (t *teachers) follow(stop <-chan struct{}) {
	ticks := time.Tick(time.Second)
	for {
		select {
		case <-ticks:
			t.refresh()
		case <-stop:
			return
		}
	}
}

func (t *teachers) refresh() {
	t.mu.Lock()
	defer t.mu.Unlock()
	text, err := os.ReadFile(t.path)
	if bytes.Equal(text, t.text) {
		return
	}
	if t.text = text; err == nil {
		err = t.parse(text)
	}
	if err != nil {
		t.log.Error("keeping the last good list of teachers", "error", err.Error())
	} else {
		t.log.Info("reread the teachers file", "keys", len(t.fingerprints))
	}
}

func (t *teachers) parse(text []byte) error {
	// Windows may have added a byte-order mark, or saved the file as UTF-16.
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return err
	}
	var fingerprints []string
	var skipped []int
	for i, line := range strings.Split(string(decoded), "\n") {
		key, _, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
		if err == nil && !slices.ContainsFunc(options, limitsWhoLogsIn) {
			fingerprints = append(fingerprints, gossh.FingerprintSHA256(key))
		} else if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			skipped = append(skipped, i+1)
		}
	}
	if len(fingerprints) == 0 {
		return fmt.Errorf("%s has no valid key; copy in a public key, such as ~/.ssh/id_ed25519.pub", t.path)
	}
	if len(skipped) > 0 {
		t.log.Warn("skipped lines of the teachers file that are not plain public keys", "lines", fmt.Sprint(skipped))
	}
	t.text, t.fingerprints = text, fingerprints
	return nil
}

// limitsWhoLogsIn is true of options such as from=, which we do not enforce and so must not ignore.
func limitsWhoLogsIn(option string) bool {
	return option != "restrict" && option != "pty" && !strings.HasPrefix(option, "no-")
}
