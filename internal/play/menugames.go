package play

import (
	"fmt"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/cli/draw"
)

// This file has the menu's games, and the words around them for somebody who has never heard of halving.

const adversaryStory = "The adversary moves its number to keep you guessing, but all its replies stay true. So luck cannot help. You win if you find the number in %d guesses."

// play goes on with rounds from 1 to largest, until the player asks for the menu.
func (m *menu) play(largest int64, options ...string) error {
	const largestToGrow = 1e17
	for shown, again := int64(0), true; again; {
		args := slices.Concat([]string{"range", "--min", "1", "--max", fmt.Sprint(largest), "--explain"}, options)
		if shown != largest {
			m.showCommand(args...)
			shown = largest
		}
		m.say(fmt.Sprintf("Find the number from 1 to %d. The line under each reply shows where it can still be.", largest))
		if len(options) > 0 {
			aim := game.Span{Min: 1, Max: largest}.Halvings()
			m.say(fmt.Sprintf(adversaryStory, aim))
		}
		runner, err := m.call(args...)
		if err != nil {
			return err
		}
		m.say("\n" + runner.(*play).verdict())

		next := []choice{{"The same again", func() error { return nil }}}
		if largest <= largestToGrow {
			next = append(next, choice{"Ten times the numbers", func() error {
				largest *= 10
				return nil
			}})
		}
		next = append(next, choice{"The menu", func() error {
			again = false
			return nil
		}})
		if err := m.choose("", next); err != nil {
			return err
		}
	}
	return nil
}

// verdict compares the round that was just won with what halving would have needed.
func (p *play) verdict() string {
	review := &p.pictures.review
	last := review.Turns[len(review.Turns)-1]
	halving := p.assignment.NewRound(last.Range, last.Guess)
	halving.Adversary = p.Secrets.Adversary
	needed := len(halving.Halve())
	text := fmt.Sprintf("You took %s. Always guessing the middle of what is left takes %d here.",
		draw.Plural(review.Count, "guess", "guesses"), needed)
	switch {
	case !halving.Adversary:
	case review.Count <= needed:
		text += " You beat the adversary."
	default:
		text += " The adversary wins this one."
	}
	return text + fmt.Sprintf("\nSkill: %d%%. The nearer each guess is to that middle, the higher your skill.", review.Skill())
}

func (m *menu) think() error {
	m.showCommand("think", "--explain")
	runner, err := m.call("think", "--explain")
	if err == nil {
		m.sayCount(runner.(*think).games.Played().Guesses)
	}
	return err
}

func (m *menu) watch() error {
	m.showCommand("watch", "--explain")
	runner, err := m.call("watch", "--explain")
	if err == nil {
		m.sayCount(runner.(*watch).Played().Guesses)
	}
	return err
}

func (m *menu) sayCount(guesses int) {
	m.session.Console.EndLine()
	m.say("\nThe computer took " + draw.Plural(guesses, "guess", "guesses") + ", by always guessing the middle of what was left.")
}

// compare stops at a thousand numbers, so that all of it fits 24 rows.
func (m *menu) compare() error {
	args := []string{"compare", "--max", "1000"}
	m.showCommand(args...)
	m.say("Halving guesses the middle of what is left. Linear counts 1, 2, 3. Random picks any number still possible. Blind picks any number at all.")
	_, err := m.call(args...)
	m.isFolded = true
	return err
}
