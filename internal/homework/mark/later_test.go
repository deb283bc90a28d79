package mark

import (
	"archive/zip"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process/processtest"
	"example.com/guessh/internal/sshtest"
)

const onasWork, judged = "birchona_101_1_g.py", "student,id,instead,comment\nbirchona,101,9,Only a typo\nalderpim,102,,\n"

// judgedDesk has given 9 by hand to Ona's broken program.
func judgedDesk(t *testing.T) *desk {
	d := newDesk(t, canvas, onasWork, "1", "alderpim_102_2_g.py", "5")
	d.column = "Guess"
	d.mark()
	d.write(byHandFile, judged)
	d.mark("from none to 18")
	return d
}

func TestAKillAtAnyMomentLosesNoCellAndNoHold(t *testing.T) {
	for moment := 1; ; moment++ {
		d := judgedDesk(t)
		d.work, d.add, d.killedAt = map[string]string{onasWork: "10", "cedarrae_103_3_g.py": "7"}, true, moment
		_, err := d.try()
		if !errors.Is(err, errKilled) {
			sshtest.Check(t, err)
			if moment < 8 {
				t.Errorf("a run has only %d moments", moment)
			}
			return
		}
		d.wantIn(d.read(byHandFile), "birchona,101,9,Only a typo")
		d.killedAt = 0
		d.mark()
		d.wantColumn(byHandFile, heldColumn, newWorkWords+" _ _")
		d.wantColumn(gradesFile, "total", "5 _ 7")
	}
}

func TestNoFileNameThatPeopleGiveReachesTheWrongStudent(t *testing.T) {
	firsts, lasts := strings.Fields("Kit Ona Pim Rae Wei Li Ann"), strings.Fields("Holm Birch Alder Cedar Li Ng")
	forms := []string{
		"{last} ({n})", "{first} {last} ({n})", "{login}_lab_{n}", "lab {n} {first}", "hw{n}_{login}", "{login} ({n})", "{id}",
		"{first}_{last}_v_{n}", "CS {course} {last}", "{last} 2026-10-{n}", "guess ({n})",
		"{id} ({n})", "{n}_{first}", "{last} copy {n}",
	}
	filled, classes := 0, processtest.Seeds(60)
	for seed := range classes {
		random := rand.New(rand.NewPCG(seed, 2))
		d, firstID := newDesk(t, "name,id,login,mark\n"), []int{1, 100, 2020}[seed%3]
		for i := range 8 {
			first, last := firsts[random.IntN(len(firsts))], lasts[random.IntN(len(lasts))]
			login, id := fmt.Sprintf("%c%s%c", first[0], last, 'a'+i), fmt.Sprint(firstID+i)
			d.book += fmt.Sprintf("%s %s,%s,%s,\n", first, last, id, login)
			name := strings.NewReplacer("{first}", first, "{last}", last, "{login}", login, "{id}", id,
				"{n}", fmt.Sprint(1+random.IntN(5)), "{course}", "101").Replace(forms[random.IntN(len(forms))]) + ".py"
			if d.work[name] == "" {
				d.work[name] = fmt.Sprint(i + 1)
			}
		}
		d.markAndRead()
		for i, row := range d.table(filledBook).Rows[1:] {
			if row[3] != "" && row[3] != fmt.Sprint(i+1) {
				t.Fatalf("seed %d: %q, given %v", seed, row, d.work)
			}
			filled += len(row[3])
		}
	}
	if filled < int(classes)*5/2 {
		t.Errorf("only %d of %d marks were filled in", filled, 8*classes)
	}
}

func TestWhatWeWriteTheSystemTakes(t *testing.T) {
	const ona, inFrench = "Ona Birch_12_assignsubmission_file/g.py", "Identifiant,Nom complet,Statut,Note,Note maximale,État,Modifiable,Modifié\n"
	for name, test := range map[string]struct{ book, column, path, byHand, title, want, said string }{
		"three decimals": {book: strings.ReplaceAll(moodleGroups, "10.00", "10.000"), path: ona, title: "Grade", want: "5 _ _"},
		"a workflow": {
			book: inFrench + "Participant 12,Ona Birch,Remis,,10,Non évalué,Oui,-\n", path: ona, title: "Note", want: "5",
		},
		"a workflow, and a lock": {
			book: inFrench + "Participant 12,Ona Birch,Remis,,10,Unbewertet,Nein,-\n",
			path: ona, title: "Note", want: "_", said: "locked",
		},
		"a bonus": {
			book: moodleGroups, path: ona, byHand: "student,id,adjust\nOna Birch,12,6\n", title: "Grade", want: "10 _ _",
			said: "takes no higher mark (11 of 10)",
		},
		"the order": {book: moodleGroups, path: ona, title: "Grade", want: "5 _ _", said: "After that, and not before, upload"},
		"a comment": {
			book: strings.Replace(moodleGroups, "Yes,-,\n", "Yes,-,See me\n", 1), path: ona, title: "Grade", want: "5 _ _",
			said: "without any links",
		},
		"the default group": {
			book:  strings.Replace(moodleGroups, "Team Blue", "Default group", 1),
			path:  "Default group_assignsubmission_file/g.py",
			title: "Grade", want: "5 _ _", said: "hand it over yourself",
		},
		"a quiz": {
			book: canvas, column: "Guess", path: "birchona101_question_7_9_g.py", title: "Guess", want: "20.00 10 _ _",
			said: "hand it over yourself",
		},
		"a grading period": {
			book: "Student,ID,Section,Guess (7),Current Score (2025)\nPoints Possible,,,10,(read only)\nOna,101,A,,8\n", path: "Ona.py",
			title: "Guess", want: "10 5",
		},
		"the assignment's own title": {
			book: "Student,ID,Section,Essay (6),\"" + game.Range.Assignment().Title +
				" (7)\",Override Status (2025)\nOna,101,A,,,\n",
			path: "Ona.py", title: game.Range.Assignment().Title, want: "5",
		},
		"an override": {
			book: "Student,ID,Section,Guess (7),Override Status (2025)\nOna,101,A,,\n", path: "Ona.py", title: "Guess", want: "5",
		},
		"a column that looks like a total": {
			book: "name,id,Final score\nOna,1,\n", column: "Final score", path: "Ona.py", title: "Final", want: "5",
		},
		"a column of notes": {
			book: "name,id,Notes\nOna,1,\n", column: "notes", path: "Ona.py", title: "Notes", want: "5",
		},
		"a list with Moodle's titles": {
			book: "Identifier,Name,Grade\ns12,Ona,\n", path: "Ona.py", title: "Grade", want: "5",
		},
		"a rounded id": {
			book: "name,id,mark\nOna,123456789012345,\n", path: "ona_123456789012345_1_g.py",
			byHand: "student,id,adjust\nona,1.23457E+14,2\n", title: "mark", want: "7",
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, test.book, test.path, "5")
			d.column = test.column
			if test.byHand != "" {
				d.write(byHandFile, test.byHand)
			}
			d.markAndRead(test.said)
			d.wantColumn(filledBook, test.title, test.want)
		})
	}
}

func TestFeedbackForAZipOpensAsOne(t *testing.T) {
	var work strings.Builder
	archive := zip.NewWriter(&work)
	sshtest.Check(t, errors.Join(addToZip(archive, "g.py", []byte("5")), archive.Close()))
	d := newDesk(t, "", "birchona_101_1_hw.zip", work.String())
	d.mark()
	packed := d.zipped()["birchona_101_1_feedback.zip"]
	inner, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
	if err != nil || inner.File[0].Name != "feedback.txt" {
		t.Error(err, d.zipped())
	}
}

func TestTheScreenRepeatsAHoldButNoRemark(t *testing.T) {
	d := newDesk(t, canvas+"\"Student, Test\",999,,,A,,,\n", onasWork, "1", "nobody_7_3_g.py", "6")
	d.column = "Guess"
	const hold, remark = "birchona (101): it scores under a third, 1 of 10\n", "nobody (7): not matched in the gradebook\n"
	first, again := d.mark(hold, remark, "Cedar"), d.mark(hold, "still lists 1 student")
	if strings.Contains(first, "Student, Test") || strings.Contains(again, remark) || strings.Contains(again, "Cedar") {
		t.Error(first, again)
	}
}

func TestOfSeveralProgramsTheOneThatPlaysIsMarked(t *testing.T) {
	program := func(name string, statuses ...check.Status) Result {
		report := &check.Report{}
		for i, status := range statuses {
			report.Checks = append(report.Checks, check.Check{Name: deskRubric[i].Name, Status: status})
		}
		return Result{Chosen: name, Report: report.Weighed(rubric.Scheme{Items: deskRubric[:2], Worth: 6.85, IsOwn: true})}
	}
	template, game := program("main.py", check.Failed, check.Skipped), program("guess.py", check.Passed, check.Passed)
	faulty, untried := program("old.py", check.Passed, check.Failed), Result{NoScoreReason: "no compiler"}
	for want, results := range map[string][]Result{
		"guess.py":         {template, untried, game, game},
		"main.py":          {template, template},
		"no compiler":      {template, untried},
		"guess.py, old.py": {game, template, faulty},
	} {
		if got := chooseProgram(results); !strings.HasSuffix(got.Chosen+got.NoScoreReason, want) {
			t.Errorf("want %s; got %+v", want, got)
		}
	}
}
