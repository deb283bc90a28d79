package sandbox

import "golang.org/x/sys/unix"

const nativeArchitecture = unix.AUDIT_ARCH_AARCH64

func oldMetadataCalls() []uint32 { return nil }

// chmodCalls says which argument of each is the mode.
func chmodCalls() map[uint32]uint32 {
	return map[uint32]uint32{unix.SYS_FCHMOD: 1, unix.SYS_FCHMODAT: 2, unix.SYS_FCHMODAT2: 2}
}
