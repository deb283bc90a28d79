//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// ownerAdvice names a file in dir that belongs to somebody else and that we
// cannot use, as after a backup was restored by root. It may be "".
func ownerAdvice(dir string) (advice string) {
	dir = filepath.Clean(dir) + "/" // with the slash, a link such as systemd's is followed
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		var status unix.Stat_t
		if unix.Stat(path, &status) != nil || int(status.Uid) == os.Geteuid() || unix.Access(path, unix.R_OK|unix.W_OK) == nil {
			return nil //nolint:nilerr // the search goes on past what it cannot see
		}
		owner := fmt.Sprint("user ", status.Uid)
		if status.Uid == 0 {
			owner = "root"
		}
		advice = fmt.Sprintf("%s belongs to %s, but guessh runs as user %d; as root, run: chown -R %[3]d:%d %q",
			path, owner, os.Geteuid(), os.Getegid(), dir)
		return filepath.SkipAll
	})
	return advice
}
