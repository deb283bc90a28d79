package draft

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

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
		if err := x.findAgain(setUp, script, last.Text); err != nil {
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

// offeredAnswers finds the two answers in a prompt such as "Play again? (yes/no) ".
var offeredAnswers = regexp.MustCompile(`([\pL\d]+)['"]?(?: ?/ ?| or )['"]?([\pL\d]+)[^\pL\d]*$`)

// answersToTry lists pairs of a yes and a no: the teacher's first or, if they named none, those that the prompt offers.
func (x *explorer) answersToTry(setUp game.Settings, script func(*autoplay.Round) error, prompt string) ([][2]string, error) {
	yes, no := x.a.Answers()
	answers := append([][2]string{{yes, no}}, usualAnswers...)
	offered := offeredAnswers.FindStringSubmatch(prompt)
	if offered == nil || yes != "y" || no != "n" {
		return answers, nil
	}
	e, _, err := x.answerOffer(setUp, script, offered[2])
	if e != nil && e.ExitedCleanly() {
		answers = slices.Insert(answers, 0, [2]string{offered[1], offered[2]})
	}
	return answers, err
}

// answerOffer plays a round, and types an answer after it. The response is nil if the round went wrong.
func (x *explorer) answerOffer(
	setUp game.Settings, script func(*autoplay.Round) error, answer string,
) (response *autoplay.Exchange, asksAgain bool, err error) {
	err = x.experiment(func(g *autoplay.Game) (err error) {
		if _, err := g.WholeRound(setUp, script); err != nil {
			return err
		}
		response, err = g.Say(answer)
		asksAgain = g.AsksAgain()
		return err
	})
	return response, asksAgain, err
}

// findAgain tells an offer of another round from "press Enter to exit", and finds the answer that takes it.
func (x *explorer) findAgain(setUp game.Settings, script func(*autoplay.Round) error, prompt string) error {
	yes, _ := x.a.Answers()
	candidates, err := x.answersToTry(setUp, script, prompt)
	if err != nil {
		return err
	}
	for _, answers := range candidates {
		e, asksAgain, err := x.answerOffer(setUp, script, answers[0])
		waits := e != nil && e.State == process.Waiting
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
			rounds := 1
			if x.a.Has(game.AskAgain) { // so that each total differs from every other
				rounds += attempt / 2 % 4
			}
			for round := range rounds {
				if _, err := g.WholeRound(x.randomSetUp(), x.variedScript(attempt, round)); err != nil {
					return err
				}
			}
			return g.Leave()
		})
	})
}

// variedScript loses every other round where there is a limit, and otherwise mostly opens at random.
func (x *explorer) variedScript(attempt, round int) func(*autoplay.Round) error {
	return func(r *autoplay.Round) error {
		if !x.a.HasLimit() {
			return x.openAtRandom(r)
		}
		if (attempt+round)%4 == 1 && r.Left() > 4 {
			return x.openAtRandom(r)
		} else if (attempt+round)%2 != 0 {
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

// refuseOtherRange stops the draft if the secrets lie closer together than chance explains.
func (x *explorer) refuseOtherRange() error {
	secrets := slices.Sorted(maps.Keys(x.secrets))
	if !x.a.HasFixedRange() || len(secrets) < 2 {
		return nil
	}
	seen := game.Span{Min: secrets[0], Max: secrets[len(secrets)-1]}
	share := (float64(seen.Width()) + 1) / (float64(x.a.Range.Width()) + 1)
	if math.Pow(share, float64(len(secrets)-1))*float64(len(secrets)) > 1e-4 {
		return nil
	}
	return CannotPlay{
		Why:    fmt.Sprintf("the range seems not to be %d to %d; give it with --min and --max", x.a.Range.Min, x.a.Range.Max),
		Advice: fmt.Sprintf("The secrets that were seen ran from %d to %d.", seen.Min, seen.Max),
	}
}
