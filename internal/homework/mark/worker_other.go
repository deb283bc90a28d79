//go:build !unix

package mark

import "syscall"

func ownGroup() *syscall.SysProcAttr { return nil }
