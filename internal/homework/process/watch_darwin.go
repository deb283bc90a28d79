package process

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const getTermios, setTermios = unix.TIOCGETA, unix.TIOCSETA

// awaitInput only sleeps: poll does not work on terminals here, and select not on high descriptors.
func awaitInput(limit time.Duration, _ ...int) { time.Sleep(min(limit, 5*time.Millisecond)) }

func newSession() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// Without /proc, a program is known only by its process group and its silences.
type (
	children struct{}
	watcher  struct{ group int }
)

func newChildren() *children { return &children{} }

func (*children) watch(_ *os.File, start func() (pid int, err error)) (*watcher, error) {
	pid, err := start()
	return &watcher{group: pid}, err
}

func (*watcher) look() activity                  { return unseen }
func (*watcher) isBusy() bool                    { return false }
func (*watcher) usesNetwork() bool               { return false }
func (*watcher) closedInput() bool               { return false }
func (*watcher) newProcessorTime() time.Duration { return 0 }
func (w *watcher) anyAlive() bool                { return unix.Kill(-w.group, 0) == nil }
func (w *watcher) killAll()                      { _ = unix.Kill(-w.group, unix.SIGKILL) }
