package draw

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
)

func TestTheLabShowsWhoIsStuckAndOnWhat(t *testing.T) {
	const hints = "Your game's hints do not always lead to its secret."
	lab := Lab{Title: "Lab 3", Command: "ssh HOST check CODE", Students: []LabStudent{
		{Name: "Ann", Score: 10, OutOf: 10, Checks: 1, Ago: time.Second}, {Name: "Bo"},
		{Name: "Cy", Score: 9.5, OutOf: 10, Checks: 2, Ago: 3 * time.Hour, MendFirst: "A typo."},
		{Name: "Di", Score: 6, OutOf: 10, Checks: 12, Ago: 5 * time.Minute, MendFirst: hints},
		{Name: "Ed", Score: 4, OutOf: 10, Checks: 3, Ago: 100 * time.Hour, MendFirst: hints},
	}}
	lines, _ := lab.Page(0, Style{Columns: 60, Rows: 14})
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	const want = `Lab 3
ssh HOST check CODE

Passing: 1 of the 4 who have checked. Not checked yet: 1.
   2  Your game's hints do not always lead to its secret.
   1  A typo.

Name   Score  Checks     Ago  Mend first
Ed      4/10       3  4 days  Your game's hints do not alwa…
Di      6/10      12   5 min  Your game's hints do not alwa…
Cy    9.5/10       2     3 h  A typo.
Ann    10/10       1     now  passes
Bo         -       0       -
a: hide names   up, down, Enter: details   q: quit`
	if got := strings.Join(lines, "\n"); got != want {
		t.Error("\n" + got)
	}
}

func TestEveryStudentIsOnSomePageOfAnyWindow(t *testing.T) {
	lab := Lab{Title: "Lab"}
	for i := range 30 {
		student := LabStudent{Name: fmt.Sprintf("s%02d", i), OutOf: 1, Checks: 1, MendFirst: "It crashes."}
		lab.Students = append(lab.Students, student)
	}
	for _, style := range []Style{{Columns: 80, Rows: 24}, {Columns: 30, Rows: 12}, {Columns: 200, Rows: 60}} {
		var all string
		for page := -15; page < 15; page++ {
			lines, _ := lab.Page(page, style)
			if len(lines) != style.Rows || ansi.StringWidth(lines[style.Rows-2]) > style.Columns {
				t.Fatalf("%+v: %q", style, lines)
			}
			all += strings.Join(lines, "\n")
		}
		for _, s := range lab.Students {
			if !strings.Contains(all, s.Name) {
				t.Errorf("%+v: %s is on no page", style, s.Name)
			}
		}
	}
}
