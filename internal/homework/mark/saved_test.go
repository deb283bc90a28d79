package mark

import (
	"slices"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/homework/submission"
	"example.com/guessh/internal/sshtest"
)

func TestASavedResultIsForTheSameWorkAndSettingsAlone(t *testing.T) {
	keys := map[string]string{}
	for name, change := range map[string]func(*marking, *submission.Unpacked){
		"nothing":      func(*marking, *submission.Unpacked) {},
		"the work":     func(_ *marking, u *submission.Unpacked) { u.Digest[0]++ },
		"the game":     func(m *marking, _ *submission.Unpacked) { m.Job.Assignment = game.Hints.Assignment() },
		"extra_lines":  func(m *marking, _ *submission.Unpacked) { m.Job.Marking.ExtraLines = true },
		"spacing":      func(m *marking, _ *submission.Unpacked) { m.Job.Marking.Spacing = rubric.AnySpacing },
		"--timeout":    func(m *marking, _ *submission.Unpacked) { m.Job.Timeout = time.Minute },
		"--run":        func(m *marking, _ *submission.Unpacked) { m.Planner.Run = "./g" },
		"the compiler": func(m *marking, _ *submission.Unpacked) { m.Job.Recipe.Tools.Identity = "gcc 15" },
		"the version":  func(m *marking, _ *submission.Unpacked) { m.Version = "v2" },
	} {
		m := &marking{Config: Config{Job: Job{Assignment: game.Range.Assignment()}, Planner: &build.Planner{}}}
		var unpacked submission.Unpacked
		change(m, &unpacked)
		key := m.resultKey(string(unpacked.Digest[:]), m.Job.Recipe)
		if keys[key] != "" {
			t.Errorf("changing %s gives the key of changing %s", name, keys[key])
		}
		keys[key] = name
	}
}

func TestAnEditedFileIsNeverOverwritten(t *testing.T) {
	d := newDesk(t, "", "ada.py", "8", "bo.py", "no program")
	d.mark()
	d.write("feedback/ada.txt", "Well done!")
	d.mark("ada: the file of feedback has been edited")
	if zipped := d.zipped(); len(zipped) != 1 || zipped["ada.txt"] != "Well done!" {
		t.Error(zipped)
	}
	folder, err := openFolder(d.out)
	sshtest.Check(t, err)
	defer folder.close()
	d.write(gradesFile, "mine")
	if folder.write(gradesFile, nil) == nil || d.read(gradesFile) != "mine" {
		t.Error("grades.csv was overwritten")
	}
}

func TestNamesakesGetFeedbackOfTheirOwn(t *testing.T) {
	d := newDesk(t, "", "Wei Li/g.py", "8", "wei-li/g.py", "4")
	d.mark()
	d.wantIn(d.read("feedback/Wei_Li.txt"), "Score: 8")
	d.wantIn(d.read("feedback/wei_li_2.txt"), "Score: 4")
}

func TestOnlyProgramsThatAreAlikeAreListedTogether(t *testing.T) {
	var m marking
	for name, likeness := range map[string]string{"a": "x", "b": "y", "c": "x", "d": "", "e": ""} {
		m.rows = append(m.rows, &row{entry: entry{Sender: submission.Sender{Name: name}, Likeness: likeness}})
	}
	sortRows(m.rows)
	m.lookForCopies()
	got, _ := needsALook(m.rows)
	if !slices.Equal(got, []string{"a: the same program but for spacing, set 1", "c: the same program but for spacing, set 1"}) {
		t.Error(got)
	}
}
