//go:build amd64 || arm64

package sandbox

import (
	"fmt"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Offsets in struct seccomp_data.
const callNumber, architecture, firstArgument = 0, 4, 16

var (
	allow = unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW}
	// Libraries take this for an old kernel, and do without the call.
	refuse = fail(unix.ENOSYS)
)

func fail(with unix.Errno) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(with)}
}

func load(offset uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
}

// ifEqual runs then if what was loaded has the value.
func ifEqual(value uint32, then ...unix.SockFilter) []unix.SockFilter {
	return append([]unix.SockFilter{{Code: unix.BPF_JMP | unix.BPF_JEQ, K: value, Jf: uint8(len(then))}}, then...)
}

// filter lets the conditionals that it is given overrule the tables.
func filter(stricter []conditional) []unix.SockFilter {
	steps := []unix.SockFilter{
		load(architecture), {Code: unix.BPF_JMP | unix.BPF_JEQ, K: nativeArchitecture, Jt: 1}, refuse,
		load(callNumber),
	}
	for _, c := range slices.Concat(stricter, conditionals, olderConditional) {
		test := []unix.SockFilter{load(firstArgument + 8*c.argument), {Code: unix.BPF_ALU | unix.BPF_AND, K: c.bits}}
		for _, value := range c.values {
			test = append(test, ifEqual(value, allow)...)
		}
		steps = append(steps, ifEqual(c.call, append(test, fail(c.otherwise))...)...)
	}
	for _, call := range slices.Concat(allowed, olderAllowed) {
		steps = append(steps, ifEqual(call, allow)...)
	}
	for _, call := range slices.Concat(ignored, olderIgnored) {
		steps = append(steps, ifEqual(call, fail(0))...)
	}
	return append(steps, refuse)
}

// filterSystemCalls covers what Landlock does not.
func filterSystemCalls(steps []unix.SockFilter) error {
	program := unix.SockFprog{Len: uint16(len(steps)), Filter: &steps[0]}
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return fmt.Errorf("that needs seccomp filters: %w", errno)
	}
	return nil
}
