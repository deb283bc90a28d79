//go:build linux

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/sshtest"
)

// Each folder in testdata/marks was written by a release, for two students. Where it could, it took a point off Ona's mark.
func TestEveryKindOfFolderOpensWhole(t *testing.T) {
	t.Parallel()
	need(t, "python3", "gcc")
	python := solution(t, "guess.py")
	work := map[string]string{
		"birchona_101_1_guess.py": python, "alderpim_102_2_guess.py": strings.Replace(python, "Up.", "Up!", 1),
	}
	download, late := folderOf(t, work), folderOf(t, map[string]string{"cedarrae_103_3_guess.c": solution(t, "guess.c")})
	for kind, knowsItsClass := range map[string]bool{"grades-only": false, "by-hand": false, "ledger": true, "record-1": true} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			out := t.TempDir()
			sshtest.Check(t, os.CopyFS(out, os.DirFS(filepath.Join("testdata", "marks", kind))))
			if !knowsItsClass {
				run(t, "", markCommand(t, download, out)...).Want(t, 0, "alderpim (102): from 7 to 9.5", "")
			}
			run(t, "", markCommand(t, late, out, "--add")...).Want(t, 0, "  cedarrae (103): from none to 10\n", "")
			if adjusted := strings.Contains(contents(t, out, "grades.csv"), ",9,10,"); adjusted == (kind == "grades-only") {
				t.Error(contents(t, out, "grades.csv"))
			}
			wantGrades(t, out, map[string]string{"birchona": fullMarks, "alderpim": "no 9.5/10", "cedarrae": fullMarks})
		})
	}
}

func editByHand(t *testing.T, out, student, title, value string) {
	table, err := sheet.Read([]byte(contents(t, out, "by-hand.csv")))
	sshtest.Check(t, err)
	row := slices.IndexFunc(table.Rows, func(cells []string) bool { return cells[0] == student })
	table.Set(row, slices.Index(table.Rows[0], title), value)
	save(t, filepath.Join(out, "by-hand.csv"), string(table.Bytes()))
}

func TestATeachersWeek(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	c, out, inCanvas := solution(t, "guess.c"), t.TempDir(), map[string]string{}
	asSaved := "\ufeff" + strings.ReplaceAll(c, "\n", "\r\n")
	download := folderOf(t, map[string]string{
		"ada_1_11_g.c": asSaved, "bo_2_12_g.c": strings.Replace(c, "count = 1", "count = 0", 1),
		"cy_3_13_g.c": "oops", "di_4_14_g.c": strings.Replace(c, "Up.", "Less!", 1), "ed_5_15_g.c": c + "// ed",
	})
	// markAndUpload exports the gradebook, marks, and uploads. It returns the screen.
	markAndUpload := func(wantUpload string, arguments ...string) sshtest.Result {
		t.Helper()
		export := "Student,ID,Section,Game (7)\nPoints Possible,,,20\n"
		for i, name := range strings.Fields("Ada Bo Cy Di Ed Flo") {
			export += fmt.Sprintf("%s,%d,A,%s\n", name, i+1, inCanvas[name])
		}
		needSandbox(t)
		book := save(t, filepath.Join(t.TempDir(), "export.csv"), export)
		screen := run(t, "", append([]string{"guessh", "mark", classFile("guess.toml"), "--out", out, "--gradebook", book},
			arguments...)...)
		var uploaded []string
		for _, line := range strings.Fields(contents(t, out, "upload.csv"))[2:] {
			cells := strings.Split(line, ",")
			inCanvas[cells[0]], uploaded = cells[3], append(uploaded, cells[0]+" "+cells[3])
		}
		if got := strings.Join(uploaded, ", "); got != wantUpload {
			t.Fatalf("uploaded %q, want %q\n%s%s", got, wantUpload, screen.Stdout, screen.Stderr)
		}
		return screen
	}

	markAndUpload("Ada 20, Bo 18, Ed 20", download).Want(t, 0, `di (4): guessh cannot read its hints, "Less!" for a low guess`, "")
	if zipped := contents(t, out, "feedback.zip"); !strings.Contains(zipped, "ada_1_") || strings.Contains(zipped, "cy_3_") {
		t.Error("the zip has the wrong students")
	}
	editByHand(t, out, "di", "held", "")
	editByHand(t, out, "cy", "instead (of 10)", "6")
	markAndUpload("Cy 12, Di 19").Want(t, 0, "Cy (3): from none to 12", "")

	markAndUpload("Flo 20", save(t, filepath.Join(t.TempDir(), "flo_LATE_6_16_g.c"), c+"// flo"), "--add")
	markAndUpload("Bo 20", save(t, filepath.Join(t.TempDir(), "bo_LATE_2_17_g-1.c"), c+"// bo"), "--add").
		Want(t, 0, "Bo (2): from 18 to 20", "")
	markAndUpload("", download).Want(t, 0, "bo (2): the folder has later work", "")
	markAndUpload("", "--remove", "ed").Want(t, 0, "Marked 5 of 5", "")

	markAndUpload("", download, "--worth", "20").Want(t, 0, "cy (3): instead was given under another worth", "")
	editByHand(t, out, "cy", "instead (of 20)", "13")
	markAndUpload("Cy 13", "--worth", "20")

	copies, _ := filepath.Glob(filepath.Join(out, "source", "ada_1-*", "g.c"))
	if info, err := os.Stat(copies[0]); err != nil || info.Mode().Perm() != 0o400 || contents(t, copies[0]) != asSaved {
		t.Error(copies, info, err)
	}
}

func TestAChangedAssignmentMarksEverybodyFromTheFolder(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	out := t.TempDir()
	run(t, "", markCommand(t, folderOf(t, map[string]string{"ada.c": solution(t, "guess.c")}), out)...).Want(t, 0, "", "")
	changed := save(t, filepath.Join(t.TempDir(), "new.toml"), strings.Replace(solution(t, "guess.toml"), "Yes", "Right", 1))
	run(t, "", "guessh", "mark", changed, "--out", out).Want(t, 0, "ada: from 10 to 9.5", "")
}
