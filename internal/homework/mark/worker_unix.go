//go:build unix

package mark

import "syscall"

// ownGroup spares a worker whatever kills mark's group, so that it lives to end the student's program.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
