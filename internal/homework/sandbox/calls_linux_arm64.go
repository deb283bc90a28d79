package sandbox

import "golang.org/x/sys/unix"

const nativeArchitecture = unix.AUDIT_ARCH_AARCH64

var (
	olderAllowed, olderIgnored []uint32
	olderConditional           []conditional
)
