package class

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/command"
	"example.com/guessh/internal/draw"
	"example.com/guessh/internal/play"
	"example.com/guessh/internal/store"
)

// A lesson is one student's visit to a class.
type lesson struct {
	school  *School
	session *command.Session
	tally   *play.Tally
	class   store.Class
	student store.Student
}

func (l *lesson) say(format string, args ...any) {
	l.session.Console.EndLine()
	l.session.Console.Print(fmt.Sprintf(format, args...) + "\n")
}

func (l *lesson) run() error {
	l.say("Hello, %s. This is %s.", l.student.Name, describe(l.class))
	for finished(l.student) < l.class.Current().Rounds {
		round, err := l.currentRound()
		if errors.Is(err, store.ErrClosed) {
			return l.closed(err)
		} else if err != nil {
			return l.school.explain(err)
		}
		if err := l.play(round); err != nil {
			return play.Ending(err)
		}
	}
	l.showResults()
	return nil
}

// closed is a proper end for a student who has just finished a round.
func (l *lesson) closed(refusal error) error {
	l.showResults()
	if l.tally.Played().Rules == "" {
		return l.school.explain(refusal)
	}
	l.say("The class is closed, so that was the last round.")
	return nil
}

// currentRound stores a new round's secret before the first prompt, so that leaving cannot change it.
func (l *lesson) currentRound() (*store.Round, error) {
	done, activity := finished(l.student), l.class.Current()
	if done == len(l.student.Rounds) {
		secret, _ := game.NewSecrets(l.school.random).Next(activity.Range) // only a fixed secret can fail
		round := store.Round{StudentID: l.student.ID, Activity: activity.Number, Number: done + 1, Secret: secret, Possible: activity.Range, Started: time.Now()}
		if err := l.school.store.StartRound(l.class.ID, round); err != nil {
			return nil, err
		}
		l.student.Rounds = append(l.student.Rounds, round)
	}
	return &l.student.Rounds[done], nil
}

func (l *lesson) play(saved *store.Round) error {
	activity, limit := l.class.Current(), ""
	if activity.Tries > 0 {
		limit = ", and you have " + draw.Plural(activity.Tries, "try", "tries")
	}
	l.say("Round %d of %d: the number is from %d to %d%s.", saved.Number, activity.Rounds, activity.Range.Min, activity.Range.Max, limit)
	round, review := l.replay(saved)
	if saved.Count > 0 {
		l.say("Your guesses so far: %s.", reminder(review))
	}
	g := l.tally.NewGame(l.session, activity.Assignment.Assignment, nil, play.Teaching{})
	g.MoreHelp = "Your guesses are saved. Join again with the same name, and this round will be waiting.\n"
	g.BeforeReply = func(turn game.Turn) error {
		review.Add(turn)
		saved.Record(turn, time.Now())
		return l.school.explain(l.school.store.SaveRound(l.class.ID, *saved))
	}
	err := g.PlayRound(round)
	if err == nil && l.class.Review {
		play.PrintPicture(l.session, draw.Review(review, l.session.Style(false)))
	}
	return err
}

func (l *lesson) replay(saved *store.Round) (*game.Round, *game.Review) {
	round, review := l.class.Current().NewRound(saved.Secret), &game.Review{}
	round.Player = l.student.Name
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
	if finished(l.student) == 0 {
		return
	}
	l.say("Your results:")
	for _, round := range l.student.Rounds {
		verb := "found"
		if round.Lost {
			verb = "did not find"
		}
		l.say("Round %d: %s %d in %s, skill %d.", round.Number, verb, round.Secret, draw.Plural(round.Count, "guess", "guesses"), round.Skill())
	}
	l.say("You won %d of %s, with skill %d.", wins(l.student), draw.Plural(l.class.Current().Rounds, "round", "rounds"), skill(l.student))
}
