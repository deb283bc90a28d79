// Package sandbox confines programs that nobody has read, with Landlock, a system call filter and resource limits.
// docs/sandbox.md says what holds on which kernel.
package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Policy says which files a program can reach, beyond the system's own.
type Policy struct {
	Scratch  string   // the one folder that it can write
	Readable []string // files and folders, such as its compiler's
	Private  []string // kept from it, even if they are inside something readable
	// NewestLandlock, if set, is the newest version of Landlock to use.
	NewestLandlock int
}

// Environment is all that a confined program gets of one. path is searched before the system's folders.
func Environment(scratch string, path ...string) []string {
	return []string{
		"PATH=" + strings.Join(append(slices.Clip(path), "/usr/local/bin", "/usr/bin", "/bin"), ":"),
		"HOME=" + scratch, "TMPDIR=" + scratch, "LANG=C.UTF-8",
	}
}

// systemFiles lists only what programs need of /etc, since root could read the rest.
func systemFiles() (paths []string) {
	for _, pattern := range []string{
		"/usr", "/bin", "/sbin", "/lib*", "/nix/store", "/proc", "/sys", "/dev/zero", "/dev/random", "/dev/urandom",
		"/etc/ld.so.*", "/etc/ld-musl*", "/etc/alternatives", "/etc/passwd", "/etc/group", "/etc/nsswitch.conf",
		"/etc/localtime", "/etc/timezone", "/etc/locale.*", "/etc/terminfo", "/etc/ssl/openssl.cnf", "/etc/crypto-policies",
		"/etc/java*", "/etc/python*", "/etc/perl", "/etc/mono", "/etc/clang*",
	} {
		found, _ := filepath.Glob(pattern)
		paths = append(paths, found...)
	}
	return paths
}

// readablePaths resolves links, and replaces each folder that holds something private by its other contents.
func (p Policy) readablePaths() (paths []string) {
	private := resolveAll(p.Private)
	var add func(path string)
	add = func(path string) {
		if slices.Contains(private, path) {
			return
		}
		if !slices.ContainsFunc(private, func(hidden string) bool { return strings.HasPrefix(hidden, path+"/") }) {
			paths = append(paths, path)
			return
		}
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			if entry.Type()&fs.ModeSymlink == 0 {
				add(filepath.Join(path, entry.Name()))
			}
		}
	}
	for _, path := range resolveAll(slices.Concat(systemFiles(), p.Readable)) {
		add(path)
	}
	return paths
}

func resolveAll(paths []string) (resolved []string) {
	for _, path := range paths {
		if path, err := filepath.Abs(path); err == nil {
			if path, err := filepath.EvalSymlinks(path); err == nil && path != "/" {
				resolved = append(resolved, path)
			}
		}
	}
	return resolved
}

// ErrFillsDisk is why a program was stopped by LimitSpace.
var ErrFillsDisk = errors.New("it fills the disk")
