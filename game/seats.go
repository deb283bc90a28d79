package game

import (
	"fmt"
	"strings"
)

// A round has a guesser, and a judge who replies. The player or the computer can be either.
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
		guess, err = f.readNumber(word, round.Range, BadAnswer)
		line := f.assignment.RefusalOf(guess, round.Range)
		if err != nil || line == "" {
			return err
		}
		values := f.values
		values.Guess = guess
		return refusal{text: values.Fill(f.assignment.Text[line])}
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
			complaint := f.wrapped(f.replyAdvice())
			if f.assignment.Has(BadAnswer) {
				complaint = f.text(BadAnswer)
			}
			return refusal{text: complaint + f.text(ComputerGuess), dropsLine: true}
		}
		reply = []Reply{TooLow, TooHigh, Correct}[i]
		return nil
	})
	return reply, err
}

func (f *flow) replyAdvice() string {
	words := f.assignment.ReplyWords()
	all := []string{words.TooHigh, words.TooLow, words.Correct}
	shortest := func(i int) string {
		initial := string([]rune(all[i])[:1])
		if chosen, err := parseChoice(initial, all); err == nil && chosen == i {
			return initial
		}
		return all[i]
	}
	const advice = "Type %s if %d is above your number, %s if below, %s if right, or quit.\n"
	return fmt.Sprintf(advice, shortest(0), f.values.Guess, shortest(1), shortest(2))
}

// ErrContradiction ends a game that has no words of its own for replies that fit no number, and no other round to offer.
const ErrContradiction = constantError("no number fits the replies")

// explainContradiction names the last reply, and the earlier one or the end of the range that leaves it no room.
func explainContradiction(last Turn) string {
	said := func(guess int64, side string) string { return fmt.Sprintf("%d is too %s", guess, side) }
	latest := said(last.Guess, map[Reply]string{TooLow: "low", TooHigh: "high"}[last.Reply])
	switch {
	case last.Reply == TooLow && last.Before.Max < last.Range.Max:
		return "No number fits: you said that " + said(last.Before.Max+1, "high") + ", and that " + latest + ".\n"
	case last.Reply == TooHigh && last.Before.Min > last.Range.Min:
		return "No number fits: you said that " + said(last.Before.Min-1, "low") + ", and that " + latest + ".\n"
	default:
		const beyond = "No number fits: you said that %s, but the numbers go from %d to %d.\n"
		return fmt.Sprintf(beyond, latest, last.Range.Min, last.Range.Max)
	}
}

// contradiction ends the round in the assignment's words, or else in ours.
func (f *flow) contradiction(last Turn) error {
	switch a := f.assignment; {
	case a.Has(Contradiction):
		f.say(Contradiction)
	case last.Lost() && a.Has(SayLost):
		f.say(SayLost)
	default:
		f.advise(explainContradiction(last))
		if !a.Has(AskAgain) {
			return ErrContradiction
		}
	}
	return nil
}

// isFiller is true of the "too" in "too high".
func isFiller(question Line, word string) bool {
	return question == AskReply && strings.EqualFold(word, "too")
}
