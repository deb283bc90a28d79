package mark

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/homework/process/processtest"
	"example.com/guessh/internal/sshtest"
)

// A term is a class, its learning system and its teacher, who does what the manual says, and also saves stale sheets.
type term struct {
	*desk
	random    *rand.Rand
	names     []string
	handedIn  map[string]int    // each student's latest work, by its score
	inSystem  map[string]string // each student's mark
	openSheet string            // a copy of by-hand.csv in a spreadsheet
	attempts  map[string]int
	sheetWork map[string]int // the work that the teacher saw when that copy was opened
}

const byEmail = "eve" // is never in a download

func (m *term) export() {
	m.book = "name,id,mark\n"
	for i, name := range m.names {
		m.book += fmt.Sprintf("%s,%d,%s\n", name, 1000+i, m.inSystem[name])
	}
}

// run marks some students' work. A run that is killed is started again.
func (m *term) run(add bool, names ...string) {
	m.work, m.add = map[string]string{}, add
	for _, name := range names {
		m.work[name+".py"] = fmt.Sprint(m.handedIn[name]) + strings.Repeat("\n", m.attempts[name])
	}
	m.killedAt = m.random.IntN(25)
	_, err := m.try()
	m.killedAt = 0
	if errors.Is(err, errKilled) {
		_, err = m.try()
	}
	sshtest.Check(m, err)
	m.wantJudgementsOnOwnWork()
}

func (m *term) downloadAll() { m.run(false, m.names[:len(m.names)-1]...) }

// cellsOf returns a table's rows by their first cell, and their cells by title.
func cellsOf(table *sheet.Sheet) map[string]map[string]string {
	rows := map[string]map[string]string{}
	for at := 1; at < len(table.Rows); at++ {
		rows[table.Cell(at, 0)] = map[string]string{}
		for column, title := range table.Rows[0] {
			rows[table.Cell(at, 0)][title] = table.Cell(at, column)
		}
	}
	return rows
}

// judge saves a copy of the sheet with a judgement of one student's work. The comment says which work that was.
func (m *term) judge(saved, name string, work int) {
	table, err := sheet.Read([]byte(saved))
	sshtest.Check(m, err)
	at := slices.IndexFunc(table.Rows, func(cells []string) bool { return cells[0] == name })
	cells := map[string]string{"adjust": fmt.Sprint(-m.random.IntN(2)), "comment": fmt.Sprint(work), heldColumn: ""}
	for title, value := range cells {
		table.Set(at, slices.Index(table.Rows[0], title), value)
	}
	m.write(byHandFile, string(table.Bytes()))
}

func (m *term) wantJudgementsOnOwnWork() {
	grades := cellsOf(m.table(gradesFile))
	for name, cells := range cellsOf(m.table(byHandFile)) {
		if cells["comment"] != "" && cells["comment"] != fmt.Sprint(m.handedIn[name]) && grades[name]["total"] != "" {
			m.Fatalf("%s has a mark for work %d, with a judgement of work %s", name, m.handedIn[name], cells["comment"])
		}
	}
}

func (m *term) upload() {
	for name, cells := range cellsOf(m.table(uploadFile)) {
		m.inSystem[name] = cells["mark"]
		if m.zipped()[name+".txt"] == "" {
			m.Fatalf("%s's mark goes without its feedback", name)
		}
	}
}

func (m *term) step() {
	name := m.names[m.random.IntN(len(m.names))]
	switch m.random.IntN(9) {
	case 0:
		m.downloadAll()
	case 1, 2:
		m.handedIn[name] = 6 + m.random.IntN(5)
		m.attempts[name]++
		m.run(true, name)
	case 3:
		m.judge(m.read(byHandFile), name, m.handedIn[name])
		m.run(true, name)
	case 4:
		m.openSheet, m.sheetWork = m.read(byHandFile), maps.Clone(m.handedIn)
	case 5:
		m.judge(m.openSheet, name, m.sheetWork[name])
		m.run(true, m.names[0])
	case 6:
		m.penalty = float64(m.random.IntN(3))
		m.run(true, name)
	case 7:
		m.upload()
	case 8:
		m.export()
		m.run(true, name)
	}
}

func TestAfterAnyTermTheSystemHasEveryRightTotal(t *testing.T) {
	for seed := range processtest.Seeds(18) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := &term{desk: newDesk(t, ""), random: rand.New(rand.NewPCG(seed, 3)), names: []string{"ada", "bo", "cy", byEmail}}
			m.handedIn, m.inSystem = map[string]int{"ada": 10, "bo": 6, "cy": 7, byEmail: 8}, map[string]string{}
			m.attempts = map[string]int{}
			m.export()
			m.downloadAll()
			m.run(true, byEmail)
			m.openSheet, m.sheetWork = m.read(byHandFile), maps.Clone(m.handedIn)
			for range 30 {
				m.step()
			}
			for name, cells := range cellsOf(m.table(byHandFile)) {
				if cells[heldColumn] != "" {
					m.judge(m.read(byHandFile), name, m.handedIn[name])
				}
			}
			m.run(true)
			m.edit("", heldColumn, "") // a judgement may have lowered a mark that was going down anyway
			m.run(true)
			m.upload()
			byHand := cellsOf(m.table(byHandFile))
			for _, name := range m.names {
				adjust, _ := sheet.Number(byHand[name]["adjust"])
				if want := fmt.Sprint(float64(m.handedIn[name]) - m.penalty + adjust); m.inSystem[name] != want {
					t.Errorf("%s has %q, not %s", name, m.inSystem[name], want)
				}
			}
		})
	}
}

func TestWithAddTheZipHasTheFeedbackOfWhatIsUploaded(t *testing.T) {
	d := newDesk(t, "name,mark\nada,\nbo,\n", "ada.py", "9")
	d.mark()
	d.book, d.work, d.add = d.read(filledBook), map[string]string{"bo.py": "9"}, true
	for _, unchanged := range []string{"(1 unchanged", "(2 unchanged"} {
		d.mark(unchanged, "changes: 1 row")
		if zipped := d.zipped(); len(zipped) != 1 || zipped["bo.txt"] == "" {
			t.Error(zipped)
		}
	}
}

func TestCtrlCChangesNoOutputAndForgetsNoHold(t *testing.T) {
	d := judgedDesk(t)
	outputs := func() string {
		return d.read(uploadFile) + d.read(gradesFile) + d.read(byHandFile) + d.read(feedbackZip)
	}
	before := outputs()
	d.work[onasWork], d.isStopped = "10", true
	d.mark("Stopped with 2 to go")
	if outputs() != before {
		t.Error(outputs())
	}
	d.isStopped = false
	d.mark("birchona (101): " + newWorkWords)
}

func TestAReportThatLacksACheckIsPlayedAgain(t *testing.T) {
	d := newDesk(t, "", "ada.py", "9")
	d.mark()
	d.write(recordFile, strings.ReplaceAll(d.read(recordFile), `"name":"b"`, `"name":"gone"`))
	d.work, d.add = map[string]string{"bo.py": "5"}, true
	d.mark("Marked 2 of 2 submissions.")
}

func TestANewerRecordIsRefusedAndLeftAlone(t *testing.T) {
	d := newDesk(t, "", "ada.py", "9")
	d.mark()
	const newer = `{"work": 7, "version": 3}`
	d.write(recordFile, newer)
	if _, err := d.try(); err == nil || !strings.Contains(err.Error(), "newer guessh") || d.read(recordFile) != newer {
		t.Error(err)
	}
}

func TestThePageListsTheHeldFirstAndKeepsStudentsTextAsText(t *testing.T) {
	d := newDesk(t, "", "ada/g.py", "<script>alert(1)</script>", "bo/#1?.py", strings.Repeat("\n", 500)+"5", "cy/x.html", "<b>")
	d.write(byHandFile, "student,id\nbo,\ncy,\nada,\n")
	d.mark()
	page := d.read(pageFile)
	d.wantIn(page, "<li>&lt;script&gt;alert(1)", `/%231%3F.py">The file</a> has the rest`, "5 of 10")
	if strings.Contains(page, "<script") || strings.Contains(page, `x.html"`) ||
		!regexp.MustCompile(`(?s)>cy<.*>ada<.*>bo<.*<section`).MatchString(page) {
		t.Error(page)
	}
}
