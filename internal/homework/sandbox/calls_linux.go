//go:build amd64 || arm64

package sandbox

import "golang.org/x/sys/unix"

// allowed is what a program needs to compute, and to use files that Landlock lets it open. Any call that is in no
// table here is refused: so are all sockets, shared memory, keys, mounts and tracing, and whatever Linux adds next.
var allowed = []uint32{
	// Files.
	unix.SYS_READ, unix.SYS_READV, unix.SYS_PREAD64, unix.SYS_PREADV, unix.SYS_PREADV2, unix.SYS_LSEEK,
	unix.SYS_WRITE, unix.SYS_WRITEV, unix.SYS_PWRITE64, unix.SYS_PWRITEV, unix.SYS_PWRITEV2,
	unix.SYS_CLOSE, unix.SYS_CLOSE_RANGE, unix.SYS_DUP, unix.SYS_DUP3, unix.SYS_FCNTL, unix.SYS_FLOCK, unix.SYS_PIPE2,
	unix.SYS_FSTAT, unix.SYS_NEWFSTATAT, unix.SYS_STATX, unix.SYS_STATFS, unix.SYS_FSTATFS, unix.SYS_READLINKAT,
	unix.SYS_FACCESSAT, unix.SYS_FACCESSAT2, unix.SYS_GETDENTS64, unix.SYS_GETCWD, unix.SYS_CHDIR, unix.SYS_FCHDIR,
	unix.SYS_MKDIRAT, unix.SYS_MKNODAT, unix.SYS_UNLINKAT, unix.SYS_LINKAT, unix.SYS_SYMLINKAT, unix.SYS_RENAMEAT,
	unix.SYS_RENAMEAT2, unix.SYS_FTRUNCATE, unix.SYS_FSYNC, unix.SYS_FDATASYNC, unix.SYS_FADVISE64,
	unix.SYS_SENDFILE, unix.SYS_SPLICE, unix.SYS_COPY_FILE_RANGE, unix.SYS_UMASK, unix.SYS_MEMFD_CREATE,
	// Its own memory.
	unix.SYS_BRK, unix.SYS_MMAP, unix.SYS_MUNMAP, unix.SYS_MREMAP, unix.SYS_MPROTECT, unix.SYS_MADVISE, unix.SYS_MSYNC,
	unix.SYS_MINCORE, unix.SYS_MLOCK, unix.SYS_MUNLOCK, unix.SYS_MEMBARRIER, unix.SYS_GET_MEMPOLICY,
	// Its own threads and children.
	unix.SYS_CLONE, unix.SYS_CLONE3, unix.SYS_EXECVE, unix.SYS_EXECVEAT, unix.SYS_EXIT, unix.SYS_EXIT_GROUP, unix.SYS_WAIT4,
	unix.SYS_WAITID, unix.SYS_FUTEX, unix.SYS_RSEQ, unix.SYS_SET_ROBUST_LIST, unix.SYS_SET_TID_ADDRESS, unix.SYS_PRCTL,
	unix.SYS_SETSID, unix.SYS_SETPGID, unix.SYS_SETRLIMIT, unix.SYS_SCHED_YIELD,
	unix.SYS_SETUID, unix.SYS_SETGID, unix.SYS_SETRESUID, unix.SYS_SETRESGID,
	// Signals. See also withoutSignals.
	unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_PIDFD_OPEN, unix.SYS_PIDFD_SEND_SIGNAL, unix.SYS_RT_SIGACTION,
	unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_RT_SIGSUSPEND, unix.SYS_RT_SIGPENDING, unix.SYS_RT_SIGTIMEDWAIT,
	unix.SYS_SIGALTSTACK, unix.SYS_SIGNALFD4, unix.SYS_RESTART_SYSCALL,
	// Time and waiting.
	unix.SYS_CLOCK_GETTIME, unix.SYS_CLOCK_GETRES, unix.SYS_GETTIMEOFDAY, unix.SYS_TIMES, unix.SYS_NANOSLEEP,
	unix.SYS_CLOCK_NANOSLEEP, unix.SYS_GETITIMER, unix.SYS_SETITIMER, unix.SYS_TIMER_CREATE, unix.SYS_TIMER_SETTIME,
	unix.SYS_TIMER_GETTIME, unix.SYS_TIMER_DELETE, unix.SYS_TIMERFD_CREATE, unix.SYS_TIMERFD_SETTIME, unix.SYS_EVENTFD2,
	unix.SYS_PPOLL, unix.SYS_PSELECT6, unix.SYS_EPOLL_CREATE1, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT,
	// Questions.
	unix.SYS_GETPID, unix.SYS_GETPPID, unix.SYS_GETTID, unix.SYS_GETPGID, unix.SYS_GETSID, unix.SYS_GETUID, unix.SYS_GETEUID,
	unix.SYS_GETGID, unix.SYS_GETEGID, unix.SYS_GETRESUID, unix.SYS_GETRESGID, unix.SYS_GETGROUPS, unix.SYS_CAPGET,
	unix.SYS_UNAME, unix.SYS_SYSINFO, unix.SYS_GETRANDOM, unix.SYS_GETRLIMIT, unix.SYS_GETRUSAGE, unix.SYS_GETPRIORITY,
	unix.SYS_GETCPU, unix.SYS_SCHED_GETAFFINITY, unix.SYS_SCHED_GETPARAM, unix.SYS_SCHED_GETSCHEDULER,
	unix.SYS_SCHED_GET_PRIORITY_MAX, unix.SYS_SCHED_GET_PRIORITY_MIN,
	// A connected pair of sockets, which Rust and Node use as a pipe.
	unix.SYS_SENDTO, unix.SYS_RECVFROM, unix.SYS_SENDMSG, unix.SYS_RECVMSG, unix.SYS_SHUTDOWN, unix.SYS_GETSOCKNAME,
	unix.SYS_GETSOCKOPT, unix.SYS_SETSOCKOPT,
}

// ignored calls need only a file's name, so Landlock does not stop them. They seem to work and do nothing,
// since compilers and cp use them on their own files, and give up if they fail. So what a linker writes cannot be run at first.
var ignored = []uint32{unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT}

// A conditional call is allowed if some bits of one argument have one of a few values.
type conditional struct {
	call, argument uint32
	bits           uint32
	values         []uint32
	otherwise      unix.Errno
}

var conditionals = []conditional{
	opening(unix.SYS_OPENAT, 2),
	// It could take the whole disk in an instant.
	{call: unix.SYS_FALLOCATE, otherwise: unix.EOPNOTSUPP},
	// Only its own limits.
	{call: unix.SYS_PRLIMIT64, argument: 0, bits: 1<<32 - 1, values: []uint32{0}, otherwise: unix.EPERM},
	// Only the terminal's requests.
	{call: unix.SYS_IOCTL, argument: 1, bits: 0xff00, values: []uint32{'T' << 8}, otherwise: unix.ENOTTY},
	// A pair for datagrams could send to any socket that has a path.
	{
		call: unix.SYS_SOCKETPAIR, argument: 1, bits: 0xf,
		values: []uint32{unix.SOCK_STREAM, unix.SOCK_SEQPACKET}, otherwise: unix.EACCES,
	},
}

// opening lets a file be emptied only by opening it to write, which every version of Landlock judges.
func opening(call, flags uint32) conditional {
	return conditional{
		call: call, argument: flags, bits: unix.O_ACCMODE | unix.O_TRUNC, otherwise: unix.EACCES,
		values: []uint32{unix.O_RDONLY, unix.O_WRONLY, unix.O_RDWR, unix.O_WRONLY | unix.O_TRUNC, unix.O_RDWR | unix.O_TRUNC},
	}
}

// withoutSignals is for a kernel whose Landlock does not keep signals in, as before Linux 6.12.
// A program can then signal only its own group, which kill calls 0.
var withoutSignals = []conditional{
	{call: unix.SYS_KILL, argument: 0, bits: 1<<32 - 1, values: []uint32{0}, otherwise: unix.EPERM},
	{call: unix.SYS_TKILL, otherwise: unix.EPERM},
	{call: unix.SYS_TGKILL, otherwise: unix.EPERM},
	{call: unix.SYS_PIDFD_SEND_SIGNAL, otherwise: unix.EPERM},
	// Not F_SETOWN, with which a file signals any process.
	{call: unix.SYS_FCNTL, argument: 1, bits: 1<<32 - 1, otherwise: unix.EPERM, values: []uint32{
		unix.F_DUPFD, unix.F_DUPFD_CLOEXEC, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL,
		unix.F_GETLK, unix.F_SETLK, unix.F_SETLKW, unix.F_GETPIPE_SZ, unix.F_SETPIPE_SZ,
	}},
}
