//go:build linux

package acceptance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/guessh/internal/sshtest"
)

// Each folder in testdata/marks was written by a release, for two students. Where it could, it took a point off Ona's mark.
func TestEveryKindOfFolderOpensWhole(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	python := solution(t, "guess.py")
	work := map[string]string{
		"birchona_101_1_guess.py": python, "alderpim_102_2_guess.py": strings.Replace(python, "Up.", "Up!", 1),
	}
	download, late := folderOf(t, work), folderOf(t, map[string]string{"cedarrae_103_3_guess.py": python + "# late\n"})
	for kind, knowsItsClass := range map[string]bool{"grades-only": false, "by-hand": false, "ledger": true, "record-1": true} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			out := t.TempDir()
			sshtest.Check(t, os.CopyFS(out, os.DirFS(filepath.Join("testdata", "marks", kind))))
			if !knowsItsClass {
				run(t, "", markCommand(t, download, out)...).Want(t, 0, "alderpim (102): from 7 to 9.5", "")
			}
			run(t, "", markCommand(t, late, out, "--add")...).Want(t, 0, "  cedarrae (103): from none to 10\n", "")
			wantGrades(t, out, map[string]string{"birchona": fullMarks, "alderpim": "no 9.5/10", "cedarrae": fullMarks})
		})
	}
}

func TestAChangedAssignmentMarksEverybodyFromTheFolder(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	python, out := solution(t, "guess.py"), t.TempDir()
	run(t, "", markCommand(t, folderOf(t, map[string]string{"ada.py": python}), out)...).Want(t, 0, "", "")
	command := markCommand(t, folderOf(t, map[string]string{"bo.py": strings.Replace(python, "Up.", "Up!", 1)}), out, "--add")
	command[2] = save(t, filepath.Join(t.TempDir(), "new.toml"), strings.Replace(solution(t, "guess.toml"), "Up.", "Up!", 1))
	run(t, "", command...).Want(t, 0, "ada: from 10 to 9.5", "")
	wantGrades(t, out, map[string]string{"ada": "no 9.5/10", "bo": fullMarks})

	copies, _ := filepath.Glob(filepath.Join(out, "source", "ada-*", "ada.py"))
	if info, err := os.Stat(copies[0]); err != nil || info.Mode().Perm() != 0o400 || contents(t, copies[0]) != python {
		t.Error(copies, info, err)
	}
}
