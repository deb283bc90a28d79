//go:build linux

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"example.com/guessh/internal/sshtest"
)

// A checkingSchool has a checker, and an open class whose assignment the programs in testdata/class solve.
type checkingSchool struct {
	*school
	checker               *child
	socket, scratch, code string
}

func openCheckingSchool(t testing.TB, checkerFlags ...string) *checkingSchool {
	t.Helper()
	needSandbox(t)
	folder, err := os.MkdirTemp("", "checker") // a test's own folder has too long a name for a socket
	sshtest.Check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	s := &checkingSchool{socket: filepath.Join(folder, "new", "socket"), scratch: t.TempDir()}
	s.startChecker(t, checkerFlags...)
	s.school = openSchool(t, "--checker", s.socket, "--assignments", classFile(""))
	s.code = s.newClass(t, "guess")
	return s
}

func (s *checkingSchool) startChecker(t testing.TB, flags ...string) {
	t.Helper()
	s.checker = background(t, append([]string{
		"env", "TMPDIR=" + s.scratch, "guessh", "checker", "--socket", s.socket,
	}, flags...)...)
	s.checker.stdout.Want(t, "Checking at", 1)
}

func (s *checkingSchool) check(t testing.TB, login, code, name, program string) sshtest.Result {
	t.Helper()
	return run(t, program, s.ssh(login+"@127.0.0.1", "check", code, "--file", name)...)
}

// slowProgram keeps its check going for many seconds.
const slowProgram = "import time\ntime.sleep(4)\n" + "while True:\n    input()\n    time.sleep(4)\n    print('Hm.')\n"

// beginSlowCheck returns the student's ssh, once the program is on the checker's disk or in its queue.
func (s *checkingSchool) beginSlowCheck(t testing.TB, login string) *child {
	t.Helper()
	source := save(t, filepath.Join(t.TempDir(), "slow.py"), slowProgram)
	ssh := s.ssh(login+"@127.0.0.1", "check", s.code, "--file", "slow.py")
	student := background(t, append([]string{"sh", "-c", `exec "$@" < "$0"`, source}, ssh...)...)
	eventually(t, "the check begins", func() bool { return len(s.processes()) > 0 })
	return student
}

// processes are those that work in the checker's scratch space.
func (s *checkingSchool) processes() (found []string) {
	links, _ := filepath.Glob("/proc/[0-9]*/cwd")
	for _, link := range links {
		if folder, _ := os.Readlink(link); strings.HasPrefix(folder, s.scratch) {
			found = append(found, folder)
		}
	}
	return found
}

func (s *checkingSchool) awaitNothingLeft(t testing.TB) {
	t.Helper()
	eventually(t, "no process or file is left", func() bool {
		files, _ := os.ReadDir(s.scratch)
		return len(files)+len(s.processes()) == 0
	})
}

// eventually is for what no event announces.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	deadline := time.After(time.Minute)
	for tick := time.Tick(20 * time.Millisecond); !holds(); {
		select {
		case <-tick:
		case <-deadline:
			t.Fatal("it never happened that " + what)
		}
	}
}

func TestAStudentWithOnlySSHGetsTheReportOfCheck(t *testing.T) {
	t.Parallel()
	s := openCheckingSchool(t)
	program := solution(t, "guess.c")
	local := run(t, "", "guessh", "check", classFile("guess.toml"), "--source", "--", classFile("guess.c"))
	local.Want(t, 0, "Score", "")
	local.Stdout += "Your teacher sees this score, but not your program.\n"
	for name, sent := range map[string]string{
		"guess.c":      program,
		`.\\guess.c`:   "\ufeff" + strings.ReplaceAll(program, "\n", "\r\n"),
		"homework.zip": zipOf(t, map[string]string{"hw/guess.c": program}),
	} {
		if got := s.check(t, "ann", s.code, name, sent); got != local {
			t.Errorf("%s: %+v", name, got)
		}
	}
	terminal := s.student(t, "ann").Begin(t, "check "+s.code+" --file guess.c", "Ctrl-D.", sshtest.Terminal("xterm", 80, 24))
	press(t, terminal, strings.ReplaceAll(program, "\n", "\r")+"\x04", "Score")
	terminal.Wait().Want(t, 0, "", "")

	for _, name := range []string{"guess.c", "guess.cpp"} {
		if typo := s.check(t, "ann", s.code, name, "int main() { x; }"); strings.Contains(typo.Stdout, "-Wno") {
			t.Errorf("our own flags are shown with the student's mistake:\n%s", typo.Stdout)
		}
	}
	crash := s.check(t, "ann", s.code, "guess.py", "import random\nrandom.randint('\\x1b[2J', 0)\n")
	crash.Want(t, 1, "random.py", "")
	if strings.ContainsAny(crash.Stdout, "/\x1b") {
		t.Errorf("a path or a control code is shown:\n%s", crash.Stdout)
	}
	s.stderr.Want(t, "outcome=check-passed", 4)
	s.stderr.Want(t, "outcome=check-failed", 3)
	if strings.Contains(s.stderr.String(), "randint") {
		t.Error("the log has source in it")
	}
	s.awaitNothingLeft(t)
	for _, command := range []string{"help check", "assignment handout guess"} {
		s.student(t, "ann").Run(t, command, "").Want(t, 0, "--file guess.py < guess.py", "")
	}
	s.teacher(t).Run(t, "class new", "").Want(t, 0, "", "--file guess.py < guess.py")
	s.student(t, "ann").Run(t, "check "+s.code, program).Want(t, 2, "check "+s.code+" --file guess.py", "--file is missing")
	s.student(t, "ann").Run(t, "check "+s.code, program).Want(t, 2, " ann@", "--file is missing")
	s.check(t, "ann", s.code, "guess.cpp", "\x7fELF\x02\x01\x01\x00").
		Want(t, 2, "", "send the source, not the program built from it")
	s.student(t, "ann").Run(t, "check hints -- ./guess", "").Want(t, 2, "guessh check hints", "cannot see your program")
}

func TestACheckerThatCannotWorkDoesNotStart(t *testing.T) {
	t.Parallel()
	s := openCheckingSchool(t)
	run(t, "", "guessh", "checker", "--socket", s.socket).Want(t, 1, "", "already")
	run(t, "", "env", "TMPDIR="+filepath.Join(s.scratch, "missing"), "guessh", "checker", "--socket", s.socket).
		Want(t, 1, "", "TMPDIR")
}

func TestOnlyAnOpenClassMayCheck(t *testing.T) {
	t.Parallel()
	s := openCheckingSchool(t)
	s.check(t, "ann", "AAAAAA", "guess.py", "x").Want(t, 2, "", "no class has the code")
	s.check(t, "ann", s.code, "guess", "x").Want(t, 2, "", "does not tell the language")
	s.check(t, "ann", s.code, "guess.py", "").Want(t, 2, "", "no program came")
	s.check(t, "ann", s.code, "guess.py", strings.Repeat("#", 3<<20)).Want(t, 2, "", "over 1 MiB")
	s.class(t, "close "+s.code)
	s.check(t, "ann", s.code, "guess.py", "x").Want(t, 77, "", "closed")

	code := strings.TrimSpace(s.teacher(t).Run(t, "class new guess --roster", "name\nAnn Lee\n").Stdout)
	s.check(t, "ann", code, "guess.py", "x").Want(t, 77, "", "personal code")
	personal := regexp.MustCompile(`[A-Z0-9]{12}`).FindString(s.class(t, "roster "+code))
	s.check(t, "ann", personal, "guess.py", "x").Want(t, 1, "NameError", "")
}

func TestAFullCheckerSaysSoAndAStudentWhoLeavesMakesRoom(t *testing.T) {
	t.Parallel()
	s := openCheckingSchool(t, "--jobs", "1", "--queue", "1")
	ann := s.beginSlowCheck(t, "ann")
	s.check(t, "ann", s.code, "guess.py", "x").Want(t, 75, "", "you have a check under way")
	bob := s.beginSlowCheck(t, "bob")
	bob.stderr.Want(t, "you are number 1 in the queue", 1)
	s.check(t, "cy", s.code, "guess.py", "x").Want(t, 75, "", "too many checks are waiting")
	ann.kill()
	bob.kill()
	s.stderr.Want(t, "outcome=disconnected", 2)
	s.awaitNothingLeft(t)
}

func TestASentProgramReadsNoSecretAndNobodyElsesSource(t *testing.T) {
	t.Parallel()
	s := openCheckingSchool(t)
	paths := []string{filepath.Join(s.data, "hostkeys", "ssh_host_ed25519_key"), filepath.Join(s.data, "classes.db")}
	s.beginSlowCheck(t, "bob")
	sources, _ := filepath.Glob(filepath.Join(s.scratch, "*", "work", "files", "slow.py"))
	paths = append(paths, sources[0])
	program := "import sys\nread = 0\n"
	for _, path := range paths {
		program += fmt.Sprintf("try:\n    open(%q)\n    read += 1\nexcept PermissionError:\n    pass\n", path)
	}
	program += "sys.exit(f'opened {read}')\n"
	run(t, program, "python3", "-").Want(t, 1, "", fmt.Sprint("opened ", len(paths)))
	s.check(t, "eve", s.code, "guess.py", program).Want(t, 1, "opened 0", "")
	s.checker.kill()
	s.awaitNothingLeft(t)
}

func TestKillingEitherServiceLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	s := openCheckingSchool(t)
	player := s.student(t, "player").Begin(t, "range", firstPrompt)
	ann := s.beginSlowCheck(t, "ann")
	s.checker.kill()
	if ann.status() != 75 || strings.Count(ann.stderr.String(), "\n") != 1 {
		t.Error(ann.status(), ann.stderr.String())
	}
	s.awaitNothingLeft(t)
	s.check(t, "ann", s.code, "guess.py", "x").Want(t, 75, "", "not answering")
	player.Finish("1 1 1\n").Want(t, 0, won, "")

	s.startChecker(t)
	s.check(t, "bo", s.code, "guess.py", "x").Want(t, 1, "Your teacher sees", "")
	s.beginSlowCheck(t, "ann")
	s.kill()
	s.awaitNothingLeft(t)
	s.start(t)
	if checks := s.class(t, "checks "+s.code); !strings.Contains(checks, `"bo",,0,10,1,`) || strings.Contains(checks, "ann") {
		t.Error(checks)
	}
	s.check(t, "ann", s.code, "guess.py", "x").Want(t, 1, "NameError", "")
}

func TestAKilledWorkerLeavesNoProgram(t *testing.T) {
	t.Parallel()
	need(t, "pgrep")
	s := openCheckingSchool(t)
	source := save(t, filepath.Join(t.TempDir(), "forks.py"), "import os, time\nos.fork()\nos.fork()\ntime.sleep(99)\n")
	sending := s.ssh("ann@127.0.0.1", "check", s.code, "--file", "g.py")
	ann := background(t, append([]string{"sh", "-c", `exec "$@" < "$0"`, source}, sending...)...)
	eventually(t, "the program has forked", func() bool { return len(s.processes()) >= 4 })
	worker, err := strconv.Atoi(strings.TrimSpace(run(t, "", "pgrep", "-P", strconv.Itoa(s.checker.Process.Pid)).Stdout))
	sshtest.Check(t, err)
	sshtest.Check(t, syscall.Kill(worker, syscall.SIGKILL))
	if ann.status() != 75 {
		t.Error(ann.status(), ann.stderr.String())
	}
	s.awaitNothingLeft(t)
}

func TestTheTeacherSeesWhoIsStuckOnTheHomework(t *testing.T) {
	t.Parallel()
	s := openCheckingSchool(t)
	code := strings.TrimSpace(s.teacher(t).Run(t, "class new hints --roster", "name,id\nAnn Lee,7\nBo Kim,8\n").Stdout)
	ann := regexp.MustCompile(`[A-Z0-9]{12}`).FindString(s.class(t, "roster "+code))
	s.check(t, "x", ann, "guess.py", "print('PRINTED')").Want(t, 1, "Assignment: Choose a maximum", "")
	s.class(t, "homework "+code+" guess")
	view := s.teacher(t).Begin(t, "class checks "+code, "Nobody has checked yet", sshtest.Terminal("xterm", 80, 24))
	s.check(t, "x", ann, "guess.py", "print('PRINTED')").Want(t, 1, "Score: 0 of 10", "")
	press(t, view, "", "1  Your program ends before it reads any answer")
	s.check(t, "x", ann, "guess.c", solution(t, "guess.c")).Want(t, 0, "Score: 10 of 10", "")
	press(t, view, "", "Passing: 1 of the 1 who have checked. Not checked yet: 1.")
	press(t, view, "a", "Student 2")
	const want = `^\x{feff}student,id,score,out of,checks,time,mend first,failed,best\r\n"Ann Lee",7,10,10,2,20\S+Z,"","",10\r\n"Bo Kim",8,,,0,,,,\r\n$`
	if checks := s.class(t, "checks "+code); !regexp.MustCompile(want).MatchString(checks) {
		t.Error(checks)
	}
	s.student(t, "ann").Run(t, "class checks "+code, "").Want(t, 77, "", "only teachers")
	if stored := run(t, "", "sh", "-c", `cat "$0"/classes.db*`, s.data).Stdout; strings.Contains(stored, "PRINTED") {
		t.Error("the database has what a program printed")
	}
}

// BenchmarkChecker has 30 students send at once, while somebody plays and the teacher watches.
func BenchmarkChecker(b *testing.B) {
	type work struct {
		name, program, want string
		status              int
	}
	class := []work{{"guess.py", "hoard = []\nwhile True:\n    hoard.append(bytearray(1 << 20))\n", "FAIL  runs", 1}}
	class = append(class, slices.Repeat([]work{{"guess.py", "while True:\n    pass\n", "FAIL  runs", 1}}, 3)...)
	for _, name := range slices.Repeat([]string{"range.py", "range.cpp"}, 13) {
		class = append(class, work{name, page(b, "acceptance/testdata/programs/"+name), "Score", 0})
	}
	for b.Loop() {
		s := openCheckingSchool(b)
		code := s.newClass(b, "range")
		player := s.student(b, "player").Begin(b, "range --secret 2", firstPrompt)
		player.Answer(b, "1 2", guessPrompt)
		s.teacher(b).Begin(b, "class checks "+code, "Nobody has checked", sshtest.Terminal("xterm", 80, 24))
		begun := time.Now()
		var students sync.WaitGroup
		var waiting atomic.Int64
		waiting.Store(int64(len(class)))
		for i, w := range class {
			students.Go(func() {
				s.check(b, fmt.Sprint("student", i), code, w.name, w.program).Want(b, w.status, w.want, "")
				waiting.Add(-1)
			})
		}
		var answers []time.Duration
		for tick := time.Tick(10 * time.Millisecond); waiting.Load() > 0; <-tick {
			asked := time.Now()
			player.Answer(b, "1", guessPrompt)
			answers = append(answers, time.Since(asked))
		}
		took := time.Since(begun)
		students.Wait()
		sshtest.Check(b, s.checker.Process.Signal(syscall.SIGTERM))
		s.checker.status()
		cpu := s.checker.ProcessState.UserTime() + s.checker.ProcessState.SystemTime()
		slices.Sort(answers)
		b.ReportMetric(took.Seconds(), "seconds")
		b.ReportMetric(took.Seconds()/cpu.Seconds()*float64(runtime.NumCPU()), "times-CPU/cores")
		b.ReportMetric(milliseconds(answers[len(answers)*99/100]), "p99-ms")
	}
}
