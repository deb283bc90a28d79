package game

import (
	"fmt"
	"strings"
)

// A round has two seats. The player or the computer can take either.
type (
	guesser func(*Round) (int64, error)
	judge   func(round *Round, guess int64) (Reply, error)
)

func (f *flow) seats() (guesser, judge) {
	switch {
	case f.assignment.ComputerGuesses:
		return f.computerGuesses, f.playerJudges
	case f.next == WatchRound:
		return f.computerGuesses, computerJudges
	default:
		return f.playerGuesses, computerJudges
	}
}

func (f *flow) playerGuesses(round *Round) (guess int64, err error) {
	err = f.ask(f.assignment.Prompt(round.Count), round, func(word string) (err error) {
		guess, err = f.readNumber(word, round.Range)
		if err != nil || round.Range.Contains(guess) || !f.assignment.Has(OutOfRange) {
			return err
		}
		values := f.values
		values.Guess = guess
		return refusal{values.Fill(f.assignment.Text[OutOfRange])}
	})
	return guess, err
}

func (f *flow) computerGuesses(round *Round) (int64, error) {
	if err := f.typist.awaitGuess(round); err != nil {
		return 0, err
	}
	f.values.Guess = f.pick(round)
	f.say(ComputerGuess)
	return f.values.Guess, nil
}

func (f *flow) pick(round *Round) int64 { return strategies[f.Strategy].pick(round, f.Secrets) }

func computerJudges(round *Round, guess int64) (Reply, error) { return round.judge(guess), nil }

func (f *flow) playerJudges(round *Round, guess int64) (reply Reply, err error) {
	if f.assignment.Concludes && round.Known.Possible.Width() == 0 {
		return Correct, nil
	}
	words := f.assignment.ReplyWords()
	err = f.ask(AskReply, round, func(word string) error {
		i, err := parseChoice(word, []string{words.TooLow, words.TooHigh, words.Correct})
		if err != nil {
			f.Console.DropLine()
			return refusal{f.replyAdvice()}
		}
		reply = []Reply{TooLow, TooHigh, Correct}[i]
		return nil
	})
	return reply, err
}

func (f *flow) replyAdvice() string {
	return fmt.Sprintf("Type h if %d is above your number, l if it is below, c if it is your number, or quit.\n", f.values.Guess)
}

// ErrContradiction reports that no number fits the player's replies to the computer.
const ErrContradiction = constantError("no number fits the replies")

// contradiction names the last reply, and the earlier one or the end of the range that leaves it no room.
func (f *flow) contradiction(last Turn) error {
	said := func(guess int64, side string) string { return fmt.Sprintf("%d is too %s", guess, side) }
	var earlier, latest string
	switch {
	case last.Reply == TooLow && last.Before.Max < last.Range.Max:
		earlier = said(last.Before.Max+1, "high")
	case last.Reply == TooHigh && last.Before.Min > last.Range.Min:
		earlier = said(last.Before.Min-1, "low")
	}
	latest = said(last.Guess, map[Reply]string{TooLow: "low", TooHigh: "high"}[last.Reply])
	if earlier == "" {
		f.Console.Print(fmt.Sprintf("No number fits: you said that %s, but the numbers go from %d to %d.\n", latest, last.Range.Min, last.Range.Max))
	} else {
		f.Console.Print("No number fits: you said that " + earlier + ", and that " + latest + ".\n")
	}
	return ErrContradiction
}

// isFiller is true of the "too" in "too high".
func isFiller(question Line, word string) bool {
	return question == AskReply && strings.EqualFold(word, "too")
}
