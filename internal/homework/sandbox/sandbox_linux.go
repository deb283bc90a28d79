//go:build amd64 || arm64

package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/landlock-lsm/go-landlock/landlock"
	"golang.org/x/sys/unix"
)

// Available returns why this system cannot confine a program, or nil.
func Available() error {
	if landlockVersion() < 1 {
		return errors.New("that needs Landlock, which Linux has from 5.13 on, and which is off or blocked here")
	}
	return onThrowawayThread(func() error { return errors.Join(forbidNewPrivileges(), filterSystemCalls(filter(nil))) })
}

// New returns a function that starts programs under a policy.
// It also puts the resource limits on this whole process, for its children to inherit.
func New(policy Policy) (confine func(terminal string, start func() error) error, err error) {
	if err := errors.Join(Available(), limitResources()); err != nil {
		return nil, err
	}
	return policy.confiner(), nil
}

func (p Policy) confiner() func(terminal string, start func() error) error {
	config := forbiddenBy(min(landlockVersion(), cmp.Or(p.NewestLandlock, math.MaxInt)), kernelTakes)
	var stricter []conditional
	if config.Scoped == 0 {
		stricter = withoutSignals
	}
	rules, steps := p.rules(config), filter(stricter)
	return func(terminal string, start func() error) error {
		return onThrowawayThread(func() error {
			rules := append(slices.Clip(rules), landlock.RWFiles(terminal))
			err := errors.Join(forbidNewPrivileges(), restrictThread(config, rules...), dropCapabilities(),
				filterSystemCalls(steps))
			if err != nil {
				return fmt.Errorf("cannot confine the program: %w", err)
			}
			return start()
		})
	}
}

// onThrowawayThread runs do on a thread that then ends. Restrictions belong to a thread
// and its children, so each run is shut off from us and from the other runs, at no
// cost of a second exec.
func onThrowawayThread(do func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread()
		if unix.Gettid() != unix.Getpid() {
			done <- do()
			return
		}
		defer runtime.UnlockOSThread() // the first thread never ends; holding it makes the next try get another
		done <- onThrowawayThread(do)
	}()
	return <-done
}

func forbidNewPrivileges() error { return unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) }

// dropCapabilities is for root, as in a container.
func dropCapabilities() error {
	return unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &new([2]unix.CapUserData)[0])
}

func limitResources() error {
	unix.Umask(0o077)
	var errs []error
	for resource, most := range map[int]uint64{
		unix.RLIMIT_DATA: 2 << 30, unix.RLIMIT_FSIZE: 256 << 20, unix.RLIMIT_CORE: 0, unix.RLIMIT_NPROC: threadsRunning() + 4096,
	} {
		var limit unix.Rlimit
		errs = append(errs, unix.Getrlimit(resource, &limit))
		limit = unix.Rlimit{Cur: min(limit.Cur, most), Max: min(limit.Max, most)}
		errs = append(errs, unix.Setrlimit(resource, &limit))
	}
	return errors.Join(errs...)
}

// threadsRunning is needed because the limit on processes counts all of the user's.
func threadsRunning() uint64 {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info) // it cannot fail with a good pointer
	return uint64(info.Procs)
}
