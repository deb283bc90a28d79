package draft

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

func (x *explorer) anyIn(span game.Span) int64 {
	return span.Min + x.random.Int64N(int64(min(span.Width(), math.MaxInt32))+1)
}

func lose(r *autoplay.Round) error { return r.Lose(0) }

// playFirstGames learns the replies, whether another round is offered, and how to get new secrets.
func (x *explorer) playFirstGames() error {
	var script func(*autoplay.Round) error
	if x.a.HasLimit() {
		script = lose
	}
	setUp := x.randomSetUp()
	r, err := x.playRound(autoplay.AnyTime, setUp, script)
	if err != nil {
		return err
	}
	last := r.Guesses[len(r.Guesses)-1].Exchange
	if last.State == process.Waiting && !strings.Contains(last.Text, autoplay.AnyKey) {
		if err := x.findAgain(setUp, script); err != nil {
			return err
		}
	}
	clear(x.samples)
	clear(x.after)
	return x.player.FindSeeding(func() (*autoplay.Round, error) {
		return x.playRound(autoplay.AnyTime, setUp, nil)
	})
}

// usualAnswers are tried for yes and no, after those that the teacher gave.
var usualAnswers = [][2]string{{"yes", "no"}, {"Y", "N"}, {"Yes", "No"}, {"YES", "NO"}, {"1", "0"}}

// findAgain tells an offer of another round from "press Enter to exit", and finds the answer that takes it.
func (x *explorer) findAgain(setUp game.Settings, script func(*autoplay.Round) error) error {
	yes, no := x.a.Answers()
	for _, answers := range append([][2]string{{yes, no}}, usualAnswers...) {
		waits, asksAgain := false, false
		err := x.experiment(func(g *autoplay.Game) error {
			if _, err := g.WholeRound(setUp, script); err != nil {
				return err
			}
			e, err := g.Say(answers[0])
			waits, asksAgain = e.State == process.Waiting, g.AsksAgain()
			return err
		})
		if err != nil {
			return err
		}
		if waits {
			x.a.Text[game.AskAgain] = ""
		}
		if waits && !asksAgain {
			x.a.Yes, x.a.No = answers[0], answers[1]
			return nil
		}
	}
	if !x.a.Has(game.AskAgain) {
		x.note(
			"The program waits after a round, and ends when it gets %q or \"yes\". That is taken for a pause before it exits.\nIf it is an offer to play again, give its answers with --yes and --no.",
			yes,
		)
	}
	return nil
}

// afresh says when to play one of many games. On the true clock only every fifth waits for a new secret.
func (x *explorer) afresh(attempt int) autoplay.When {
	if x.player.Seeding() == autoplay.EachSecond && (attempt%5 != 4 || attempt > 40) {
		return autoplay.AnyTime
	}
	return autoplay.Afresh
}

// search plays until found, or for as many games and as long as is reasonable.
func (x *explorer) search(attempts int, found func() bool, play func(attempt int) error) error {
	begun := x.player.Spent()
	for attempt := 0; attempt < attempts && !found() && x.player.Spent()-begun < exploringTime; attempt++ {
		if err := play(attempt); err != nil {
			return err
		}
	}
	return nil
}

func (x *explorer) playManyGames() error {
	const enough = 12
	pinned := func() int {
		return len(slices.DeleteFunc(slices.Clone(x.samples[lost]), func(s sample) bool { return s.secrets.Width() > 0 }))
	}
	played := 0
	return x.search(400, func() bool {
		enoughLosses := !x.a.HasLimit() || pinned() >= enough || played > 60 && len(x.samples[lost]) >= enough
		return played >= 16 && len(x.samples[won]) >= enough && enoughLosses
	}, func(attempt int) error {
		played++
		return x.play(x.afresh(attempt), func(g *autoplay.Game) error {
			for round := 0; round == 0 || round == 1 && x.a.Has(game.AskAgain); round++ {
				if _, err := g.WholeRound(x.randomSetUp(), x.variedScript(attempt, round)); err != nil {
					return err
				}
			}
			return g.Leave()
		})
	})
}

// variedScript loses every other round where there is a limit, and opens at random where there is none.
func (x *explorer) variedScript(attempt, round int) func(*autoplay.Round) error {
	return func(r *autoplay.Round) error {
		if !x.a.HasLimit() {
			return x.openAtRandom(r)
		}
		if (attempt+round)%2 != 0 {
			return nil
		}
		if err := r.NarrowWithoutWinning(attempt%4 < 2, 1); err != nil {
			return err
		}
		return lose(r)
	}
}

// openAtRandom guesses both ends and another number, in any order.
// Halving is far from the secret only at first, which would hide a {count} in the replies to far guesses.
func (x *explorer) openAtRandom(r *autoplay.Round) error {
	numbers := slices.Compact([]int64{r.Range.Min, x.anyIn(r.Range), r.Range.Max})
	x.random.Shuffle(len(numbers), func(i, j int) { numbers[i], numbers[j] = numbers[j], numbers[i] })
	return autoplay.AimingAt(numbers...)(r)
}

// winAtOnce looks for a first guess that is right. It tries the last secret again, which a program seeded from the clock repeats.
func (x *explorer) winAtOnce() error {
	enough := 4
	if x.a.Has(game.AskName) {
		enough = 10 // for both names to turn up
	}
	var secret int64
	guesses := map[int64]bool{}
	found := func() bool {
		_, isUsual := explain(slices.Concat(x.samples[won], x.samples[wonAtOnce]), learnable(x.a, game.SayCorrect))
		return len(guesses) > 0 && isUsual || len(guesses) >= enough || len(x.samples[wonAtOnce]) > 3*enough
	}
	err := x.search(5000, found, func(attempt int) error {
		smallest := 3 + int64(attempt/2)%40
		setUp, when := autoplay.Nearest(x.a, game.Span{Min: smallest, Max: smallest + 1 + smallest%4}), autoplay.SameTime
		if x.a.Has(game.AskTries) {
			setUp.Tries = 9 + attempt%7
		}
		if attempt%2 == 0 {
			when, secret = x.afresh(attempt), x.anyIn(setUp.Range)
		}
		return x.play(when, func(g *autoplay.Game) error {
			r, err := g.Round(setUp)
			if err == nil {
				err = r.Guess(min(max(secret, r.Range.Min), r.Range.Max))
			}
			if err == nil && r.Won() {
				guesses[secret] = true
			} else if err == nil && x.player.Seeding() != autoplay.EachRun {
				err = r.Finish()
				secret = r.Possible().Min
			}
			return err
		})
	})
	if len(x.samples[wonAtOnce]) == 0 {
		x.note("No first guess was ever right. If the program has a special line for that, add it as correct_first.")
	}
	return err
}

// tryBadAnswers keeps the responses only where the program goes on to wait.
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
