package game

import (
	"strings"
	"testing"
)

func TestTotalsSumUpTheRoundsSoFar(t *testing.T) {
	a := &Assignment{Range: Span{Min: 1, Max: 10}, Tries: 3, Text: Text{
		AskFirstGuess: "First: ", AskGuess: "#{next}: ",
		SayCorrectFirst: "At once!\n", SayCorrect: "Win {wins}.\n", SayLost: "Off by {distance}.\n", AskAgain: "",
		Goodbye: "{wins} of {rounds}, {total} in all, best {best}, mean {mean}.\n",
	}}
	want := "First: «1»\n#2: «9»\nWin 1.\n«y»\n" +
		"First: «1»\n#2: «2»\n#3: «3»\nOff by 6.\n«y»\n" +
		"First: «9»\nAt once!\n«n»\n" +
		"2 of 3, 6 in all, best 1, mean 2.0.\n"
	if got := screenOf(a, "1 9 y 1 2 3 y 9 n"); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestOnlyAGuessBeyondTheEndsIsRefusedAndNotCounted(t *testing.T) {
	a := &Assignment{Range: Span{Min: 1, Max: 10}, Text: Text{
		BelowRange: "{guess} is below.\n", AboveRange: "{guess} is above.\n",
		SayTooLow: "Up.\n", SayTooHigh: "Down.\n", SayCorrect: "In {count}.\n",
	}}
	want := "«0»\n0 is below.\n«1»\nUp.\n«11»\n11 is above.\n«10»\nDown.\n«9»\nIn 3.\n"
	if got := screenOf(a, "0 1 11 10 9"); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestThePlayerJudgesTheComputersGuesses(t *testing.T) {
	a := &Assignment{
		Range: Span{Min: 6, Max: 12}, ComputerGuesses: true,
		Replies: ReplyWords{TooLow: "low", TooHigh: "high", Correct: "hit"},
		Text:    Text{ComputerGuess: "{guess}? ", AskReply: "", SayCorrect: "It is {guess}.\n"},
	}
	for answers, want := range map[string]string{
		"l hit":          "9? «l»\n11? «hit»\nIt is 11.\n",
		"too high hit":   "9? «too»\n«high»\n7? «hit»\nIt is 7.\n",
		"x":              "Type high if 9 is above your number, l if below, hit if right, or quit.\n9? ",
		"high low low":   "you said that 9 is too high, and that 8 is too low.\n",
		"low high high":  "you said that 9 is too low, and that 10 is too high.\n",
		"low low low":    "you said that 12 is too low, but the numbers go from 6 to 12.\n",
		"high high high": "you said that 6 is too high, but the numbers go from 6 to 12.\n",
	} {
		if got := screenOf(a, answers); !strings.HasSuffix(got, want) {
			t.Errorf("%s gave:\n%s", answers, got)
		}
	}
	a.Concludes = true
	if got := screenOf(a, "low low"); !strings.HasSuffix(got, "It is 12.\n") {
		t.Errorf("a computer that concludes gave:\n%s", got)
	}
}

func TestHelpGivesTheLimitAndWhatIsClose(t *testing.T) {
	for want, a := range map[string]*Assignment{
		"within a tenth of the maximum": Hints.Assignment(),
		"within 10% of the range":       {Range: Span{Min: 0, Max: 99}, Close: 10},
		"The limit on tries is 3":       {Tries: 3},
	} {
		if got := a.help(); !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
