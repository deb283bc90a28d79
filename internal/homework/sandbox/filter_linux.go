//go:build amd64 || arm64

package sandbox

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// filterSystemCalls covers what Landlock does not: sockets of every kind on every
// kernel, and changes to a file's mode, owner, times and attributes, which need only its name.
func filterSystemCalls() error {
	const (
		allow, refuse, pretend = unix.SECCOMP_RET_ALLOW, unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES), unix.SECCOMP_RET_ERRNO
		// Offsets in struct seccomp_data.
		callNumber, architecture, firstArgument = 0, 4, 16
		x32Calls                                = 0x40000000
	)
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	answer := func(verdict uint32) unix.SockFilter { return unix.SockFilter{Code: unix.BPF_RET, K: verdict} }
	skipUnless := func(test uint16, value uint32, steps uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test, K: value, Jf: steps}
	}
	filter := []unix.SockFilter{
		load(architecture), {Code: unix.BPF_JMP | unix.BPF_JEQ, K: nativeArchitecture, Jt: 1}, answer(refuse),
		load(callNumber), skipUnless(unix.BPF_JGE, x32Calls, 1), answer(refuse),
	}
	for _, call := range []uint32{
		unix.SYS_SOCKET, unix.SYS_IO_URING_SETUP, unix.SYS_TRUNCATE,
		unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY,
	} {
		filter = append(filter, skipUnless(unix.BPF_JEQ, call, 1), answer(refuse))
	}
	// Compilers and cp do these to their own files, and give up if they fail.
	for _, call := range append(oldMetadataCalls, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT,
		unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_SETXATTRAT,
		unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR, unix.SYS_REMOVEXATTRAT) {
		filter = append(filter, skipUnless(unix.BPF_JEQ, call, 1), answer(pretend))
	}
	// A linker must make its output executable. Mode 0700 lets nobody else in, and does not shut the owner out.
	for call, modeArgument := range chmodCalls {
		filter = append(filter, skipUnless(unix.BPF_JEQ, call, 5), load(firstArgument+8*modeArgument),
			unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND, K: 0o7777},
			skipUnless(unix.BPF_JEQ, 0o700, 1), answer(allow), answer(pretend))
	}
	filter = append(filter, answer(allow))
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return fmt.Errorf("that needs seccomp filters: %w", errno)
	}
	return nil
}
