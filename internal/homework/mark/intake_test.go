package mark

import (
	"strings"
	"testing"
)

func TestTheLatestAttemptCountsWhicheverDownloadComesLast(t *testing.T) {
	for name, test := range map[string]struct{ first, second string }{
		"Canvas":     {"ada_1_900_g.py", "ada_1_1000_g-1.py"},
		"Blackboard": {"Lab_ada_attempt_2026-09-15-06-45-50_g.py", "Lab_ada_attempt_2026-09-16-06-45-50_g.py"},
		"no system":  {"ada.py", "ada.py"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, "", test.first, "5")
			if test.first == test.second { // only the order in which they came can tell
				d.mark()
			}
			d.work = map[string]string{test.second: "9"}
			d.mark()
			d.work = map[string]string{test.first: "5"}
			d.mark("the folder has later work")
			d.wantColumn(gradesFile, "total", "9")
		})
	}
}

func TestNobodyLeavesUnlessRemoved(t *testing.T) {
	d := newDesk(t, "", "ada.py", "9", "bo.py", "8", "cy.py", "7")
	all := d.work
	d.mark()
	d.work, d.penalty = map[string]string{"ada.py": "9", "bo.py": "8", "eve.py": "6"}, 1
	d.mark()
	d.wantColumn(gradesFile, "total", "8 7 6 5")

	d.work, d.remove = nil, []string{"nobody"}
	if _, err := d.try(); err == nil || !strings.Contains(err.Error(), "fits 0 students") {
		t.Error(err)
	}
	d.remove = []string{"Bo"}
	d.mark("Taken out of the class: bo")
	d.work, d.remove = all, nil
	d.mark("bo: you removed this student")
	d.wantColumn(gradesFile, "student", "ada cy eve")
	d.edit("bo", "adjust", "1")
	d.work = map[string]string{"bo.py": "8"}
	d.mark()
	d.wantColumn(gradesFile, "total", "8 8 6 5")
}
