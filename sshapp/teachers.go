package sshapp

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"
)

// teachers follows an authorized_keys file. A nil *teachers lists nobody.
type teachers struct {
	path string
	log  *slog.Logger

	mu   sync.Mutex
	text []byte // as last read, good or bad
	keys []listedKey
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

// find looks for a key in the file as it is now.
func (t *teachers) find(fingerprint string) (listedKey, bool) {
	if t == nil {
		return listedKey{}, false
	}
	t.refresh()
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, key := range t.keys {
		if key.fingerprint == fingerprint {
			return key, true
		}
	}
	return listedKey{}, false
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
	if bytes.Equal(text, t.text) && (text == nil) == (t.text == nil) { // an empty file is not a missing one
		return
	}
	if err == nil && listsNobody(text) {
		t.removeEverybody(text)
		return
	}
	t.text = text
	if err == nil {
		err = t.parse(text)
	}
	if err != nil {
		t.log.Error("keeping the last good list of teachers", "error", err.Error())
	} else {
		t.log.Info("reread the teachers file", "keys", len(t.keys))
	}
}

// removeEverybody waits a moment first, because an editor empties a file before it writes it.
func (t *teachers) removeEverybody(text []byte) {
	if info, err := os.Stat(t.path); err == nil && time.Since(info.ModTime()).Abs() > time.Second {
		t.text, t.keys = text, nil
		t.log.Warn("the teachers file now lists nobody")
	}
}

func (t *teachers) parse(text []byte) error {
	keys, problems := readKeyFile(text)
	if len(keys) == 0 {
		cause := "copy in a public key, such as ~/.ssh/id_ed25519.pub"
		if len(problems) > 0 {
			cause = fmt.Sprintf("line %d %s", problems[0].line, problems[0].cause)
		}
		return fmt.Errorf("%s has no valid key; %s", t.path, cause)
	}
	for _, problem := range problems[:min(len(problems), troubleBurst)] {
		t.log.Warn("skipped a key in the teachers file", "lines", fmt.Sprint([]int{
			problem.line,
		}), "cause", "the line "+problem.cause)
	}
	t.text, t.keys = text, keys
	return nil
}
