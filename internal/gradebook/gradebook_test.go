package gradebook

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	wide "golang.org/x/text/encoding/unicode"

	"example.com/guessh/internal/sheet"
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

func fill(t *testing.T, text, title string) string {
	t.Helper()
	b := read(t, text)
	column, err := b.Column(title)
	if err != nil || len(b.People) != 2 || b.People[1].ID != "1502" || !strings.Contains(b.People[1].Name, "Zoë") {
		t.Fatalf("%v, %+v in %q", err, b.People, text)
	}
	column.Fill(b.People[0], 9, 12, "Score: <9>\nBye")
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
		"\ufeff" + strings.ReplaceAll(canvas, "\n", "\r\n"), strings.ReplaceAll(canvas, "\n", "\r"), strings.Replace(canvas, "ë", "\xeb", 1), unicodeText,
		"Period 3,,,\n\n" + canvas + ",,,,\n", "sep=,\n" + canvas, strings.Replace(canvas, "1502", `"1,502"`, 1), strings.Replace(canvas, "1502", "1502.0", 1),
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
		{canvas, "Current", `no column for marks begins with "Current"`},
		{strings.Replace(canvas, "5.00", "", 1), "Essay", "no points possible"},
		{strings.Replace(canvas, "1502", "501", 1), "Essay", "lines 4 and 5 have the same id"},
		{strings.Replace(canvas, "1502", "1.5E+11", 1), "Essay", "rounded"},
		{strings.Replace(moodle, "Maximum Grade", "Scale", 1), "", "by points"},
		{"Ada\n\"Bo\nCy\nDi\n", "", "line 2 has a quote that is never closed"},
		{"PK\x03\x04", "", "save it as CSV"},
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

func TestAListOfNamesNeedsNoTitles(t *testing.T) {
	for list, want := range map[string]string{
		"Ada Lovelace\n\n  Zoë  Ng \n":                 "Ada Lovelace/ Zoë Ng/",
		"Lovelace, Ada\nNg, Zoë\nCher":                 "Lovelace, Ada/ Ng, Zoë/ Cher/",
		"Ada;1\nBo;2":                                  "Ada/1 Bo/2",
		"Class 3\nid,NAME\n7,Ada\n8,Ada":               "Ada/7 Ada/8",
		"Last name\tFirst name\nLovelace\tAda\nNg\tZo": "Ada Lovelace/ Zo Ng/",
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

func TestANameMatchesOnlyWithNoIDAndNoDoubt(t *testing.T) {
	b := read(t, canvas+"\"Li, Wei\",601,,w1,A\n\"Li, Wei\",602,,w2,A\n\"Day, Bo\",603,,bo,A\n")
	claims := []Claim{{"someoneelse", "501"}, {"ngzoe", "9"}, {"Zoe_Ng", ""}, {"Wei Li", ""}, {"w2", ""}, {"Bo Day", ""}, {"day-bo", ""}, {"Ada Lovelace", ""}}
	if got := b.Match(claims); !slices.Equal(got, []int{0, -1, 1, -1, 3, -1, -1, -1}) {
		t.Error(got)
	}
}
