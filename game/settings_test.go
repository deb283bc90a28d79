package game

import (
	"fmt"
	"strings"
	"testing"
)

func withLevels() *Assignment {
	return &Assignment{
		Name: "hunt", Range: Span{Min: 1, Max: 10}, Tries: 2,
		Levels: []Level{
			{Answer: "easy", Range: Span{Min: 1, Max: 10}, Tries: 2},
			{Answer: "medium", Range: Span{Min: 1, Max: 50}, Tries: 3},
			{Answer: "hard", Range: Span{Min: 1, Max: 1000}, Tries: 1},
		},
		Text: Text{
			AskLevel: "Level? ", BadLevel: "No such level.\n", Start: "To {max} in {tries}.\n",
			AskGuess: "? ", SayTooLow: "Up, {left} left.\n", SayLost: "Lost at {level}.\n",
		},
	}
}

// screenOf plays with the secret 9 until the answers run out.
func screenOf(a *Assignment, answers string) string {
	console := &script{answers: strings.Fields(answers)}
	_ = Game{Assignment: a, Console: console, Secrets: fixed(9, 9, 9)}.Play() // the screen shows how it ended
	return console.screen.String()
}

func TestEachLevelHasItsOwnRangeAndTries(t *testing.T) {
	for answers, want := range map[string]string{
		"easy 1 1 1":   "To 10 in 2.\n? «1»\nUp, 1 left.\n? «1»\nUp, 0 left.\nLost at easy.\n",
		"medium 1 1 1": "To 50 in 3.\n? «1»\nUp, 2 left.\n? «1»\nUp, 1 left.\n? «1»\nUp, 0 left.\nLost at medium.\n",
		"x hard 1 1":   "No such level.\nLevel? «hard»\nTo 1000 in 1.\n? «1»\nUp, 0 left.\nLost at hard.\n",
	} {
		if got := screenOf(withLevels(), answers); !strings.HasSuffix(got, want) {
			t.Errorf("%s gave:\n%s", answers, got)
		}
	}
}

func TestAnAssignmentAtALevelKeepsTheOthers(t *testing.T) {
	all := withLevels().EachLevel()
	medium := all[1]
	if len(all) != 3 || medium.Usual() != (Settings{Range: Span{Min: 1, Max: 50}, Tries: 3, Level: "medium"}) {
		t.Fatalf("got %+v", medium)
	}
	if got := strings.Join(medium.levelAnswers(), " "); got != "medium easy hard" {
		t.Errorf("its levels are %s", got)
	}
}

func TestALimitMayBeFixedAskedForOrAtOneLevel(t *testing.T) {
	for _, test := range []struct {
		a    Assignment
		want bool
	}{
		{Assignment{Levels: []Level{{Answer: "easy"}}}, false},
		{Assignment{Levels: []Level{{Answer: "easy"}, {Answer: "hard", Tries: 1}}}, true},
		{Assignment{Tries: 1}, true},
		{Assignment{Text: Text{AskTries: ""}}, true},
	} {
		if test.a.HasLimit() != test.want {
			t.Errorf("%+v", test)
		}
	}
}

func TestTriesThatAreAskedForBeginAtOne(t *testing.T) {
	a := &Assignment{Range: Span{Min: 1, Max: 100}, Text: Text{AskTries: "Tries? ", BadSetting: "No.\n", Start: "{tries}\n"}}
	if got := screenOf(a, "0 1"); got != "Tries? «0»\nNo.\nTries? «1»\n1\n" {
		t.Errorf("got %q", got)
	}
	if got := a.Usual().Tries; got != 7 {
		t.Errorf("when nobody can be asked, the limit is %d", got)
	}
}

func TestARangeIsAllowedOnlyIfItKeepsTheFixedEnds(t *testing.T) {
	for _, test := range []struct {
		rules Rules
		span  Span
		want  string
	}{
		{Classic, Span{Min: 1, Max: 100}, "<nil>"},
		{Classic, Span{Min: 1, Max: 50}, "is always 1 to 100"},
		{Hints, Span{Min: 2, Max: 50}, "always starts at 1"},
	} {
		if err := test.rules.Assignment().Allows(test.span); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

func TestANewRoundHasTheLimitForItsRange(t *testing.T) {
	span := Span{Min: 1, Max: 1000}
	if got := (&Assignment{Tries: 7, TriesByHalving: true}).NewRound(span, 1).Tries; got != 10 {
		t.Errorf("by halving it is %d", got)
	}
	if got := (&Assignment{Tries: 7}).NewRound(span, 1).Tries; got != 7 {
		t.Errorf("a fixed limit is %d", got)
	}
}

func TestChangingWhatPlaceholdersReturnsChangesNothingElse(t *testing.T) {
	Placeholders()[0].After[0] = Goodbye
	if got := Placeholders()[0].After[0]; got != AskName {
		t.Errorf("{name} now comes after %s", got)
	}
}
