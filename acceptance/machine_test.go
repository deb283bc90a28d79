//go:build linux

package acceptance

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/homework/build"
	marking "example.com/guessh/internal/homework/mark"
	"example.com/guessh/internal/homework/submission"
	"example.com/guessh/internal/sshtest"
)

const crate = "[package]\nname = \"guess\"\nversion = \"0.1.0\"\n"

func TestValidCodeBuildsAndWhatCannotBeTriedHasNoScore(t *testing.T) {
	t.Parallel()
	need(t, "gcc", "g++", "python3", "javac", "go", "rustc", "node")
	c, rust := solution(t, "guess.c"), solution(t, "guess.rs")
	download := folderOf(t, map[string]string{
		"cpp20/g.cpp":    "template <class T> concept Any = true;\n" + c,
		"cpp11/g.cpp":    "void old() throw(int) {}\nint concept;\n" + c,
		"notime/g.c":     strings.Replace(c, "getpid()", "getpid() + time(0)", 1) + "typedef int bool;\n",
		"scanfs/g.c":     strings.Replace(c, "scanf(", "scanf_s(", 1),
		"module/go.mod":  "module example.com/g\n",
		"module/main.go": "package main\n\nimport \"example.com/g/play\"\n\nfunc main() { play.Main() }\n",
		"module/play/p.go": strings.NewReplacer("package main", "package play", "func main", "func Main").
			Replace(solution(t, "guess.go")),
		"rust2015/src/main.rs": rust + "fn _old() { let async = 1; }\n", "rust2015/Cargo.toml": crate + "edition = \"2015\"\n",
		"rust2099/src/main.rs": rust, "rust2099/Cargo.toml": crate + "edition = \"2099\"\n",
		"cls/g.py":        "import os\nos.system('cls')\n" + solution(t, "guess.py"),
		"tty/g.js":        "require('fs').openSync('/dev/tty', 'r')",
		"short/Game.java": "void main() { IO.println(nothing); }",
	})
	out := t.TempDir()
	run(t, "", markCommand(t, download, out)...).Want(t, 0, "", "")
	wantGrades(t, out, map[string]string{
		"cpp20": fullMarks, "cpp11": fullMarks, "notime": fullMarks, "scanfs": fullMarks, "module": fullMarks, "cls": fullMarks,
		"rust2015": fullMarks, "rust2099": "no /10 .*in Rust 2099 fails on this machine", "tty": "no /10 .*node:readline",
		"short": "no 0/10 does not compile",
	})
}

// compilerIn puts a gcc first on the PATH that runs a script before the real one.
func compilerIn(t *testing.T, folder, script string) []string {
	real, err := exec.LookPath("gcc")
	sshtest.Check(t, err)
	path := save(t, filepath.Join(folder, "bin", "gcc"), "#!/bin/sh\n"+script+"\nexec "+real+" \"$@\"\n")
	sshtest.Check(t, os.Chmod(path, 0o700))
	return []string{"env", "PATH=" + filepath.Dir(path) + ":" + os.Getenv("PATH")}
}

func TestABrokenMachineGivesNoScoreUntilItIsMended(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	tools, out := t.TempDir(), t.TempDir()
	library := save(t, filepath.Join(tools, "sibling", "libcc"), "")
	download := folderOf(t, map[string]string{
		"ada.c": solution(t, "guess.c"), "bo.c": solution(t, "guess.c") + "\n", "cy.c": "oops",
	})
	marked := run(t, "", append(compilerIn(t, tools, "cat "+library+" || exit"), markCommand(t, download, out)...)...)
	marked.Want(t, 0, "denied", "")
	wantGrades(t, out, map[string]string{"ada": "no /10 .*tiny correct program in C", "bo": "no /10", "cy": "no /10"})

	mended := append(compilerIn(t, tools, ""), markCommand(t, download, out)...)
	run(t, "", mended...).Want(t, 0, "Marked 3 of 3 submissions.", "")
	wantGrades(t, out, map[string]string{"ada": fullMarks, "bo": fullMarks, "cy": "no 0/10 does not compile"})

	mended[4] = save(t, filepath.Join(t.TempDir(), "guess.toml"), solution(t, "guess.toml")+
		"[marking.points]\nruns = 0\ntext = 5\n")
	run(t, "", mended...).Want(t, 0, "(3 unchanged, and not run again)", "")
	wantGrades(t, out, map[string]string{"ada": "no 11/11", "bo": "no 11/11", "cy": "no 0/11 does not compile"})
	compilerIn(t, tools, "# a newer one")
	run(t, "", mended...).Want(t, 0, "Marked 3 of 3 submissions.", "")
}

func TestTooLittleMemoryIsNobodysZero(t *testing.T) {
	t.Parallel()
	need(t, "g++", "prlimit")
	tools, out := t.TempDir(), t.TempDir()
	compilerIn(t, tools, "")
	gpp, _ := exec.LookPath("g++")
	limited := save(t, filepath.Join(tools, "bin", "g++"), "#!/bin/sh\nexec prlimit --data=40000000 "+gpp+" \"$@\"\n")
	sshtest.Check(t, os.Chmod(limited, 0o700))
	download := folderOf(t, map[string]string{"ada.cpp": "#include <iostream>\n#include <random>\n" + solution(t, "guess.c")})
	run(t, "", append(compilerIn(t, tools, ""), markCommand(t, download, out)...)...).Want(t, 0, "memory", "")
	wantGrades(t, out, map[string]string{"ada": "no /10 .*tiny correct program in C"})
}

func TestAFailureUnderLoadIsTriedAgainAlone(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	tools, out := t.TempDir(), t.TempDir()
	onlyTheSecondTime := fmt.Sprintf(`case "$*" in *ada.c*) mkdir %s/tried && echo out of threads && exit 1; esac`, tools)
	download := folderOf(t, map[string]string{"ada.c": solution(t, "guess.c"), "bo.c": solution(t, "guess.c") + "\n"})
	run(t, "", append(compilerIn(t, tools, onlyTheSecondTime), markCommand(t, download, out, "--no-sandbox")...)...).
		Want(t, 0, "", "")
	wantGrades(t, out, map[string]string{"ada": fullMarks, "bo": fullMarks})
	if _, err := os.Stat(filepath.Join(tools, "tried")); err != nil {
		t.Error(err)
	}
}

// doInWorker is what mark does with a job.
func doInWorker(t *testing.T, job marking.Job) (result marking.Result) {
	worker := exec.Command("guessh", marking.WorkerFlag)
	input, err := worker.StdinPipe()
	sshtest.Check(t, err)
	go func() { _ = json.NewEncoder(input).Encode(job) }()
	output, err := worker.Output()
	sshtest.Check(t, err)
	sshtest.Check(t, json.Unmarshal(output, &result))
	return result
}

func TestARustCrateIsNoZeroUnderTheFirstLandlock(t *testing.T) {
	t.Parallel()
	need(t, "rustc")
	needSandbox(t)
	file, err := assignment.Load(classFile("guess.toml"))
	sshtest.Check(t, err)
	job := marking.Job{
		Assignment: file.Assignment, Timeout: 5 * time.Second, Scratch: t.TempDir(), Sandbox: true, NewestLandlock: 1,
	}
	work := submission.FromFiles(map[string]string{
		"Cargo.toml": crate + "edition = \"2021\"\n", "src/lib.rs": "pub fn f() {}", "src/main.rs": solution(t, "guess.rs"),
	})
	planner := &build.Planner{}
	_, err = job.Prepare(work, planner)
	sshtest.Check(t, err)
	result := doInWorker(t, job)
	isMarked := result.Report != nil && result.Report.Passed
	if !isMarked && job.MachineFault(planner, func(sample marking.Job) marking.Result { return doInWorker(t, sample) }) == "" {
		t.Errorf("%+v", result.Report)
	}
}

func TestAPauseIsNotAPromptWhereSystemCallsCannotBeSeen(t *testing.T) {
	t.Parallel()
	need(t, "gcc", "setpriv")
	const pauseOnce = `prctl(PR_SET_DUMPABLE, 0);
		puts("Hello.");
		if (mkdir(getenv("SEEN"), 0700) == 0) usleep(1500000);
		srand(`
	folder := folderOf(t, map[string]string{
		"g.c": "#include <sys/prctl.h>\n#include <sys/stat.h>\n" +
			strings.Replace(solution(t, "guess.c"), "srand(", pauseOnce, 1),
		"g.toml": solution(t, "guess.toml") + "welcome = \"Hello.\\n\"\n",
	})
	command := []string{
		"env", "SEEN=" + folder + "/seen", "guessh", "check", folder + "/g.toml", "--source", "--", folder + "/g.c",
	}
	if os.Geteuid() == 0 { // who sees everything
		command = append([]string{"setpriv", "--bounding-set=-sys_ptrace"}, command...)
	}
	run(t, "", command...).Want(t, 0, "Score: 10 of 10", "")
}

func TestKillingMarkEndsTheProgramsAndTheNextRunClearsUp(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGQUIT} {
		pipe, temporary := filepath.Join(t.TempDir(), "pipe"), t.TempDir()
		sshtest.Check(t, syscall.Mkfifo(pipe, 0o600))
		download := folderOf(t, map[string]string{"ada.py": fmt.Sprintf("held = open(%q, 'w')\nwhile True: pass", pipe)})
		command := markCommand(t, download, t.TempDir(), "--timeout", "1h", "--no-sandbox")
		group := exec.Command(command[0], command[1:]...)
		group.Env, group.SysProcAttr = append(os.Environ(), "TMPDIR="+temporary), &syscall.SysProcAttr{Setpgid: true}
		sshtest.Check(t, group.Start())
		held, err := os.Open(pipe) // once the program is running
		sshtest.Check(t, err)
		sshtest.Check(t, syscall.Kill(-group.Process.Pid, signal))
		_ = group.Wait() // it was killed
		sshtest.Check(t, held.SetReadDeadline(time.Now().Add(sshtest.Patience)))
		if _, err := io.ReadAll(held); err != nil {
			t.Fatal("the program lives on: ", err)
		}
		next := markCommand(t, folderOf(t, map[string]string{"ada.txt": ""}), t.TempDir())
		run(t, "", append([]string{"env", "TMPDIR=" + temporary}, next...)...).Want(t, 0, "", "")
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("after %v, %v is left", signal, left)
		}
	}
}

func TestOnlyWordsThatAreNotPlainGoToTheTeacher(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	c, out := solution(t, "guess.c"), t.TempDir()
	download := folderOf(t, map[string]string{
		"ada.c": strings.Replace(c, "Up.", "Too high!", 1), "bo.c": strings.Replace(c, "Up.", "Less!", 1),
		"di.c": strings.Replace(c, "guess;", `guess; fprintf(stderr, "%d\n", secret);`, 1),
	})
	run(t, "", markCommand(t, download, out)...).Want(t, 0, `"Less!" for a low guess`, "")
	wantGrades(t, out, map[string]string{"ada": "no 5/10", "bo": "no 9.5/10", "di": "no 8.5/10"})
}
