//go:build unix

package hostkeys

import (
	"os"
	"syscall"
)

func openToOthers(path string) (isOpen, isOwn bool) {
	var status syscall.Stat_t
	isOpen = syscall.Stat(path, &status) == nil && status.Mode&0o077 != 0
	return isOpen, int(status.Uid) == os.Geteuid()
}
