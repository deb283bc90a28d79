package process

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/guessh/internal/sshtest"
)

func TestLibfaketimeIsFoundWhereEachSystemPutsIt(t *testing.T) {
	for _, place := range []string{"lib64/libfaketime.so.1", "lib64/faketime/libfaketime.so.1", "lib/faketime/libfaketime.so.1"} {
		usr := t.TempDir()
		path := filepath.Join(usr, place)
		sshtest.Check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		sshtest.Check(t, os.WriteFile(path, nil, 0o600))
		if found := findFaketime(usr); found != path {
			t.Errorf("%s: found %q", place, found)
		}
	}
}
