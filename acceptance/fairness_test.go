//go:build linux

package acceptance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/sshtest"
)

func fixedAssignment() string { return filepath.Join("testdata", "programs", "fixed.toml") }

func needFaketime(t testing.TB) {
	if found, _ := filepath.Glob("/usr/lib/*/faketime/libfaketime.so.1"); len(found) == 0 {
		missing(t, "libfaketime")
	}
}

func TestAFixedRangeThatIsOffByOneIsCaughtEvenFromTheClock(t *testing.T) {
	t.Parallel()
	needFaketime(t)
	for fault, want := range map[string]string{"": "", "0-99": "100"} {
		_, command := program(t, "fixed.cpp "+fault)
		failures, report := mark(t, fixedAssignment(), command...)
		if !strings.Contains(failures["both-ends"], want) ||
			(want == "") != (len(report.With(check.Passed)) == len(report.Checks)) {
			t.Errorf("%s: %+v", fault, report.Checks)
		}
	}
}

// In the sandbox libfaketime has no shared memory, and some of its settings then do nothing.
func TestTheClockIsShiftedInTheSandboxToo(t *testing.T) {
	t.Parallel()
	needFaketime(t)
	needSandbox(t)
	for _, name := range []string{"hints.cpp", "range.cpp"} {
		rules, command := program(t, name)
		if _, report := mark(t, rules+" --sandbox", command...); len(report.With(check.Passed)) != len(report.Checks) {
			t.Errorf("%s:\n%s", name, report.Text())
		}
	}
}

// Python's sleep raises an error under libfaketime 0.9.10.
func TestAFixedSecretWithAPauseFailsOnlyForItsSecret(t *testing.T) {
	t.Parallel()
	needFaketime(t)
	_, python := program(t, "range.py")
	source := "import time\ntime.sleep(0.001)\n" + strings.Replace(solution(t, "guess.py"), "random.randint(1, 4)", "3", 1)
	path := save(t, filepath.Join(t.TempDir(), "guess.py"), source)
	assignment := save(t, filepath.Join(t.TempDir(), "a.toml"),
		strings.Replace(solution(t, "guess.toml"), "max = 4", "max = 1000", 1))
	if failures, report := mark(t, assignment, python[0], "-S", path); len(failures) != 1 || failures["secret-varies"] == "" {
		t.Error(report.Text())
	}
}

func TestAModelSolutionBecomesAnAutograder(t *testing.T) {
	t.Parallel()
	needFaketime(t)
	_, model := program(t, "fixed.cpp")
	run(t, "", append([]string{"guessh", "assignment", "draft", "--"}, model...)...).
		Want(t, 0, page(t, "acceptance/"+fixedAssignment()), "scores 10 of 10")

	_, model = program(t, "hints.cpp")
	drafted := run(t, "", append([]string{"guessh", "assignment", "draft", "--ask", "max", "--"}, model...)...)
	drafted.Want(t, 0, "{promise}", "")
	run(t, hintsAnswers, "guessh", save(t, filepath.Join(t.TempDir(), "a.toml"), drafted.Stdout), "--secret", "44").
		Want(t, 0, hintsScreen, "")
	run(t, "", append([]string{"guessh", "assignment", "draft", "--"}, model...)...).Want(t, 1, "", "This is what was seen")
}

// slowOnce is a correct game whose very first run is slow in the given way.
func slowOnce(t *testing.T, how string) []string {
	return []string{
		"sh", "-c", `if [ -e "$0" ]; then exec guessh range; fi; : > "$0"; ` + how, filepath.Join(t.TempDir(), "seen"),
	}
}

func TestAPauseIsNotAPrompt(t *testing.T) {
	t.Parallel()
	for _, how := range []string{
		`printf Welcome; sleep 1.5; guessh range | { dd bs=1 count=7 of=/dev/null 2>&-; cat; }`,
		`guessh range | { dd bs=1 count=111 2>&-; sleep 0.02; cat; }`,
	} {
		if failures, _ := mark(t, "range --strict", slowOnce(t, how)...); len(failures) > 0 {
			t.Errorf("%s: %v", how, failures)
		}
	}
}

func TestAChildThatLeavesTheSessionIsNoticedAndEnded(t *testing.T) {
	t.Parallel()
	need(t, "setsid")
	pids := filepath.Join(t.TempDir(), "pids")
	failures, _ := mark(t, "range", "sh", "-c", `(setsid sleep 60 <&- >&- 2>&- & echo $! >> "$0"); exec guessh range`, pids)
	if len(failures) != 1 || !strings.Contains(failures["exit"], "left a child") {
		t.Error(failures)
	}
	started, err := os.ReadFile(pids)
	sshtest.Check(t, err)
	for _, pid := range strings.Fields(string(started)) {
		if command, _ := os.ReadFile("/proc/" + pid + "/cmdline"); strings.HasPrefix(string(command), "sleep") {
			t.Errorf("process %s lives on", pid)
		}
	}
}

func TestManyOpenDescriptorsMakeNoDifference(t *testing.T) {
	t.Parallel()
	const script = `ulimit -n 2000; for n in $(seq 3 1100); do eval "exec $n</dev/null"; done; exec guessh check hints -- guessh hints`
	run(t, "", "bash", "-c", script).Want(t, 0, "11 passed", "")
}

func TestWhatIsNotMarkedGetsOneQuietLine(t *testing.T) {
	t.Parallel()
	rules, command := program(t, "range.cpp")
	_, report := mark(t, rules, command...)
	if text := report.Text(); len(report.Warnings) != 2 || strings.Count(text, "When ") != 2 ||
		strings.Count(text, "\nAlso, at no cost: ") != 1 {
		t.Error(text)
	}
}

// Java's first nextInt(2) stays the same for seconds of neighbouring seeds.
func TestJavaSeededByTheMillisecondPasses(t *testing.T) {
	t.Parallel()
	need(t, "javac")
	rules := strings.Replace(solution(t, "guess.toml"), "max = 4", "", 1) + `ask_max = "Max? "`
	const source = `public class G { public static void main(String[] x) {
		java.util.Scanner in = new java.util.Scanner(System.in);
		System.out.print("Max? ");
		int secret = 1 + new java.util.Random(System.currentTimeMillis()).nextInt(in.nextInt());
		for (int count = 1; ; count++) {
			System.out.print("Número: ");
			int guess = in.nextInt();
			if (guess == secret) { System.out.println("Yes, in " + count + "."); return; }
			System.out.println(guess < secret ? "Up." : "Down.");
		}
	} }`
	folder := folderOf(t, map[string]string{"a.toml": rules, "G.java": source})
	run(t, "", "guessh", "check", folder+"/a.toml", "--source", "--", folder+"/G.java").Want(t, 0, "8 passed, 0 failed\n", "")
}
