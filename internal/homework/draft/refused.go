package draft

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/usertext"
)

// tryBadAnswers types words and numbers outside the range. It keeps a response only if the program then waits for another
// answer.
func (x *explorer) tryBadAnswers() error {
	for attempt := range 8 {
		setUp, word := x.randomSetUp(), []string{"abc", "zq"}[attempt%2]
		outside := []int64{setUp.Range.Min - 1 - int64(attempt), setUp.Range.Max + 1 + int64(attempt)}[attempt%2]
		for guesses := range 2 {
			guesses *= 1 + attempt/4
			first := moment(min(guesses, 1))
			wordErr := x.tryAnswer(setUp, guesses, word, wordFirst+first)
			outsideErr := x.tryAnswer(setUp, guesses, fmt.Sprint(outside), outsideFirst+first)
			if err := errors.Join(wordErr, outsideErr); err != nil {
				return err
			}
		}
		if err := x.tryAtQuestions(setUp, word); err != nil {
			return err
		}
	}
	return nil
}

// experiment plays a game that may well go wrong.
func (x *explorer) experiment(script autoplay.Script) error {
	_, err := x.player.Play(autoplay.AnyTime, x.underAnyName(script))
	return err
}

func (x *explorer) tryAnswer(setUp game.Settings, guessesBefore int, answer string, when moment) error {
	return x.experiment(func(g *autoplay.Game) error {
		r, err := g.Round(setUp)
		for err == nil && len(r.Guesses) < guessesBefore && !r.Over() {
			err = r.Guess(r.Next())
		}
		if err != nil || r.Over() || r.Left() < 2 {
			return err
		}
		return x.keepResponse(g, answer, when)
	})
}

func (x *explorer) keepResponse(g *autoplay.Game, answer string, when moment) error {
	due := g.Exchanges[len(g.Exchanges)-1].Expected
	e, err := g.Press(answer+"\n", min(x.config.Timeout, 2*time.Second))
	if e.State == process.Waiting && len(due) > 0 {
		s := sample{text: e.Text, values: due[len(due)-1].Values, typed: answer, words: e.Words()}
		s.values.Secret = due[len(due)-1].Secret.Min
		guess, notNumber := strconv.ParseInt(answer, 10, 64)
		s.isAbove = notNumber == nil && guess > s.values.Range.Max
		if (when != afterNeither || due[len(due)-1].Secret.Width() == 0) && !x.movedOn(when, s) {
			x.add(when, s)
		}
	}
	return err
}

// movedOn reports whether the program took a word for a real answer to its question, and so did not ask it again.
func (x *explorer) movedOn(when moment, response sample) bool {
	var usual []sample
	switch when {
	case wordInSetUp:
		usual = x.after[x.a.Questions()[0]]
	case afterNeither:
		usual = slices.Concat(x.samples[afterYes], x.samples[afterNo])
	default:
	}
	return slices.ContainsFunc(usual, func(s sample) bool { return s.words == response.words })
}

// tryAtQuestions shows where a prompt begins, if the program repeats it.
func (x *explorer) tryAtQuestions(setUp game.Settings, word string) (err error) {
	if len(x.a.Questions()) > 0 {
		err = x.experiment(func(g *autoplay.Game) error {
			if err := g.Open(); err != nil {
				return err
			}
			return x.keepResponse(g, word, wordInSetUp)
		})
	}
	if err != nil || !x.a.Has(game.AskAgain) {
		return err
	}
	return x.experiment(func(g *autoplay.Game) error {
		if _, err := g.WholeRound(setUp, nil); err != nil {
			return err
		}
		return x.keepResponse(g, word, afterNeither)
	})
}

// tryImpossibleSettings gives each question for a number one that cannot be played with, and a word.
func (x *explorer) tryImpossibleSettings() (err error) {
	for margin := range int64(4) {
		for place := range x.a.Questions() {
			setUp := x.randomSetUp()
			if number, exists := x.impossibleAt(place, setUp, margin); exists {
				give := func(answer string, when moment) error {
					return x.experiment(func(g *autoplay.Game) error { return x.giveSetting(g, setUp, place, answer, when) })
				}
				err = errors.Join(err, give(fmt.Sprint(number), impossibleSetting), give("abc", wordForSetting))
			}
		}
	}
	return err
}

// impossibleAt gives an answer to the question at place that is off by more than margin. The first end of a range has none.
func (x *explorer) impossibleAt(place int, setUp game.Settings, margin int64) (number int64, exists bool) {
	switch toCome := x.a.Questions()[place:]; toCome[0] {
	case game.AskMax:
		return setUp.Range.Min - 1 - margin, !slices.Contains(toCome, game.AskMin)
	case game.AskMin:
		return setUp.Range.Max + 1 + margin, !slices.Contains(toCome, game.AskMax)
	default:
		return -margin, true
	}
}

// giveSetting types answer at the set-up question with the index place, after the usual answers to the earlier ones.
func (x *explorer) giveSetting(g *autoplay.Game, setUp game.Settings, place int, answer string, when moment) error {
	if err := g.Open(); err != nil {
		return err
	}
	questions := x.a.Questions()
	values := game.Values{Name: g.Name, Range: x.a.Range, Tries: x.a.Tries}
	for _, earlier := range questions[:place] {
		if _, err := g.Say(x.a.Answer(earlier, game.Plan{Settings: setUp}, &values)); err != nil {
			return err
		}
	}
	e, err := g.Press(answer+"\n", min(x.config.Timeout, 2*time.Second))
	if e.State == process.Waiting {
		x.add(when, sample{text: e.Text, values: values, typed: answer, question: questions[place]})
	}
	return err
}

// tryRepeatedGuess looks for a rule that many models have, and no file can hold.
func (x *explorer) tryRepeatedGuess() error {
	for range 3 {
		err := x.experiment(func(g *autoplay.Game) error {
			r, err := g.Round(x.randomSetUp())
			if err == nil {
				err = r.Miss()
			}
			if err != nil || r.Over() || r.Left() < 2 {
				return err
			}
			e, err := g.Say(fmt.Sprint(r.Guesses[0].Number))
			if err == nil && !x.isUsualReply(e.Words()) && !x.hasNoteOn(repeatedGuessNote) {
				x.note("%s It printed %s.", repeatedGuessNote, assignment.Quote(usertext.Cut(e.Text, 300)))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

const repeatedGuessNote = "The program has its own reply to a guess that is repeated. No file can say that, so it is left out."
