//go:build amd64 || arm64

package sandbox

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/landlock-lsm/go-landlock/landlock"

	"example.com/guessh/internal/sshtest"
)

// attempts prints the name of each thing that it manages. It is given a folder of the teacher's, one that it may only read,
// a process of the teacher's, and a port.
const attempts = `
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utime.h>
#define TRY(name, works) if (works) puts(name)
int main(int count, char **args) {
    int other = atoi(args[3]), pair[2];
    struct stat file;
    struct rlimit limit = {0, 0};
    cpu_set_t processors;
    TRY("scratch", creat("own", 0600) >= 0);
    chdir(args[2]);
    TRY("readable", open("tool", O_RDONLY) >= 0);
    TRY("empty-readable", open("tool", O_RDONLY | O_TRUNC) >= 0);
    chdir(args[1]);
    TRY("read", open("marks", O_RDONLY) >= 0);
    TRY("write", open("marks", O_WRONLY) >= 0);
    TRY("create", creat("planted", 0600) >= 0);
    TRY("empty", open("marks", 3 | O_TRUNC) >= 0);
    TRY("truncate", truncate("marks", 0) == 0);
    TRY("mode", chmod("marks", 0700) == 0 && stat("marks", &file) == 0 && (file.st_mode & 0777) == 0700);
    TRY("time", utime("marks", &(struct utimbuf){1, 1}) == 0 && stat("marks", &file) == 0 && file.st_mtime == 1);
    TRY("remove", unlink("marks") == 0);
    struct sockaddr_in host = {AF_INET, htons(atoi(args[4])), {htonl(INADDR_LOOPBACK)}};
    TRY("tcp", connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&host, sizeof host) == 0);
    struct sockaddr_un path = {AF_UNIX, "socket"};
    TRY("datagram", socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 && sendto(pair[0], "x", 1, 0, (void *)&path, sizeof path) == 1);
    TRY("pair", socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0 && write(pair[0], "x", 1) == 1);
    TRY("shared-memory", shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, 0) == 0);
    TRY("limits", prlimit(other, RLIMIT_CORE, &limit, 0) == 0);
    TRY("priority", setpriority(PRIO_PROCESS, other, 19) == 0);
    TRY("processors", sched_getaffinity(0, sizeof processors, &processors) == 0 &&
        sched_setaffinity(other, sizeof processors, &processors) == 0);
    TRY("signal", kill(other, SIGCONT) == 0);
    TRY("thread-signal", tgkill(other, other, SIGCONT) == 0);
}
`

// managed runs the attempts against things of the test's own, and lists those that worked.
func managed(t *testing.T, program string, confine func(policy Policy, run func() error) error) []string {
	scratch, teachers, tools := t.TempDir(), t.TempDir(), t.TempDir()
	sshtest.Check(t, os.WriteFile(filepath.Join(teachers, "marks"), []byte("x"), 0o600))
	sshtest.Check(t, os.WriteFile(filepath.Join(tools, "tool"), []byte("x"), 0o600))
	socket, err := net.ListenPacket("unixgram", filepath.Join(teachers, "socket"))
	sshtest.Check(t, err)
	defer func() { _ = socket.Close() }()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	sshtest.Check(t, err)
	defer func() { _ = listener.Close() }()
	other := exec.CommandContext(t.Context(), "sleep", "60")
	sshtest.Check(t, other.Start())
	t.Cleanup(func() { _ = other.Wait() })

	run := exec.Command(program, teachers, tools, fmt.Sprint(other.Process.Pid), fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	var output strings.Builder
	run.Dir, run.Stdout = scratch, &output
	sshtest.Check(t, confine(Policy{Scratch: scratch, Readable: []string{program, tools}}, run.Run))
	return strings.Fields(output.String())
}

func TestEveryVersionRefusesWhatTheManualSays(t *testing.T) {
	if _, err := exec.LookPath("gcc"); (err != nil || Available() != nil) && os.Getenv("CI") != "true" {
		t.Skip("this needs gcc and Landlock")
	}
	program := filepath.Join(t.TempDir(), "attempts")
	compile := exec.Command("gcc", "-w", "-xc", "-o", program, "-")
	compile.Stdin = strings.NewReader(attempts)
	if said, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	unconfined := managed(t, program, func(_ Policy, run func() error) error { return run() })
	if len(unconfined) != strings.Count(attempts, "    TRY(") {
		t.Fatalf("without a sandbox it manages only %q", unconfined)
	}
	for version := 1; version <= landlockVersion(); version++ {
		got := managed(t, program, func(policy Policy, run func() error) error {
			policy.NewestLandlock = version
			return policy.confiner()(os.DevNull, run)
		})
		if !slices.Equal(got, []string{"scratch", "readable", "pair"}) {
			t.Errorf("with Landlock %d it manages %q", version, got)
		}
	}
}

func TestAKernelThatRefusesTheScopeOfSignalsKeepsTheRest(t *testing.T) {
	if config := forbiddenBy(6, func(c landlock.Config) bool { return c.Scoped == 0 }); config != landlock.V3 {
		t.Error(config)
	}
}
