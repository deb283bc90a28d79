package gradebook

import (
	"strings"
	"testing"
)

type memory map[string]bool

func (m memory) Knows(cell string) bool { return m[cell] }
func (m memory) Note(cell string)       { m[cell] = true }

func fillerOf(t *testing.T, text, title string, known memory) (Filler, Person) {
	t.Helper()
	b := read(t, text)
	column, err := b.Column(title)
	if err != nil {
		t.Fatal(err)
	}
	return Filler{Column: column, Memory: known}, b.People[0]
}

func TestWhichCellsAreReplaced(t *testing.T) {
	for _, test := range []struct {
		cell      string
		overwrite bool
		want      string
	}{
		{"", false, "7"}, {"-", false, "7"}, {"Needs Grading", false, "7"},
		{"3", false, "3"}, {"3", true, "7"}, {"7.00", false, "7.00"},
		{"EX", true, "EX"}, {"Excused", true, "Excused"}, {"exempt", true, "exempt"}, {"N/A", true, "N/A"},
	} {
		f, ona := fillerOf(t, "name,id,mark\nOna,1,"+test.cell+"\n", "", memory{})
		f.Overwrite = test.overwrite
		hasMark, kept := f.Fill(ona, 7, "")
		if f.Mark(ona) != test.want || hasMark != strings.HasPrefix(test.want, "7") || hasMark != (kept == "") {
			t.Errorf("%+v became %q, and %q was kept", test, f.Mark(ona), kept)
		}
	}
}

func TestOurOwnEarlierMarkIsReplacedButNotAnotherStudents(t *testing.T) {
	known := memory{}
	f, ona := fillerOf(t, "name,id,mark\nOna,1,\n", "", known)
	f.Fill(ona, 3, "")
	for row, want := range map[string]string{"Ona,1,3.00": "7", "Pim,2,3": "3"} {
		f, person := fillerOf(t, "name,id,mark\n"+row+"\n", "", known)
		f.Fill(person, 7, "")
		if got := f.Mark(person); got != want {
			t.Errorf("%s became %s", row, got)
		}
	}
}

func TestMoodlesLockAndCommentAreKept(t *testing.T) {
	f, ada := fillerOf(t, strings.Replace(moodle, "Yes", "No", 1), "", memory{})
	if hasMark, kept := f.Fill(ada, 7, "Ours"); hasMark || !strings.Contains(kept, "locked") || f.HasChanged(ada) {
		t.Errorf("a locked grade: %q", kept)
	}
	f, ada = fillerOf(t, strings.Replace(moodle, `9:15",-,`, `9:15",-,Mine`, 1), "", memory{})
	if hasMark, kept := f.Fill(ada, 7, "Ours"); !hasMark || !strings.Contains(kept, `the comment "Mine"`) {
		t.Errorf("a comment: %q", kept)
	}
}

func TestATotalIsScaledToTheColumn(t *testing.T) {
	for _, test := range []struct {
		book, title string
		total, want float64
	}{
		{canvas, "Essay", 8, 3.33}, {canvas, "Essay", 18, 7.5}, {moodle, "", 18, 10}, {moodle, "", 6, 5},
		{"name,id,Game [Total Pts: 24 Score] |5\nOna,1,\n", "", 8, 16},
		{"name,id,\"Game [Total Pts: 1,200 Score] |5\"\nOna,1,\n", "", 8, 800},
	} {
		f, _ := fillerOf(t, test.book, test.title, memory{})
		if got := f.Scale(test.total, 12); got != test.want {
			t.Errorf("%v of 12 is %v in %s", test.total, got, f.Title)
		}
	}
}

func TestAnUploadHasNoOtherAssignmentsColumns(t *testing.T) {
	f, ada := fillerOf(t, canvas, "Guessing game", memory{})
	f.Fill(ada, 7, "")
	want := "Student,ID,SIS User ID,SIS Login ID,Section,Guessing game (77)\n\"Lovelace, Ada\",501,007,ada,A,7\n"
	if got := strings.TrimPrefix(string(f.Upload([]Person{ada})), "\ufeff"); strings.ReplaceAll(got, "\r", "") != want {
		t.Errorf("got %q", got)
	}
}

func TestWhichColumnTakesTheMarks(t *testing.T) {
	const periods = "Student,ID,Section,Final Score (Fall),Final Score (5)\nPoints Possible,,,(read only),10\nOna,1,A,80,\n"
	for _, test := range []struct{ book, typed, want string }{
		{"name,id,Notes,Game\nOna,1,,\n", "", "Game"},
		{"name,id,Notes,Game\nOna,1,,\n", "notes", "Notes"},
		{periods, "", "Final Score (5)"},
	} {
		if f, _ := fillerOf(t, test.book, test.typed, memory{}); f.Title != test.want {
			t.Errorf("%+v: got %q", test, f.Title)
		}
	}
}

func TestAFileWithSemicolonsGetsADecimalComma(t *testing.T) {
	for book, want := range map[string]string{"name;id;mark\nOna;1;\n": "7,5", "name,id,mark\nOna,1,\n": "7.5"} {
		f, ona := fillerOf(t, book, "", memory{})
		f.Fill(ona, 7.5, "")
		if got := f.Mark(ona); got != want {
			t.Errorf("%q got %s", book, got)
		}
	}
}

func TestOnlyAWorksheetWithNoColumnForCommentsSaysSo(t *testing.T) {
	for book, want := range map[string]bool{groups: true, moodle: false, "name,id,mark\nOna,1,\n": false} {
		if f, _ := fillerOf(t, book, "", memory{}); strings.Contains(f.Notes(), "comments") != want {
			t.Errorf("%q has the notes %q", book, f.Notes())
		}
	}
}

func TestFullMarksAreNotCut(t *testing.T) {
	if f, _ := fillerOf(t, moodle, "", memory{}); f.IsCut(12, 12) || !f.IsCut(12.5, 12) {
		t.Error("only a total above full marks should be cut")
	}
}

func TestAColumnOfUnknownScaleOrKindIsRefusedUntilTheTeacherSays(t *testing.T) {
	for book, want := range map[string]string{
		"name,id,mark\nOna,1,\n":                                                          "gives no maximum",
		"name,id,Game [Total Pts: 10 Percentage] |5\nOna,1,\n":                            `of the kind "Percentage"`,
		"Student,ID,Section,Game (7)\nPoints Possible,,,10\nOna,1,A,\nPim,2,A,complete\n": `marks such as "complete"`,
	} {
		f, _ := fillerOf(t, book, "", memory{})
		if err := f.SettleScale(0); err == nil || !strings.Contains(err.Error(), want) ||
			!strings.Contains(err.Error(), "--out-of") {
			t.Errorf("%q: %v", book, err)
		}
		if err := f.SettleScale(100); err != nil || f.Scale(9, 10) != 90 {
			t.Errorf("%q: %v, %v", book, err, f.Scale(9, 10))
		}
	}
}

func TestANameInAnUploadStaysText(t *testing.T) {
	f, person := fillerOf(t, "name,id,mark\n+cmd|x\x1b[2J,7,\n", "", memory{})
	if got := string(f.Upload([]Person{person})); got != "name,id,mark\n'+cmd|x\\x1b[2J,7,\n" {
		t.Errorf("%q", got)
	}
}

func TestAStudentInTwoSectionsIsOneStudent(t *testing.T) {
	if b := read(t, "name,id,section\nOna,1,A\nOna,1,B\n"); len(b.People) != 1 {
		t.Error(b.People)
	}
}
