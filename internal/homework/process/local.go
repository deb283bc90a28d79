package process

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"
)

// A Local is the Machine that we are running on.
type Local struct {
	ctx      context.Context
	command  Command
	faketime string // the library's path, if it is installed
	children *children
}

// New returns a machine that stops when ctx does.
//
// To find processes that hide from their parents, it has this process adopt all
// orphans. So nothing else in this process may start programs while it is in use.
func New(ctx context.Context, command Command) *Local {
	return &Local{ctx: ctx, command: command, faketime: findFaketime("/usr"), children: newChildren()}
}

// Now is the true time.
func (*Local) Now() time.Time { return time.Now() }

func (c *Local) Sleep(duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-c.ctx.Done():
	}
}

// CanShiftClock reports whether libfaketime is installed. It does not reach every program, such as a static one.
func (c *Local) CanShiftClock() bool { return c.faketime != "" }

// HasFaketime reports whether the machines that New returns can shift a clock.
func HasFaketime() bool { return findFaketime("/usr") != "" }

func findFaketime(usr string) string {
	triplet := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH] + "-linux-gnu"
	for _, folder := range []string{"lib/" + triplet, "lib64", "lib", "local/lib"} {
		for _, name := range []string{"faketime/libfaketime.so.1", "libfaketime.so.1"} {
			path := filepath.Join(usr, folder, name)
			if _, err := os.Stat(path); err == nil && runtime.GOOS == "linux" {
				return path
			}
		}
	}
	return ""
}

func (c *Local) environment(clock Clock) []string {
	env := c.command.Env
	if env == nil {
		env = os.Environ()
	}
	// A warning of Python's would land in the first prompt, which it also prints on standard error.
	env = slices.Concat([]string{"LANG=C.UTF-8"}, env, []string{"TERM=dumb", "PYTHONWARNINGS=ignore"})
	if clock == (Clock{}) || c.faketime == "" {
		return env
	}
	setting := fmt.Sprintf("FAKETIME=+%d", int64(clock.Shift.Seconds()))
	if clock.SkipsPauses { // Python, Java and Node time a pause by the monotonic clock
		return append(env, "LD_PRELOAD="+c.faketime, setting+" x200", "FAKETIME_DONT_FAKE_MONOTONIC=0")
	}
	if clock.Fast {
		setting += " x10000" // not "i1", which needs /dev/shm, and in the sandbox quietly undoes the shift too
	}
	return append(env, "LD_PRELOAD="+c.faketime, setting, "FAKETIME_DONT_FAKE_MONOTONIC=1")
}

// removeFaketimeFiles does what libfaketime could not, in a process that we killed.
func removeFaketimeFiles(pid int) {
	_ = os.Remove(fmt.Sprint("/dev/shm/faketime_shm_", pid))
	_ = os.Remove(fmt.Sprint("/dev/shm/sem.faketime_sem_", pid))
}
