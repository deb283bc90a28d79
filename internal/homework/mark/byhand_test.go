package mark

import (
	"regexp"
	"strings"
	"testing"

	"example.com/guessh/internal/assignment"
)

const byHandTitles = "student,id,style,adjust,instead,belongs to,comment,held,work id\n"

func styledDesk(t *testing.T) *desk {
	d := newDesk(t, canvas, "birchona_0101_1_g.py", "8", "teamred_102_2_g.py", "it is in Cobol", "=cmd_7_3_g.py", "1")
	d.column, d.byHand = "Guess", []assignment.Criterion{{Name: "style", Points: 30}}
	return d
}

func TestTheTeacherHasTheLastWord(t *testing.T) {
	d := styledDesk(t)
	d.mark("no mark yet: 3", "nothing to upload")
	const sheetAtFirst = `student,id,real name,handed in,checks gave,checks failed,held,style (of 30),instead (of 10),adjust,belongs to,comment,work id
'=cmd,7,,,1 of 10,a b c e tries text,"it scores under a third, 1 of 10",,,,,,w
birchona,0101,"Birch, Ona",,8 of 10,c e,,,,,,,w
teamred,102,,,no score,,"no score, because it is in Cobol",,,,,,w
`
	workIDs := regexp.MustCompile(`w[0-9a-f]{8}.*`)
	if got := workIDs.ReplaceAllString(d.read(byHandFile), "w"); got != sheetAtFirst || len(d.zipped()) > 0 {
		t.Error(got, d.zipped())
	}

	// As a spreadsheet in Europe saves it, sorted, with a column of the teacher's own.
	saved := "student;id;style;adjust;instead;belongs to;comment;mine\r\n" +
		"teamred;102;10;;9,5;\"pa2; Rae Cedar\";;x\r\nbirchona;101;27,5;-1,5;;;\"Tidy;\r\nbut late\";\r\n=cmd;7;0;-50;;;;\r\ngone;9;1;;;;;\r\n"
	d.write(byHandFile, saved)
	d.markAndRead("Birch, Ona (101): from none to 17", `the column "mine"`, `"gone", which fits no work`)
	d.wantColumn(filledBook, "Guess", "20.00 17 9.75 9.75")
	d.wantColumn(gradesFile, "total", "0 34 19.5")
	d.wantColumn(gradesFile, "score", "1 8 _")
	d.wantIn(d.read("feedback/birchona_0101.txt"), "Birch, Ona (101)\n",
		"Score: 17 of 20\n", "style: 27.5 of 30", "-1.5", "Tidy;\nbut late\n")
	d.wantIn(d.read("feedback/teamred_102.txt"), "Alder, Pim (102); Cedar, Rae (103)\n", "in place of the checks: 9.5 of 10")

	d.work["new_8_4_g.py"] = "2"
	d.byHand = append(d.byHand, assignment.Criterion{Name: "design", Points: 5})
	d.mark("no mark yet: 4")
	d.wantColumn(byHandFile, "mine", "x _ _ _ _")
	d.wantColumn(byHandFile, "style", "10 27,5 0 1 _")
	d.wantIn(d.read(byHandFile), "student;id;style (of 30);adjust;instead (of 10);belongs to;comment;mine;", ";design (of 5)\n")
}

func TestABadCellNamesItsLineAndNothingIsWritten(t *testing.T) {
	d := styledDesk(t)
	d.mark()
	before := d.read(gradesFile)
	for rows, want := range map[string]string{
		"birchona,101,good":                       `line 3: style is "good"`,
		"birchona,101,31":                         "line 3: style is 31; it must be from 0 to 30",
		"birchona,101,-1":                         "from 0 to 30",
		"birchona,101,1,NaN":                      `adjust is "NaN"`,
		"birchona,101,1,,11":                      "instead is 11; it must be from 0 to 10",
		"birchona,101,1,,,102":                    "it could be Birch, Ona (101) or Alder, Pim (102)",
		"birchona,101,1,,,Ona Birch and Pim":      "nobody in the gradebook fits",
		"birchona,101,7,5,,,,,,":                  "line 3 has more cells",
		"birchona,102,1":                          "sort whole rows",
		"birchona,1.1E+11,1":                      "rounded",
		"birchona,101,1\nBirchona,0101,2":         "lines 3 and 4 are both for",
		"birchona,101,,,,ob1\nteamred,102,,,,101": "lines 3 and 4 both belong to",
	} {
		text := byHandTitles + "'=cmd,7,1\n" + rows + "\n"
		d.write(byHandFile, text)
		if _, err := d.try(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", rows, err, want)
		}
		if d.read(gradesFile) != before || d.read(byHandFile) != text {
			t.Errorf("%s: something was written", rows)
		}
	}
}

func TestSettledWorkOverrulesAName(t *testing.T) {
	d := newDesk(t, canvas, "ob1 first/g.py", "3", "ob1 second/g.py", "9")
	d.column = "Guess"
	d.write(byHandFile, "student,id,belongs to\nob1 second,,ob1\n")
	d.markAndRead("ob1 first: not matched", "you gave other work to Birch, Ona (101)")
	d.wantColumn(uploadFile, "Guess", "18")
}

func TestTheSpreadOfScores(t *testing.T) {
	d := newDesk(t, "", "a.py", "10", "b.py", "8", "c.py", "5", "d.py", "3.9")
	d.mark("out of 10: lowest 3.9, median 6.5, highest 10", "full marks     1",
		"80% or more    1", "60% or more    0", "20% or more    1")
	d.wantColumn(gradesFile, "out of", "10 10 10 10")
}
