package class

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
)

func TestWordsThatSSHSplitAreRejoined(t *testing.T) {
	for line, want := range map[string]string{
		"hints --title Fun with range --max 9": "hints|--title=Fun with range|--max|9",
		"--max 9 hints --title Fun with range": "--max|9|hints|--title=Fun with range",
		"--title=Period 3 --review":            "--title=Period 3|--review",
		"--title 'Period 3' hints":             "--title=Period 3|hints",
		"--title Homework hints":               "",
		"--title hints":                        "--title=hints",
		"--title":                              "--title",
	} {
		args, _ := cli.Split(line)
		joined, err := new(newClass).JoinWords(&cli.Session{}, args)
		if got := strings.Join(joined, "|"); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %s, %v; want %s", line, got, err, want)
		}
	}
}

func TestRankingIsBySkillAndNeverBySpeedOrLuck(t *testing.T) {
	round := func(guesses int, skill float64, seconds int64) store.Round {
		r := store.Round{Count: guesses, TotalSkill: skill * float64(guesses)}
		if seconds > 0 {
			r.Ended = time.Unix(seconds, 0)
		}
		return r
	}
	var got []string
	for _, standing := range standings(store.Activity{}, []store.Student{
		{Name: "waiting", Joined: true},
		{Name: "absent"},
		{Name: "unfinished", Joined: true, Rounds: []store.Round{round(3, 100, 0)}},
		{Name: "lucky", Joined: true, Rounds: []store.Round{round(1, 8, 1)}},
		{Name: "Quick", Joined: true, Rounds: []store.Round{round(2, 90, 2), round(0, 0, 0)}},
		{Name: "patient", Joined: true, Rounds: []store.Round{round(7, 90, 999)}},
		{Name: "twice", Joined: true, Rounds: []store.Round{round(9, 10, 5), round(9, 20, 6)}},
	}, false) {
		got = append(got, fmt.Sprint(standing.Rank, " ", standing.Name, " ", standing.Skill))
	}
	if want := "1 patient 90, 1 Quick 90, 3 twice 15, 4 lucky 8, 5 unfinished -1, 5 waiting -1"; strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func TestTextStaysTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": `"'=1+1"`, "@x": `"'@x"`, "-2": `"'-2"`, "a; =1": `"a;' =1"`,
		`Ng, "Zoë"`: `"Ng, ""Zoë"""`, "Ann-Marie": `"Ann-Marie"`,
	} {
		got := row{Name: name, Guesses: []int64{-5, 3}}.csv()
		if !strings.HasPrefix(got, ","+want+",") || !strings.Contains(got, `,"'-5 3",`) {
			t.Errorf("%s: %s", name, got)
		}
	}
}
