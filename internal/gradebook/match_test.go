package gradebook

import (
	"fmt"
	"strings"
	"testing"
)

const groups = `Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed
Participant 12,Ona Birch,Submitted,Team A,,10.00,Yes
Participant 13,Pim Alder,Submitted,team-a,,10.00,Yes
Participant 14,Rae Cedar,Submitted,Team B,,10.00,Yes
Participant 15,Sol Dale,Submitted,Team B,,10.00,Yes
`

const list = `name,id,login
Ona Birch,7001,ona
Pim Alder,12,pim
Pim Alder,7003,palder
Zoë Ng,7004,z-ng
Ann Ng,7005,ng
`

// outcome is the owners' places, or else the doubt.
func outcome(m Match) string {
	if m.Doubt != "" {
		return m.Doubt
	}
	return fmt.Sprint(m.People)
}

func TestWorkGoesToItsOwnerOrToNobody(t *testing.T) {
	named := func(words string) Claim { return Claim{Kind: AnyWords, Words: words} }
	laidOut := func(words, id string, system System) Claim {
		return Claim{Kind: NameAndID, Words: words, ID: id, System: system}
	}
	for _, test := range []struct {
		book  string
		claim Claim
		want  string
	}{
		{groups, laidOut("Team B", "3", Moodle), "[2 3]"},
		{groups, laidOut("Team A", "2", Moodle), "more than one group has such a name"},
		{groups, laidOut("Team B", "3", Canvas), "nobody in the gradebook fits"},
		{groups, laidOut("Ona Birch", "12", Moodle), "[0]"},
		{groups, laidOut("Participant", "13", Moodle), "[1]"},
		{groups, laidOut("Ona Birch", "99", Moodle), "but not the id"},
		{groups, laidOut("Ona Birch", "99", Canvas), "[0]"},
		{groups, laidOut("Ona Birch", "13", Moodle), "the id is that of Pim Alder"},
		{groups, laidOut("Some Body", "13", Moodle), "but not the name"},
		{list, laidOut("alderpim", "7003", Canvas), "[2]"},
		{list, laidOut("ngzo", "7004", Canvas), "[3]"},
		{list, laidOut("Ona May Birch", "7001", Canvas), "[0]"},
		{list, named("birch_ona_guess"), "[0]"},
		{list, named("Pim Alder"), "it could be Pim Alder"},
		{list, named("Pim Alder 7003"), "[2]"},
		{list, named("ona and palder"), "it could be Ona Birch"},
		{list, named("Zoe Ng"), "[3]"},
		{list, named("12"), "[1]"},
		{list, named("lab 12"), "nobody in the gradebook fits"},
		{list, named("ona (12)"), "[0]"},
		{list, Claim{Kind: EndsInLogin, Words: "guess-z-ng"}, "[3]"},
		{list, Claim{Kind: EndsInLogin, Words: "ona-guess"}, "nobody in the gradebook fits"},
	} {
		if got := outcome(read(t, test.book).Match([]Claim{test.claim}, nil)[0]); !strings.Contains(got, test.want) {
			t.Errorf("%+v: got %q, want %q", test.claim, got, test.want)
		}
	}
}

func TestNobodyGetsTheMarksOfTwoPiecesOfWork(t *testing.T) {
	twice := []Claim{{Words: "ona"}, {Words: "Ona Birch v2"}, {Words: "palder"}}
	for want, settled := range map[string]map[int][]int{
		"other work fits Ona Birch (7001) too; other work fits Ona Birch (7001) too; [2]": nil,
		"you gave other work to Ona Birch (7001); [0]; [2]":                               {1: {0}},
		"[0]; [4]; [2]": {1: {4}},
	} {
		var got []string
		for _, m := range read(t, list).Match(twice, settled) {
			got = append(got, outcome(m))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("with %v settled: %q", settled, got)
		}
	}
}

func TestEveryWordThatATeacherTypesMustFit(t *testing.T) {
	b := read(t, list)
	for typed, want := range map[string]int{"7003": 2, "Alder, Pim 12": 1, "ONA": 0, "Pim Alder": -1, "ona x": -1, "x ona": -1} {
		got, err := b.Find(typed)
		if (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("%q found %d, %v", typed, got, err)
		}
	}
}

func TestOnceOneIDFitsANameWithAnotherIDIsInDoubt(t *testing.T) {
	claims := []Claim{
		{Kind: NameAndID, Words: "birchona", ID: "7001", System: Canvas},
		{Kind: NameAndID, Words: "ngann", ID: "9999", System: Canvas},
	}
	if got := outcome(read(t, list).Match(claims, nil)[1]); !strings.Contains(got, "but not the id") {
		t.Errorf("got %q", got)
	}
}

func TestAnIDIsNotEnoughWhenANameInAnotherScriptDiffers(t *testing.T) {
	for name, want := range map[string]string{"": "[0]", "birchona": "but not the name"} {
		claim := Claim{Kind: NameAndID, Words: name, ID: "7001", System: Canvas}
		if got := outcome(read(t, "name,id\n王 芳,7001\n").Match([]Claim{claim}, nil)[0]); !strings.Contains(got, want) {
			t.Errorf("%q: got %q", name, got)
		}
	}
}

func TestAStudentIsFoundByAnyIDAndByANameWithoutItsAccent(t *testing.T) {
	b := read(t, "name,id,SIS User ID\nOna Birch,1,s44\nAdèle Ng,2,s55\n")
	for _, typed := range []string{"s55", "Adele Ng"} {
		if got, err := b.Find(typed); got != 1 || err != nil {
			t.Errorf("%q found %d, %v", typed, got, err)
		}
	}
}
