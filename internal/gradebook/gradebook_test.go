package gradebook

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	wide "golang.org/x/text/encoding/unicode"

	"example.com/guessh/internal/gradebook/sheet"
)

const canvas = `Student,ID,SIS User ID,SIS Login ID,Section,Essay (76),Guessing game (77),Guessing game 2 (78),Current Score
,,,,,,Manual Posting,,
    Points Possible,,,,,5.00,10.00,3.00,(read only)
"Lovelace, Ada",501,007,ada,A,4.5,,,90
"Ng, Zoë",1502,008,zng,A,=1+1,2,,80
`

const moodle = `Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 501","Ada Lovelace",ada@example.com,Submitted,,10.00,Yes,"Monday, 9:15",-,
"Participant 1502","Zoë Ng",zng@example.com,"No submission",2.00,10.00,Yes,-,-,Kept
`

const moodleInGerman = `ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Feedback als Kommentar
Teilnehmer/in501;Ada Lovelace;ada@example.com;Abgegeben;;10,00;Ja;Montag, 09:15;-;
Teilnehmer/in1502;Zoë Ng;zng@example.com;Keine Abgabe;2,00;10,00;Ja;-;-;Kept
`

func read(t *testing.T, text string) *Book {
	t.Helper()
	b, err := Read([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

type noMemory struct{}

func (noMemory) Knows(string) bool { return false }
func (noMemory) Note(string)       {}

func fill(t *testing.T, text, title string) string {
	t.Helper()
	b := read(t, text)
	column, err := b.Column(title)
	if err != nil || len(b.People) != 2 || b.People[1].ID != "1502" || !strings.Contains(b.People[1].Name, "Zoë") {
		t.Fatalf("%v, %+v in %q", err, b.People, text)
	}
	Filler{Column: column, Memory: noMemory{}}.Fill(b.People[0], column.Scale(9, 12), "Score: <9>\nBye")
	return string(b.Bytes())
}

func TestOneCellIsFilledAndTheRestKeepTheirValues(t *testing.T) {
	for _, test := range []struct{ file, title, old, filled string }{
		{canvas, "guessing GAME", "4.5,,,90", "4.5,7.5,,90"},
		{moodle, "", `Submitted,,10.00,Yes,"Monday, 9:15",-,`, `Submitted,7.5,10.00,Yes,"Monday, 9:15",-,Score: &lt;9&gt;<br>Bye`},
		{moodleInGerman, "", "Abgegeben;;10,00;Ja;Montag, 09:15;-;", `Abgegeben;7,5;10,00;Ja;Montag, 09:15;-;"Score: &lt;9&gt;<br>Bye"`},
	} {
		got, _ := sheet.Read([]byte(fill(t, test.file, test.title)))
		want, _ := sheet.Read([]byte(strings.Replace(test.file, test.old, test.filled, 1)))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %q", got.Rows)
		}
	}
}

func TestAGradebookReadsTheSameAfterASpreadsheet(t *testing.T) {
	tabs := strings.NewReplacer(", ", ", ", ",", "\t").Replace(canvas)
	unicodeText, _ := wide.UTF16(wide.LittleEndian, wide.UseBOM).NewEncoder().String(tabs)
	for _, saved := range []string{
		"\ufeff" + strings.ReplaceAll(canvas, "\n", "\r\n"), strings.ReplaceAll(canvas, "\n", "\r"),
		strings.Replace(canvas, "ë", "\xeb", 1), unicodeText,
		"Period 3,,,\n\n" + canvas + ",,,,\n", "sep=,\n" + canvas,
		strings.Replace(canvas, "1502", `"1,502"`, 1), strings.Replace(canvas, "1502", "1502.0", 1),
	} {
		if filled := fill(t, saved, "Guessing game"); !strings.Contains(filled, "7.5") || !strings.Contains(filled, "Zoë") {
			t.Errorf("%q became %q", saved, filled)
		}
	}
}

func TestWhatIsUnclearIsRefusedWithItsCause(t *testing.T) {
	for _, test := range []struct{ file, title, want string }{
		{canvas, "", `"Essay (76)", "Guessing game (77)"`},
		{canvas, "Guess", "name one with --column"},
		{canvas, "Current", `no column for marks begins with "current"`},
		{strings.Replace(canvas, "5.00", "0.00", 1), "Essay", "no points possible"},
		{strings.Replace(canvas, "1502", "501", 1), "Essay", "lines 4 and 5 have the same id"},
		{strings.Replace(canvas, "1502", "1.5E+11", 1), "Essay", "rounded"},
		{strings.Replace(moodle, "Maximum Grade", "Scale", 1), "", "by points"},
		{"Ada\n\"Bo\nCy\nDi\n", "", "line 2 has a quote that is never closed"},
		{"PK\x03\x04", "", "save it as CSV"},
		{"Matrikelnummer;Kurs\n1;A\n", "", "titles that guessh knows"},
		{"\n\n", "", "no students"},
	} {
		b, err := Read([]byte(test.file))
		if err == nil {
			_, err = b.Column(test.title)
		}
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("want %q; got %v", test.want, err)
		}
	}
}

func TestRostersAsSchoolsKeepThem(t *testing.T) {
	for list, want := range map[string]string{
		"Ada Lovelace\n\n  Zoë  Ng \n":   "Ada Lovelace/ Zoë Ng/",
		"Lovelace, Ada\nNg, Zoë\nCher":   "Lovelace, Ada/ Ng, Zoë/ Cher/",
		"Ada;1\nBo;2":                    "Ada/1 Bo/2",
		"Class 3\nid,NAME\n7,Ada\n8,Ada": "Ada/7 Ada/8",
		"NetID,Last,First,Email,Year,Class\nob12,Birch,Ona,o@x,2,A\nrcedar,Cedar,Rae,r@x,2,A": "Ona Birch/ob12 Rae Cedar/rcedar",
		"1;Ada\n2;Bo":                   "Ada/1 Bo/2",
		"name,id\nAda,1\nname,id\nBo,2": "Ada/1 Bo/2",
		"Name,First,Last\nobirch,Ona,Birch\nPim Alder,,Alder": "Ona Birch/ Pim Alder/",
		"id,username\n7,ona\n8,":                              "ona/7 8/8",
		"Vorname;Nachname\nOna;Birch":                         "Ona Birch/",
		"Last,First\nBirch,Ona":                               "Ona Birch/",
		"Students\nBirch, Ona\nCher":                          "Birch, Ona/ Cher/",
		"Name;Vorname;Matrikelnummer\nAnnan;Ann;007":          "Ann Annan/007",
		"identifier,github_username,github_id,name\ns1,ob,7,Ona\nRae Cedar,,,\n3,pim,8,":        "Ona/s1 Rae Cedar/Rae Cedar pim/3",
		"OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#01,#ob,Birch,Ona,#": "Ona Birch/01",
		"Last name\tFirst name\nLovelace\tAda\nNg\tZo":                                          "Ada Lovelace/ Zo Ng/",
	} {
		var got []string
		for _, p := range read(t, list).People {
			got = append(got, p.Name+"/"+p.ID)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q", list, got)
		}
	}
}

func TestARosterSaysWhatItReadAndWhatItLeftOut(t *testing.T) {
	for file, want := range map[string]string{
		canvas + "\"Student, Test\",9,,,A\n": `Students read: 2, from "Student", "ID".
The first is Lovelace, Ada (501).
Left out line 2: "Manual Posting"
Left out line 3: "Points Possible, 5.00, 10.00, 3.00, (read only)"
Left out line 6: "Student, Test, 9, A"
`,
		"# Period 3\n\xa3ucja W\xb9s\n": `Students read: 1, from a list with no titles.
The first is £ucja W¹s.
Left out line 1: "# Period 3"
The file is not UTF-8, and line 2 was read as "£ucja W¹s". If that is wrong, save it as "CSV UTF-8".
`,
	} {
		if _, account := read(t, file).Roster(); account != want {
			t.Error(account)
		}
	}
}

// BenchmarkMatch10000 reads a gradebook, and matches work whose names follow no layout, which is the slowest kind.
func BenchmarkMatch10000(b *testing.B) {
	var file strings.Builder
	file.WriteString("Student,ID,SIS User ID,SIS Login ID,Section,Guess (7)\n")
	var claims []Claim
	for i := range 10_000 {
		fmt.Fprintf(&file, "\"Birch%d, Zoë\",%d,s%d,ob-%dx@example.com,A,\n", i, i, i, i)
		claims = append(claims, Claim{Words: fmt.Sprintf("guessing-game-ob-%dx Zoe Birch%d", i, i)})
	}
	for b.Loop() {
		book, err := Read([]byte(file.String()))
		if err != nil {
			b.Fatal(err)
		}
		for i, match := range book.Match(claims, nil) {
			if !slices.Equal(match.People, []int{i}) {
				b.Fatal(claims[i], match)
			}
		}
	}
}
