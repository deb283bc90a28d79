package class

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/guessh/internal/store"
)

func TestNames(t *testing.T) {
	for _, same := range [][]string{
		{"Zoë Ng", "ZOË  NG ", "zoe\u0308\u00a0ng"},
		{"Straße", "STRASSE"},
		{"Οδυσσέας", "ΟΔΥΣΣΈΑΣ"},
		{"ann", "ａｎｎ", "a\u200dnn"},
		{"علی\u200cرضا", "علیرضا"},
		{strings.Repeat("山", 32)},
	} {
		for _, typed := range same {
			if name, err := cleanName(typed); err != nil || nameKey(name) != nameKey(same[0]) {
				t.Errorf("%q has the key %q, %v; want that of %q", typed, nameKey(name), err, same[0])
			}
		}
	}
	for _, typed := range []string{"", " ", "\u3164", "\u0301", "a\nb", "a\x1b[2J", "a\u009b", "a\u202eb", "a\u200fb", "a\u2028b", "\xff", strings.Repeat("a", 33)} {
		if name, err := cleanName(typed); err == nil {
			t.Errorf("%q was accepted as %q", typed, name)
		}
	}
}

func TestCodesCannotBeMisread(t *testing.T) {
	school := School{random: rand.NewPCG(1, 2)}
	for range 1000 {
		if code := school.newCode(); len(code) != 6 || strings.ContainsAny(code, "0O1IL2Z5S6B8UAE") || code[0] <= '9' {
			t.Fatal(code)
		}
	}
}

func TestWordsThatSSHSplitAreRejoined(t *testing.T) {
	for line, want := range map[string]string{
		"hints --title Fun with range --max 9": "hints|--title=Fun with range|--max|9",
		"--title=Period 3 --review":            "--title=Period 3|--review",
		"--title Period 3 hints":               "--title=Period 3|hints",
		"--title hints":                        "--title=hints",
		"--title":                              "--title",
	} {
		if got := strings.Join(new(newClass).Regroup(strings.Fields(line)), "|"); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestRankingIsByWinsThenSkillAndNeverBySpeed(t *testing.T) {
	round := func(guesses int, skill float64, seconds int64) store.Round {
		r := store.Round{Count: guesses, TotalSkill: skill * float64(guesses)}
		if seconds > 0 {
			r.Ended = time.Unix(seconds, 0)
		}
		return r
	}
	var got []string
	for _, standing := range standings([]store.Student{
		{Name: "unfinished", Rounds: []store.Round{round(3, 100, 0)}},
		{Name: "lucky", Rounds: []store.Round{round(1, 8, 1)}},
		{Name: "Quick", Rounds: []store.Round{round(2, 90, 2), round(0, 0, 0)}},
		{Name: "patient", Rounds: []store.Round{round(7, 90, 999)}},
		{Name: "twice", Rounds: []store.Round{round(9, 10, 5), round(9, 20, 6)}},
	}, false) {
		got = append(got, fmt.Sprint(standing.Rank, " ", standing.Name, " ", standing.Skill))
	}
	if want := "1 twice 15, 2 patient 90, 2 Quick 90, 4 lucky 8, 5 unfinished 100"; strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func TestTextStaysTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": `"'=1+1"`, "@x": `"'@x"`, "-2": `"'-2"`, "a; =1": `"a;' =1"`, `Ng, "Zoë"`: `"Ng, ""Zoë"""`, "Ann-Marie": `"Ann-Marie"`,
	} {
		got := row{Name: name, Guesses: []int64{-5, 3}}.csv(regexp.MustCompile(formulaStart))
		if !strings.HasPrefix(got, ","+want+",") || !strings.Contains(got, `,"'-5 3",`) {
			t.Errorf("%s: %s", name, got)
		}
	}
}
