package process

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const getTermios, setTermios = unix.TCGETS, unix.TCSETS

// newSession also has the program killed if we are.
func newSession() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}

func awaitInput(limit time.Duration, descriptors ...int) (ready bool) {
	polled := make([]unix.PollFd, len(descriptors))
	for i, descriptor := range descriptors {
		polled[i] = unix.PollFd{Fd: int32(descriptor), Events: unix.POLLIN}
	}
	timeout := unix.NsecToTimespec(limit.Nanoseconds())
	count, err := unix.Ppoll(polled, &timeout, nil)
	return count > 0 || err != nil // if interrupted, the caller comes back
}

// A watcher sees, in /proc, which system call each of a run's threads is in.
type watcher struct {
	children     *children
	root         int
	terminal     int // the program's end
	terminalName string

	reader      *thread // the last to be seen reading, which is looked at first
	looks       int     // since the reader was last seen reading
	lastCharged time.Duration
}

type thread struct {
	pid  int
	file string // its /proc/PID/task/TID/syscall
}

func newThread(pid, tid int) *thread {
	return &thread{pid: pid, file: fmt.Sprintf("/proc/%d/task/%d/syscall", pid, tid)}
}

func (w *watcher) threads() (threads []*thread, processes int) {
	for _, member := range w.children.of(w.root) {
		if !member.zombie {
			processes++
			for _, tid := range numbersIn(fmt.Sprint("/proc/", member.pid, "/task")) {
				threads = append(threads, newThread(member.pid, tid))
			}
		}
	}
	return threads, processes
}

// look says what the program is doing. It is not reading until it has taken all that was typed.
func (w *watcher) look() activity {
	unread := awaitInput(0, w.terminal) // this also delivers keys that are still on their way
	doing := w.lookAtReader()
	if doing != reading && (doing != computing || w.looks%8 == 7) {
		doing = w.lookAtAll()
	}
	w.looks++
	if doing == reading {
		w.looks = 0
	}
	if unread && doing.mayTakeInput() {
		return pausing
	}
	return doing
}

func (w *watcher) lookAtReader() activity {
	if w.reader == nil {
		return w.activityOf(newThread(w.root, w.root))
	}
	return w.activityOf(w.reader)
}

func (w *watcher) lookAtAll() activity {
	threads, processes := w.threads()
	if processes > MaxProcesses {
		return multiplying
	}
	seen := map[activity]bool{}
	for _, t := range threads {
		doing := w.activityOf(t)
		seen[doing] = true
		if doing == reading {
			w.reader = t
			return reading
		}
	}
	switch {
	case seen[computing]:
		return computing
	case seen[unseen]:
		return unseen
	case seen[mayBeReading]:
		return mayBeReading
	default:
		return pausing
	}
}

func (w *watcher) activityOf(t *thread) activity {
	fields := strings.Fields(readSmallFile(t.file))
	switch {
	case len(fields) == 0:
		return t.activityByState()
	case len(fields) < 7: // "running", or waiting for memory
		return computing
	}
	number := func(i int) int {
		n, _ := strconv.ParseUint(fields[i], 0, 64)
		return int(int32(n))
	}
	switch number(0) {
	case unix.SYS_READ, unix.SYS_READV:
		if w.isTerminal(t.pid, number(1)) {
			return reading
		}
	case unix.SYS_EPOLL_PWAIT, oldCalls.epollWait:
		return w.eventLoopActivity(t.pid, number(1), number(4))
	case unix.SYS_PSELECT6, oldCalls.selectCall:
		if number(1) > 0 { // with no descriptors it is a way to sleep
			return mayBeReading
		}
	case unix.SYS_PPOLL, oldCalls.poll:
		if number(2) > 0 {
			return mayBeReading
		}
	}
	return pausing
}

// activityByState is for a system that does not show system calls, such as gVisor.
func (t *thread) activityByState() activity {
	status := readSmallFile(filepath.Join(filepath.Dir(t.file), "stat"))
	switch state := status[strings.LastIndex(status, ")")+1:]; {
	case strings.HasPrefix(state, " R"):
		return computing
	case strings.HasPrefix(state, " S"):
		return unseen
	default:
		return pausing
	}
}

// oldCalls has the numbers of calls that only amd64 still has. No call is -2.
var oldCalls = func() callNumbers {
	if runtime.GOARCH == "amd64" {
		return callNumbers{poll: 7, selectCall: 23, epollWait: 232}
	}
	return callNumbers{poll: -2, selectCall: -2, epollWait: -2}
}()

type callNumbers struct{ poll, selectCall, epollWait int }

// eventLoopActivity is for Node, which listens to the terminal even while a timer of the program's runs.
func (w *watcher) eventLoopActivity(pid, loop, timeoutMillis int) activity {
	const longestPause = 4000 // the engine's own timers are longer
	for line := range strings.Lines(readSmallFile(fmt.Sprint("/proc/", pid, "/fdinfo/", loop))) {
		var descriptor int
		if _, err := fmt.Sscanf(line, "tfd: %d", &descriptor); err != nil || !w.isTerminal(pid, descriptor) {
			continue
		}
		if timeoutMillis < 0 || timeoutMillis > longestPause {
			return reading
		}
	}
	return pausing
}

func (w *watcher) isTerminal(pid, descriptor int) bool {
	target, _ := os.Readlink(fmt.Sprint("/proc/", pid, "/fd/", descriptor))
	return target == w.terminalName
}

func (w *watcher) isBusy() bool {
	threads, _ := w.threads()
	return slices.ContainsFunc(threads, func(t *thread) bool { return w.activityOf(t) == computing })
}

func (w *watcher) usesNetwork() bool {
	pid := w.root
	if w.reader != nil {
		pid = w.reader.pid
	}
	return slices.ContainsFunc(numbersIn(fmt.Sprint("/proc/", pid, "/fd")), func(descriptor int) bool {
		target, _ := os.Readlink(fmt.Sprint("/proc/", pid, "/fd/", descriptor))
		return strings.HasPrefix(target, "socket:")
	})
}

func (w *watcher) closedInput() bool {
	return len(numbersIn(fmt.Sprint("/proc/", w.root, "/fd"))) > 0 && !w.isTerminal(w.root, 0)
}

// newProcessorTime is what the run has used since the last call.
func (w *watcher) newProcessorTime() time.Duration {
	var total time.Duration
	for _, member := range w.children.of(w.root) {
		total += member.processorTime
	}
	used := max(0, total-w.lastCharged)
	w.lastCharged = total
	return used
}

func (w *watcher) anyAlive() bool {
	return slices.ContainsFunc(w.children.of(w.root), func(s status) bool { return !s.zombie })
}

// killAll goes round again, for whatever was started meanwhile. The root must have been waited for.
func (w *watcher) killAll() {
	defer w.children.forget(w.root)
	for range 1000 {
		members := w.children.of(w.root)
		if len(members) == 0 {
			return
		}
		for _, member := range members {
			_ = unix.Kill(member.pid, unix.SIGKILL)
		}
		time.Sleep(time.Millisecond)
		for _, member := range members {
			_, _ = unix.Wait4(member.pid, nil, unix.WNOHANG, nil) // fails unless it is ours by now
		}
	}
}
