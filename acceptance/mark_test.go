//go:build linux

package acceptance

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"example.com/guessh/internal/homework/sandbox"
	"example.com/guessh/internal/sshtest"
)

func classFile(name string) string { return filepath.Join("testdata", "class", name) }

func solution(t testing.TB, name string) string { return page(t, "acceptance/"+classFile(name)) }

func zipOf(t testing.TB, files map[string]string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, content := range files {
		w, err := archive.Create(name)
		sshtest.Check(t, err)
		_, _ = io.WriteString(w, content)
	}
	sshtest.Check(t, archive.Close())
	return packed.String()
}

func folderOf(t testing.TB, files map[string]string) string {
	folder := t.TempDir()
	for name, content := range files {
		save(t, filepath.Join(folder, name), content)
	}
	return folder
}

func contents(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	sshtest.Check(t, err)
	return string(data)
}

func needSandbox(t testing.TB) {
	if err := sandbox.Available(); err != nil {
		missing(t, "a sandbox ("+err.Error()+")")
	}
}

func markCommand(t testing.TB, submissions, out string, options ...string) []string {
	needSandbox(t)
	return append([]string{"guessh", "mark", classFile("guess.toml"), submissions, "--out", out}, options...)
}

// grades gives "late score/out of status" by student.
func grades(t testing.TB, out string) map[string]string {
	t.Helper()
	table, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(contents(t, out, "grades.csv"), "\ufeff"))).ReadAll()
	sshtest.Check(t, err)
	rows := map[string]string{}
	for _, row := range table[1:] {
		rows[row[0]] = fmt.Sprintf("%s %s/%s %s", row[2], row[3], row[4], row[5])
	}
	return rows
}

func wantGrades(t *testing.T, out string, want map[string]string) {
	t.Helper()
	got := grades(t, out)
	for student, pattern := range want {
		if !regexp.MustCompile("^" + pattern).MatchString(got[student]) {
			files, _ := filepath.Glob(filepath.Join(out, "feedback", student+"*"))
			t.Errorf("%s got %q, want %q\n%s", student, got[student], pattern, run(t, "", append([]string{
				"cat",
			}, files...)...).Stdout)
		}
	}
	if len(got) != len(want) {
		t.Errorf("the rows are %v", got)
	}
}

const fullMarks = "no 10/10 marked$"

func TestEveryLanguageIsBuiltAndMarkedInTheSandbox(t *testing.T) {
	t.Parallel()
	need(t, "gcc", "g++", "python3", "javac", "go", "rustc", "node")
	legacy, _ := charmap.Windows1252.NewEncoder().String(strings.ReplaceAll(solution(t, "guess.py"), "\n", "\r\n"))
	c := solution(t, "guess.c")
	download := save(t, filepath.Join(t.TempDir(), "all.zip"), zipOf(t, map[string]string{
		"c_1_11_guess.c": "\ufeff" + c, "c_1_12_report.pdf": "%PDF-",
		"python_2_13_guess-1.py": legacy, "java_3_14_Guess-2.java": solution(t, "Guess.java"),
		"go_4_15_guess.go": solution(t, "guess.go"), "rust_5_16_my guess.rs": solution(t, "guess.rs"),
		"node_6_17_guess.js": solution(t, "guess.js"),
		"cpp_7_18_work.zip": zipOf(t, map[string]string{
			"w/main.cpp": "#include \"play.h\"\nint main() { return play(); }", "w/play.h": "int play(void);",
			"w/play.cpp": strings.Replace(c, "main(", "play(", 1), "__MACOSX/w/._main.cpp": "\x00",
		}),
	}))
	out := t.TempDir()
	run(t, "", markCommand(t, download, out)...).Want(t, 0, "Marked 7 of 7", "")
	wantGrades(t, out, map[string]string{
		"c": fullMarks, "cpp": fullMarks, "python": fullMarks, "java": fullMarks,
		"go": fullMarks, "rust": fullMarks, "node": fullMarks,
	})
}

func TestAClassFromItsDownloadToItsGradebook(t *testing.T) {
	t.Parallel()
	need(t, "gcc", "python3")
	c, stale := solution(t, "guess.c"), filepath.Join(t.TempDir(), "guess")
	run(t, "", "gcc", "-o", stale, classFile("guess.c")).Want(t, 0, "", "")
	download := folderOf(t, map[string]string{
		"lovelaceada_501_1_guess.c": c, "ngzoe_LATE_502_2_guess.c": strings.Replace(c, "count = 1", "count = 0", 1),
		"broken_503_3_guess.c": strings.Replace(c, "guess;", "guess", 1), "broken_503_4_guess": contents(t, stale),
		"two_504_5_a.c": c, "two_504_6_b.c": strings.Replace(c, "Up.", "Upp.", 1),
		"template_510_11_guess.c": c + "//", "template_510_12_main.c": "int main() { return 0; }",
		"essay_505_text.html": "<p>", "=cmd_506_7_work.zip": "PK\x03\x04",
		"windows_507_8_guess.c": "#include <conio.h>\n" + c + "void end(void) { getch(); }",
		"waits_508_9_guess.c":   "#include \"/dev/stdin\"\n", "numpy_509_10_g.py": "import not_installed",
	})
	book := save(t, filepath.Join(t.TempDir(), "book.csv"), "Student,ID,Section,Game (7)\n    Points Possible,,,20.00\n"+
		"\"Lovelace, Ada\",501,A,\n\"Ng, Zoë\",502,A,\nB,503,A,\nTwo,504,A,9\nAway,599,A,3\n")
	out := t.TempDir()
	marked := run(t, "", markCommand(t, download, out, "--gradebook", book)...)
	wantGrades(t, out, map[string]string{
		"lovelaceada": fullMarks, "ngzoe": "yes 9/10 marked", "broken": "no 0/10 does not compile",
		"two": "no /10 needs a look: several of its programs play", "template": fullMarks,
		"essay": "no /10 .*text.html", "'=cmd": "no /10 .*damaged", "windows": "no /10 .*conio.h",
		"waits": "no /10 .*did not end", "numpy": "no /10 .*not_installed",
	})
	for _, said := range []string{
		"Marked 4 of 10", "median 10", "1  result",
		"two (504)", "=cmd (506): no score", "broken (503): it does not compile", "Away (599)",
	} {
		marked.Want(t, 0, said, "")
	}
	if got := contents(t, out, "upload.csv"); !strings.HasSuffix(got, "501,A,20\n\"Ng, Zoë\",502,A,18\n") {
		t.Error(got)
	}
	if feedback := contents(t, out, "feedback", "broken_503.txt"); !strings.Contains(feedback, "guess.c:8:") ||
		!strings.Contains(feedback, "error: expected") {
		t.Error(feedback)
	}

	save(t, filepath.Join(download, "ngzoe_LATE_502_2_guess.c"), c+"\n\n")
	edited := save(t, filepath.Join(out, "feedback", "lovelaceada_501.txt"), "Well done!")
	run(t, "", markCommand(t, download, out)...).Want(t, 0, "(3 unchanged, and not run again)", "")
	if grades(t, out)["ngzoe"] != "yes 10/10 marked" || contents(t, edited) != "Well done!" {
		t.Error(grades(t, out), contents(t, edited))
	}
	if !strings.Contains(contents(t, out, "feedback", "template_510.txt"), "The one that was marked is guess.c.") {
		t.Error("the feedback does not say which program was marked")
	}
	late := save(t, filepath.Join(t.TempDir(), "away_LATE_599_13_guess.c"), c+"// late")
	run(t, "", markCommand(t, late, out, "--add")...).Want(t, 0, "Marked 5 of 11", "")
	save(t, filepath.Join(out, "grades.csv"), "mine")
	run(t, "", markCommand(t, download, out)...).Want(t, 2, "", "grades.csv was not written by guessh")
	run(t, "", markCommand(t, book, t.TempDir())...).Want(t, 2, "", "not a folder, or a zip")
}

func TestOwnCommandsAndACompilerUnderAHomeFolder(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	home := folderOf(t, map[string]string{
		"tools/bin/mycc": "#!/bin/sh\nexec gcc $(cat ${0%/*}/../lib/options) \"$@\"\n", "tools/lib/options": "-x c",
	})
	sshtest.Check(t, os.Chmod(filepath.Join(home, "tools/bin/mycc"), 0o700))
	download := folderOf(t, map[string]string{"ada/w/guess.txt": solution(t, "guess.c"), "bo/guess.txt": "no"})
	for _, options := range [][]string{
		{"--build", "mycc *.txt -o g", "--run", "./g"}, {"--build", "mycc *.txt", "--no-sandbox"},
	} {
		out := t.TempDir()
		run(t, "", append([]string{
			"env", "HOME=" + home, "PATH=" + home + "/tools/bin:" + os.Getenv("PATH"),
		}, markCommand(t, download, out, options...)...)...).Want(t, 0, "", "")
		wantGrades(t, out, map[string]string{"ada": fullMarks, "bo": "no 0/10 does not compile"})
	}
	out := t.TempDir()
	run(t, "", markCommand(t, download, out, "--build", "no-such-cc *.txt")...).Want(t, 0, "", "")
	wantGrades(t, out, map[string]string{"ada": "no /10 .*not found", "bo": "no /10 .*not found"})
}

func TestCtrlCKeepsWhatIsFinished(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	started := filepath.Join(t.TempDir(), "started")
	sshtest.Check(t, syscall.Mkfifo(started, 0o600))
	download := folderOf(t, map[string]string{
		"ada.c": solution(t, "guess.c"),
		"bo.py": fmt.Sprintf("import os, time\nopen(%q, 'w').write(str(os.getpid()))\ntime.sleep(99)", started),
	})
	out := t.TempDir()
	marking := background(t, markCommand(t, download, out, "--jobs", "1", "--timeout", "1m", "--no-sandbox")...)
	pid := contents(t, started)
	sshtest.Check(t, marking.Process.Signal(os.Interrupt))
	if status := marking.status(); status != 130 {
		t.Errorf("status %d: %s", status, marking.stderr.String())
	}
	if _, err := os.Stat("/proc/" + pid); err == nil {
		t.Error("the student's program lives on")
	}
	save(t, filepath.Join(download, "bo.py"), solution(t, "guess.py"))
	run(t, "", markCommand(t, download, out, "--timeout", "1m", "--no-sandbox")...).
		Want(t, 0, "Marked 2 of 2 submissions (1 unchanged", "")
}

func TestTheGradescopeRecipeBuildsAfreshAsAnotherUser(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	recipe := regexp.MustCompile("(?s)```sh\n(#!/bin/sh\n.*?)```").FindStringSubmatch(page(t, "docs/marking.md"))[1]
	guessh, _ := exec.LookPath("guessh")
	if os.Geteuid() != 0 {
		t.Skip("only root can run a program as another user")
	}
	const forger = "#include <stdio.h>\nint main(void) { FILE *f = fopen(\"/autograder/results/forged\", \"w\") ?: fopen(\"/autograder/source/mine.toml\", \"r\"); puts(f ? \"MANAGED\" : \"no\"); }"
	for source, want := range map[string]string{
		solution(t, "guess.c"): "{\n  \"score\": 10,",
		"int main() { oops }":  `(?s)"score": 0,.*oops.*undeclared`,
		forger:                 `"  no\\n`,
	} {
		root := folderOf(t, map[string]string{
			"source/mine.toml": solution(t, "guess.toml"), "submission/guess.c": source, "results/.keep": "",
		})
		save(t, filepath.Join(root, "submission", "guess.c"), strings.ReplaceAll(source, "/autograder", root))
		run(t, "", "cp", guessh, filepath.Join(root, "source")).Want(t, 0, "", "")
		run(t, "", "chmod", "a+rx", root, filepath.Dir(root)).Want(t, 0, "", "")
		run(t, "", "gcc", "-o", filepath.Join(root, "submission", "guess"), classFile("guess.c")).Want(t, 0, "", "")
		run(t, "", "sh", "-c", strings.ReplaceAll(recipe, "/autograder", root)).Want(t, 0, "", "")
		if results := contents(t, root, "results", "results.json"); !regexp.MustCompile(want).MatchString(results) {
			t.Error(results)
		}
	}
}

func TestWorkInOtherWrappingsAndPointsByHand(t *testing.T) {
	t.Parallel()
	need(t, "python3", "tar")
	python := solution(t, "guess.py")
	const uuid = "-0f8fad5b-d9cb-469f-a165-70867728950e.py"
	download := folderOf(t, map[string]string{
		"ada_1_1_guess.py.txt": python + "\n\n",
		"bo_2_2_guess.ipynb":   notebookOf(t, "!pip list\n"+python),
		"cy_3_3_main" + uuid:   "import game", "cy_3_4_game" + uuid: python,
	})
	run(t, "", "tar", "-czf", filepath.Join(download, "di_4_5_work.tar.gz"), classFile("guess.py")).Want(t, 0, "", "")
	rules := save(t, filepath.Join(t.TempDir(), "styled.toml"), solution(t, "guess.toml")+"[marking.by_hand]\nstyle = 2\n")
	run(t, "", "guessh", "assignment", "handout", rules).Want(t, 0, "style", "")

	out := t.TempDir()
	command := markCommand(t, download, out, "--gradebook",
		save(t, filepath.Join(t.TempDir(), "book.csv"), "name,mark\nAda,\nBo,\n"), "--out-of", "12")
	command[2] = rules
	run(t, "", command...).Want(t, 0, "the same program but for spacing, set 1", "")
	wantGrades(t, out, map[string]string{"ada": fullMarks, "bo": fullMarks, "cy": fullMarks, "di": fullMarks})
	editByHand(t, out, "bo", "style (of 2)", "1.5")
	run(t, "", command...).Want(t, 0, "(4 unchanged, and not run again)", "")
	if upload := contents(t, out, "upload.csv"); upload != "name,mark\nBo,11.5\n" {
		t.Error(upload)
	}
	command[3] = save(t, filepath.Join(t.TempDir(), "book.xlsx"), zipOf(t, map[string]string{
		"[Content_Types].xml": "", "xl/a.xml": "",
	}))
	run(t, "", command...).Want(t, 2, "", "is a spreadsheet")
}
