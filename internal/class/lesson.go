package class

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/command"
	"example.com/guessh/internal/draw"
	"example.com/guessh/internal/store"
)

// A lesson is one student's visit to a class.
type lesson struct {
	school  *School
	session *command.Session
	class   store.Class
	student store.Student
}

func (l *lesson) say(format string, args ...any) {
	l.session.Console.Print(fmt.Sprintf(format, args...) + "\n")
}

func (l *lesson) run() error {
	l.say("Hello, %s. This is %s.", l.student.Name, describe(l.class))
	for wins(l.student) < l.class.Rounds {
		round, err := l.currentRound()
		if errors.Is(err, store.ErrClosed) {
			return l.closed(err)
		} else if err != nil {
			return l.school.explain(err)
		}
		if err := l.play(round); err != nil {
			return command.Ending(err)
		}
	}
	l.showResults()
	return nil
}

// closed is a proper end for a student who has just finished a round.
func (l *lesson) closed(refusal error) error {
	l.showResults()
	if !l.session.Played {
		return l.school.explain(refusal)
	}
	l.say("The class is closed, so that was the last round.")
	return nil
}

// currentRound stores a new round's secret before the first prompt, so that leaving cannot change it.
func (l *lesson) currentRound() (*store.Round, error) {
	won := wins(l.student)
	if won == len(l.student.Rounds) {
		secret, _ := game.NewSecrets(l.school.random).Next(l.class.Range) // only a fixed secret can fail
		round := store.Round{StudentID: l.student.ID, Number: won + 1, Secret: secret, Possible: l.class.Range, Started: time.Now()}
		if err := l.school.store.StartRound(l.class.ID, round); err != nil {
			return nil, err
		}
		l.student.Rounds = append(l.student.Rounds, round)
	}
	return &l.student.Rounds[won], nil
}

func (l *lesson) play(saved *store.Round) error {
	l.say("Round %d of %d: the number is from %d to %d.", saved.Number, l.class.Rounds, l.class.Range.Min, l.class.Range.Max)
	round, review := l.replay(saved)
	if saved.Count > 0 {
		l.say("Your guesses so far: %s.", reminder(review))
	}
	g := l.session.NewGame(l.class.Rules, nil, command.Teaching{})
	g.MoreHelp = "Your guesses are saved. Join again with the same name, and this round will be waiting.\n"
	g.BeforeReply = func(turn game.Turn) error {
		review.Add(turn)
		saved.Record(turn, time.Now())
		return l.school.explain(l.school.store.SaveRound(l.class.ID, *saved))
	}
	err := g.PlayRound(round)
	if err == nil && l.class.Review {
		l.session.Console.Print(draw.Review(review, l.session.Style(false)))
	}
	return err
}

func (l *lesson) replay(saved *store.Round) (*game.Round, *game.Review) {
	round, review := game.NewRound(l.class.Rules, l.class.Range, saved.Secret), &game.Review{}
	for _, guess := range saved.Guesses {
		review.Add(round.Guess(guess))
	}
	// A very long round has more to it than the guesses that were kept.
	round.Count, round.Known.Possible = saved.Count, saved.Possible
	review.Count, review.TotalSkill = saved.Count, saved.TotalSkill
	return round, review
}

func reminder(review *game.Review) string {
	replies := map[game.Reply]string{
		game.TooLow: "too low", game.CloseLow: "too low, close", game.CloseHigh: "too high, close", game.TooHigh: "too high",
	}
	var guesses []string
	for _, turn := range review.Turns {
		guesses = append(guesses, fmt.Sprintf("%d (%s)", turn.Guess, replies[turn.Reply]))
	}
	if others := review.Count - len(review.Turns); others > 0 {
		guesses = append(guesses, fmt.Sprintf("and %d more", others))
	}
	return strings.Join(guesses, ", ")
}

func (l *lesson) showResults() {
	if wins(l.student) == 0 {
		return
	}
	l.say("Your results:")
	for _, round := range l.student.Rounds {
		l.say("Round %d: found %d in %s, skill %d.", round.Number, round.Secret, draw.Plural(round.Count, "guess", "guesses"), round.Skill())
	}
	l.say("You won %d of %s, with skill %d.", wins(l.student), draw.Plural(l.class.Rounds, "round", "rounds"), skill(l.student))
}
