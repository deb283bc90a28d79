package process

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// children finds the processes that belong to each run. Not every kernel lists a
// process's children, so it reads all of /proc, but each unrelated process only once.
type children struct {
	starting sync.RWMutex // read-locked from a run's start until it is among the roots

	mu        sync.Mutex
	roots     map[int]bool
	unrelated map[int]bool
}

// AdoptOrphans makes this process the parent of any descendant whose own parent dies.
func AdoptOrphans() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// EndOrphans is for a process that runs programs only through workers. A program has a
// session of its own, so a child in another session than ours is one that a dead worker has left.
func EndOrphans() {
	self, _ := readStatus(os.Getpid())
	for found := true; found; {
		found = false
		for _, pid := range numbersIn("/proc") {
			if s, alive := readStatus(pid); alive && s.parent == self.pid && s.session != self.session {
				_ = unix.Kill(pid, unix.SIGKILL)
				_, _ = unix.Wait4(pid, nil, 0, nil) // its own children are then ours
				found = true
			}
		}
	}
}

func newChildren() *children {
	AdoptOrphans()                                   // if that fails, a run's session is still found
	_ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) // so that no child can look into this process
	c := &children{roots: map[int]bool{}, unrelated: map[int]bool{}}
	for _, pid := range numbersIn("/proc") {
		c.unrelated[pid] = true
	}
	return c
}

func (c *children) watch(terminal *os.File, start func() (pid int, err error)) (*watcher, error) {
	c.starting.RLock()
	defer c.starting.RUnlock()
	pid, err := start()
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.roots[pid] = true
	return &watcher{children: c, root: pid, terminal: int(terminal.Fd()), terminalName: terminal.Name()}, nil
}

func (c *children) forget(root int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.roots, root)
}

// A status is part of /proc/PID/stat.
type status struct {
	pid, parent, session int
	zombie               bool
	processorTime        time.Duration // with that of the children it has waited for
}

func readStatus(pid int) (status, bool) {
	text := readSmallFile(fmt.Sprint("/proc/", pid, "/stat"))
	fields := strings.Fields(text[strings.LastIndex(text, ")")+1:])
	if len(fields) < 18 {
		return status{}, false
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(fields[i])
		return n
	}
	const tick = 10 * time.Millisecond
	return status{
		pid: pid, parent: number(1), session: number(3), zombie: fields[0] == "Z" && number(17) == 1,
		processorTime: time.Duration(number(11)+number(12)+number(13)+number(14)) * tick,
	}, true
}

// of returns a run's processes. An orphan that has also left its session could be any run's, and counts for each.
func (c *children) of(root int) (members []status) {
	all, self := c.descendants(), os.Getpid()
	for _, s := range all {
		top := s
		for steps := 0; top.parent != self && all[top.parent].pid != 0 && steps < len(all); steps++ {
			top = all[top.parent]
		}
		if top.session == root || !c.isRoot(top.session) && !c.isRoot(top.pid) {
			members = append(members, s)
		}
	}
	return members
}

func (c *children) isRoot(pid int) bool {
	known := func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		return c.roots[pid]
	}
	if known() {
		return true
	}
	c.starting.Lock() // it may be one that is just starting
	defer c.starting.Unlock()
	return known()
}

func (c *children) descendants() map[int]status {
	c.mu.Lock()
	defer c.mu.Unlock()
	found, strangers, self := map[int]status{}, make(map[int]bool, len(c.unrelated)), os.Getpid()
	for _, pid := range numbersIn("/proc") {
		if c.unrelated[pid] {
			strangers[pid] = true
		} else if s, alive := readStatus(pid); alive {
			found[pid] = s
		}
	}
	ours := map[int]status{}
	for pid, s := range found {
		top := s
		for steps := 0; found[top.parent].pid != 0 && steps < len(found); steps++ {
			top = found[top.parent]
		}
		if top.parent == self || c.roots[top.session] {
			ours[pid] = s
		} else if strangers[top.parent] { // the children of a parent that has just ended may not be ours yet
			strangers[pid] = true
		}
	}
	c.unrelated = strangers
	return ours
}

// numbersIn lists the entries of a folder that are numbers.
func numbersIn(path string) (numbers []int) {
	folder, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = folder.Close() }()
	names, _ := folder.Readdirnames(0)
	for _, name := range names {
		if name[0] <= '9' {
			n, _ := strconv.Atoi(name)
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// readSmallFile takes three system calls where os.ReadFile takes ten, and this is done for every answer.
func readSmallFile(path string) string {
	descriptor, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer func() { _ = unix.Close(descriptor) }()
	var buffer [2048]byte
	n, _ := unix.Read(descriptor, buffer[:])
	return string(buffer[:max(n, 0)])
}
