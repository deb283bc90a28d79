//go:build linux || darwin

package acceptance

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/sshtest"
)

// mark runs "guessh check" with JSON output, and returns each failed check's detail.
func mark(t *testing.T, options string, program ...string) (failures map[string]string, report check.Report) {
	t.Helper()
	got := run(t, "", slices.Concat([]string{
		"guessh", "check", "--format=json",
	}, strings.Fields(options), []string{"--"}, program)...)
	sshtest.Check(t, json.Unmarshal([]byte(got.Stdout), &report))
	failures = map[string]string{}
	for _, c := range report.Checks {
		if c.Status == "failed" {
			failures[string(c.Name)] = c.Detail
		}
	}
	if passed := len(failures) == 0; report.Passed != passed || (got.Status == 0) != passed || got.Status > 1 {
		t.Fatalf("status %d for:\n%s%s", got.Status, got.Stdout, got.Stderr)
	}
	return failures, report
}

var compilations sync.Map // each program is compiled once for all tests

// program returns the command that runs one of testdata/programs, such as "range.cpp unsigned".
func program(t testing.TB, name string) (rules string, command []string) {
	t.Helper()
	words := strings.Fields(name)
	rules, language, _ := strings.Cut(words[0], ".")
	source := filepath.Join("testdata", "programs", words[0])
	if language == "py" {
		// A version manager's python3 is a slow script in front of the real one, and -S spares it its packages.
		python := run(t, "", "python3", "-S", "-c", "import sys; print(sys.executable, end='')").Stdout
		return rules, append([]string{python, "-S", source}, words[1:]...)
	}
	binary := filepath.Join(os.Getenv("GUESSH_TEST_BIN"), words[0]+".out")
	compile, _ := compilations.LoadOrStore(binary, new(sync.Once))
	compile.(*sync.Once).Do(func() { run(t, "", "g++", "-o", binary, source).Want(t, 0, "", "") })
	return rules, append([]string{binary}, words[1:]...)
}

func wantEveryCheckPassed(t *testing.T, options string, program ...string) {
	t.Helper()
	_, report := mark(t, options, program...)
	if len(report.Checks) == 0 || len(report.With(check.Passed)) != len(report.Checks) {
		t.Errorf("%s: %+v", program, report)
	}
}

func TestCorrectProgramsPass(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"range.cpp", "range.py", "hints.cpp", "hints.py", "classic.cpp", "classic.py"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rules, command := program(t, name)
			wantEveryCheckPassed(t, rules, command...)
		})
	}
}

func TestGuesshPassesItsOwnChecksStrictly(t *testing.T) {
	t.Parallel()
	need(t, "ssh")
	server := serve(t)
	chatty := slices.Concat([]string{"ssh", "-o", "LogLevel=VERBOSE"}, server.ssh()[1:])
	for _, test := range []struct {
		rules   string
		command []string
	}{
		{"range", []string{"guessh", "range"}},
		{"hints", slices.Concat(chatty, []string{"127.0.0.1", "hints"})},
		{"classic", server.ssh("-t", "127.0.0.1", "classic")},
	} {
		wantEveryCheckPassed(t, test.rules+" --strict", test.command...)
	}
}

// These faults need a real compiler or process. Package check tries the others in-process.
func TestEachFaultFailsTheCheckThatNamesIt(t *testing.T) {
	t.Parallel()
	// also lists checks that the same fault may rightly fail.
	for _, test := range []struct{ program, check, says, also string }{
		{"range.cpp never-max", "both-ends", "never the largest number", "equal-ends"},
		{"range.cpp unsigned", "negative", "No ", ""},
		{"range.cpp zero-wins", "zero", "a win before any guess", "negative"},
		{"range.cpp late-prompt", "prompts", "without showing its prompt", ""},
		{"range.py status", "exit", "exited with status 3", ""},
		{"range.py child", "exit", "left a child process", ""},
		{"range.cpp float", "result", "1e+06", ""},
		{"range.py linger", "exit", "did not exit", ""},
	} {
		t.Run(test.program, func(t *testing.T) {
			t.Parallel()
			rules, command := program(t, test.program)
			failures, report := mark(t, rules+" --timeout 3s", command...)
			if hidden := append(report.With(check.Skipped), report.With(check.Undecided)...); len(hidden) > 0 && test.also == "" {
				t.Errorf("the fault hides %+v", hidden)
			}
			for _, also := range strings.Fields(test.also) {
				delete(failures, also)
			}
			if len(failures) != 1 || !strings.Contains(strings.Join(strings.Fields(failures[test.check]), " "), test.says) {
				t.Errorf("want only %s, saying %q; got %v", test.check, test.says, failures)
			}
		})
	}
}

func TestRewordingHidesNoVerdictOnTheLogic(t *testing.T) {
	t.Parallel()
	rules, command := program(t, "range.py prompt reply count")
	failures, report := mark(t, rules, command...)
	skipped := slices.ContainsFunc(report.Checks, func(c check.Check) bool { return c.Status == "skipped" })
	if len(failures) != 2 || failures["text"] == "" || failures["result"] == "" || skipped {
		t.Errorf("%+v", report.Checks)
	}
}

func TestStrictShowsTheWhitespace(t *testing.T) {
	t.Parallel()
	rules, command := program(t, "range.py")
	failures, _ := mark(t, rules+" --strict", command...)
	want := `> Please·provide·the·smallest·number:
  Expected:
  Please·provide·the·smallest·number:·⏎
                                     ^
`
	if len(failures) != 1 || !strings.Contains(failures["text"], want) {
		t.Error(failures)
	}
}

func TestUnrulyProgramsAreStoppedAndNamed(t *testing.T) {
	t.Parallel()
	need(t, "sh", "sleep", "yes", "tr")
	const prompt = `printf "What's the maximum random number value: "; `
	for script, says := range map[string]string{
		"sleep 50":                     "hangs",
		"while :; do :; done":          "hangs",
		"trap '' TERM HUP; sleep 50":   "hangs",
		"kill -SEGV $$":                "crashed (segmentation fault)",
		"echo oops >&2; exit 7":        "oops\n",
		"yes":                          "floods",
		"yes >&2":                      "floods",
		"yes | tr -d '\n'":             "floods",
		prompt + "exec <&-; sleep 50":  "closed its input",
		prompt + "exec >&-; read -r x": "before the game was over",
	} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			if strings.Contains(says, "closed") && runtime.GOOS != "linux" {
				t.Skip("needs /proc")
			}
			// The child holds the pipe open for as long as it lives.
			pipe := filepath.Join(t.TempDir(), "pipe")
			sshtest.Check(t, syscall.Mkfifo(pipe, 0o600))

			failures, _ := mark(t, "hints --timeout 1s", "sh", "-c", `exec 3<>"$0"; sleep 100 & `+script, pipe)
			if detail := failures["runs"]; !strings.Contains(detail, says) || len(detail) > 4000 {
				t.Errorf("want %q; got %v", says, failures)
			}
			reader, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
			sshtest.Check(t, err)
			defer func() { _ = reader.Close() }()
			_ = reader.SetDeadline(time.Now().Add(sshtest.Patience)) // macOS has none for a pipe, and fails the read at once
			if _, err := reader.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
				t.Error("the program's child is still running:", err)
			}
		})
	}
}

func TestEveryFormatIsWholeAndEscaped(t *testing.T) {
	t.Parallel()
	need(t, "printf")
	nasty := []string{"printf", `\033[2J]]></failure>"\377\000\302\233\342\200\256`}
	for status, command := range map[int][]string{1: nasty, 2: {"./no-such-program"}} {
		reports := map[string]string{}
		for _, format := range []string{"text", "json", "junit", "gradescope"} {
			got := run(t, "", slices.Concat([]string{"guessh", "check", "range", "--format", format, "--"}, command)...)
			got.Want(t, status, map[int]string{1: "before it read any answer", 2: "no-such-program"}[status], "")
			reports[format] = got.Stdout
			if !utf8.ValidString(got.Stdout) || strings.ContainsAny(got.Stdout, "\x1b\x00\u009b\u202e") ||
				status == 1 && !strings.Contains(got.Stdout, `\x1b[2J`) {
				t.Errorf("%s is not escaped: %q", format, got.Stdout)
			}
		}
		var junit struct {
			Failures []string `xml:"testcase>failure"`
			Errors   []string `xml:"testcase>error"`
		}
		var scores [2]struct{ Score *float64 }
		sshtest.Check(t, xml.Unmarshal([]byte(reports["junit"]), &junit))
		sshtest.Check(t, json.Unmarshal([]byte(reports["json"]), &scores[0]))
		sshtest.Check(t, json.Unmarshal([]byte(reports["gradescope"]), &scores[1]))
		hasScore := status == 1
		if (scores[0].Score != nil) != hasScore || (scores[1].Score != nil) != hasScore ||
			len(junit.Failures) != 2-status || len(junit.Errors) != status-1 {
			t.Errorf("%+v\n%+v", junit, reports)
		}
	}
}

func TestLocalToolsCannotBeReachedOverSSH(t *testing.T) {
	t.Parallel()
	client := sshtest.Connect(t, serve(t).address, "ann")
	marker := filepath.Join(t.TempDir(), "ran")
	client.Run(t, "check hints --strict -- touch "+marker, "").Want(t, 2, "guessh check hints -- ", "nothing was checked")
	if _, err := os.Stat(marker); err == nil {
		t.Error("the server ran a program")
	}
	for _, command := range []string{"assignment draft -- true", "mark", "serve", "health"} {
		client.Run(t, command, "").Want(t, 2, "", "unknown command")
	}
}
