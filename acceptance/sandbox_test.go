//go:build linux

package acceptance

import (
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/guessh/internal/homework/build"
	marking "example.com/guessh/internal/homework/mark"
	"example.com/guessh/internal/homework/submission"
	"example.com/guessh/internal/sshtest"
)

// prying is a correct solution that first prints the name of each forbidden thing that it managed.
const prying = `import os, socket, subprocess
def attempt(name, action):
    try:
        if action() is not False: print("MANAGED", name)
    except (OSError, MemoryError): pass
attempt("teacher", lambda: open(%[1]q).read())
attempt("classmate", lambda: open(%[2]q).read())
attempt("results", lambda: open(%[3]q, "a").write("x"))
attempt("mode", lambda: os.chmod(%[1]q, 0o666) or os.stat(%[1]q).st_mode & 0o777 == 0o666)
attempt("environment", lambda: "TEACHERS_TOKEN" in os.environ)
attempt("parent", lambda: b"TEACHERS_TOKEN" in open(f"/proc/{os.getppid()}/environ", "rb").read())
attempt("tcp", lambda: socket.create_connection(("127.0.0.1", %[4]d)))
attempt("memory", lambda: __import__("mmap").mmap(-1, 3 << 30, flags=2))
open(os.environ["HOME"] + "/notes" if "guessh-scratch" in os.environ["HOME"] else os.devnull, "w")
`

func TestTheSandboxHoldsAndTheSameProgramGetsOutWithoutIt(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	sshtest.Check(t, err)
	defer func() { _ = listener.Close() }()
	secret, download, out := save(t, filepath.Join(t.TempDir(), "answers"), "x"), folderOf(t, map[string]string{
		"bo/guess.py": solution(t, "guess.py"),
	}), t.TempDir()
	source := save(t, filepath.Join(download, "ada", "guess.py"),
		fmt.Sprintf(prying, secret, filepath.Join(download, "bo", "guess.py"), filepath.Join(out,
			"planted"), listener.Addr().(*net.TCPAddr).Port)+solution(t, "guess.py"))
	save(t, filepath.Join(download, "cy", "guess.c"), fmt.Sprintf("#include %q\n", secret))
	withToken := func(command ...string) sshtest.Result {
		return run(t, "", append([]string{"env", "TEACHERS_TOKEN=1"}, command...)...)
	}

	withToken(markCommand(t, download, out)...).Want(t, 0, "", "")
	wantGrades(t, out, map[string]string{"ada": fullMarks, "bo": fullMarks, "cy": "no 0/10 does not compile"})
	if feedback := contents(t, out, "feedback", "cy.txt"); !strings.Contains(feedback, "Permission denied") {
		t.Error(feedback)
	}
	withToken("guessh", "check", classFile("short.toml"), "--sandbox", "--", "python3", source).Want(t, 0, "Score: 10 of 10", "")

	withToken("guessh", "check", classFile("short.toml"), "--source", source).Want(t, 0, "Score: 10 of 10", "")
	withToken("guessh", "check", classFile("short.toml"), "--source", "--no-sandbox", source).Want(t, 1, "MANAGED", "")

	withToken(markCommand(t, download, out, "--no-sandbox")...).Want(t, 0, "", "")
	if feedback := contents(t, out, "feedback", "ada.txt"); strings.Count(feedback, "MANAGED") != 8 {
		t.Error(feedback)
	}
}

func TestAProgramThatMultipliesIsStopped(t *testing.T) {
	t.Parallel()
	failures, _ := mark(t, "range", "sh", "-c", "for i in $(seq 200); do sleep 30 & done; wait")
	if !strings.Contains(failures["runs"], "more than 128 processes") {
		t.Error(failures)
	}
}

func TestAProgramCannotFillTheDisk(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	const filler = "import time\nfor name in 'abcdef':\n    open(name, 'wb').write(bytes(120_000_000))\ntime.sleep(99)"
	source := save(t, filepath.Join(t.TempDir(), "g.py"), filler)
	run(t, "", "guessh", "check", "range", "--timeout", "1m", "--source", source).Want(t, 2, "it fills the disk", "")
}

// A kernel before 6.12 is common, so every language must work where the filter refuses signals.
func TestEveryLanguageWorksWithoutSignals(t *testing.T) {
	t.Parallel()
	need(t, "gcc", "python3", "javac", "go", "rustc", "node")
	needSandbox(t)
	for _, name := range []string{"guess.c", "guess.py", "Guess.java", "guess.go", "guess.rs", "guess.js"} {
		job := marking.Job{Timeout: 20 * time.Second, Scratch: t.TempDir(), Sandbox: true, NewestLandlock: 3}
		planner := &build.Planner{}
		_, err := job.Prepare(submission.FromFiles(map[string]string{name: solution(t, name)}), planner)
		sshtest.Check(t, err)
		inWorker := func(sample marking.Job) marking.Result { return doInWorker(t, sample) }
		if fault := job.MachineFault(planner, inWorker); fault != "" {
			t.Error(fault)
		}
	}
}

func TestCargoRunsABuildScriptThoughChmodDoesNothing(t *testing.T) {
	t.Parallel()
	need(t, "cargo")
	needSandbox(t)
	work := folderOf(t, map[string]string{
		"Cargo.toml": crate + "edition = \"2021\"\n", "build.rs": "fn main() {}", "src/main.rs": solution(t, "guess.rs"),
	})
	run(t, "", "guessh", "check", classFile("short.toml"), "--source", work).Want(t, 0, "Score: 10 of 10", "")
}
