package check

import (
	"errors"
	"fmt"
	"time"

	"example.com/guessh/game"
)

const (
	// changesToPickEnds is how many new secrets classic gets to pick 1 and 100.
	changesToPickEnds = 1200
	leastChanges      = 200
	// A program that falls headStart behind this pace is too slow to sample so often.
	timePerChange, headStart = 15 * time.Millisecond, 2 * time.Second
)

func playMenus(c *checker) error {
	return c.wholeGame(func(t *talk) error {
		if _, err := t.watchRound(); err != nil {
			return err
		}
		return c.untilNextSecretIsNew(menus, func() (int64, error) { return t.playRound(usualRange()) })
	})
}

func playManyRounds(c *checker) error {
	return c.manyRounds("your rounds", func(t *talk) (int64, error) { return t.playRound(usualRange()) })
}

func watchManyRounds(c *checker) error {
	err := c.manyRounds("the computer's rounds", (*talk).watchRound)
	if problem, _ := errors.AsType[fault](err); err == nil || problem.check == bothEnds {
		c.report.pass(computerReplies, computerGuesses)
	}
	return err
}

// manyRounds counts only changes of secret, because a program may seed from the clock in every round.
func (c *checker) manyRounds(whose string, play func(*talk) (int64, error)) error {
	span, seen, changes := usualRange(), map[int64]bool{}, 0
	enough := func() bool {
		return changes >= changesToPickEnds || changes >= leastChanges && seen[span.Min] && seen[span.Max]
	}
	err := c.wholeGame(func(t *talk) error {
		var previous int64
		for begun := time.Now(); !enough() && time.Since(begun) < headStart+time.Duration(changes)*timePerChange; {
			secret, err := play(t)
			if err != nil {
				return err
			}
			if secret != previous {
				changes++
			}
			previous, seen[secret] = secret, true
		}
		return nil
	})
	if err == nil && enough() {
		return missingEnd(span, seen, fmt.Sprint(changes, " of ", whose))
	} else if err == nil {
		c.report.warn(fmt.Sprintf("New secrets seen in %s: only %d, too few to try every case. "+
			"Seed the generator once, not in each round, and do not pause.", whose, changes))
	}
	return err
}

// watchRound has the computer play from a menu, and returns its secret.
func (t *talk) watchRound() (secret int64, err error) {
	r, err := t.say("c")
	history := t.computerExchanges(r.text)
	most := game.WorstCase(game.Classic, usualRange())
	switch {
	case len(history) > most:
		return 0, t.fault(computerGuesses, fmt.Sprintf("The computer took more than %d guesses. It should halve what is left, "+
			"and rule out each wrong guess itself too.", most), r)
	case err != nil:
		return 0, err
	case len(history) == 0 && (r.exited || r.stalled):
		return 0, t.noPrompt(r, t.text.ComputerGuess)
	case len(history) == 0:
		return 0, fault{menus, t.describe("The computer did not play.", r) + expected(t.text.ComputerGuess)}
	case history[len(history)-1].reply != game.Correct:
		return 0, t.fault(computerGuesses, "The computer stopped without finding the secret.", r)
	}
	return t.judgeComputer(r, history)
}

func (t *talk) judgeComputer(r response, history []exchange) (secret int64, err error) {
	winner := history[len(history)-1]
	if pair := clash(history); pair != "" {
		return 0, fault{computerReplies, "No number fits both of these replies to the computer." + t.typedSoFar() + pair}
	}
	if !usualRange().Contains(winner.guess) {
		return 0, t.fault(replies, fmt.Sprintf("The secret was %d, which is not from 1 to 100.", winner.guess), r)
	}
	var want string
	for _, e := range history {
		want += t.wording.fill(t.text.ComputerGuess, e.guess)
		if e.reply != game.Correct {
			want += t.text.Line(direction(e.reply))
		}
	}
	return winner.guess, t.expect(r, want+t.judgeResult(winner, len(history)), t.text.Again)
}

// computerExchanges pairs each number that the computer names with the reply that follows it.
func (t *talk) computerExchanges(printed string) (history []exchange) {
	var pending []int64
	for _, line := range lines(printed) {
		reply, _, isReply := t.wording.reply(line)
		if numbers := t.wording.numbers(line); len(numbers) > 0 && (!isReply || len(pending) == 0) {
			pending = numbers
		}
		if isReply && len(pending) > 0 {
			history, pending = append(history, exchange{pending[len(pending)-1], reply, line}), nil
		}
	}
	return history
}
