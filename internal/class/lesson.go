package class

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/play"
	"example.com/guessh/internal/skill"
)

// A lesson is one student's stay in a class.
type lesson struct {
	school    *School
	session   *cli.Session
	hasPlayed bool
	room      *room
	student   store.Student

	// These are as of the present step.
	class   store.Class
	changed <-chan struct{}

	announced int // the activity that the student has been told of
}

func (l *lesson) say(format string, args ...any) {
	l.session.Console.EndLine()
	l.session.Console.Print(fmt.Sprintf(format, args...) + "\n")
}

func (l *lesson) isPaced() bool { return l.class.Pace != store.OwnPace }

var (
	familyNameFirst = regexp.MustCompile(`^([^,]+), *([^,]+)$`)
	nameSuffix      = regexp.MustCompile(`(?i)^(jr|sr|ii|iii|iv)\.?$`)
)

// asSpoken turns a roster's "Adams, Alice" round, but not "Al Adams, Jr.".
func asSpoken(student store.Student) string {
	parts := familyNameFirst.FindStringSubmatch(student.Name)
	if parts == nil || student.Code == "" || nameSuffix.MatchString(parts[2]) {
		return student.Name
	}
	return parts[2] + " " + parts[1]
}

func (l *lesson) run() error {
	l.class, _ = l.room.now()
	l.say("Hello, %s. This is %s.", asSpoken(l.student), describe(l.class))
	for {
		l.class, l.changed = l.room.now()
		if l.isPaced() {
			l.session.Console.InterruptOn(l.changed)
		}
		var err error
		switch next, open := nextStep(l.class, l.student); next {
		case leaveFinished:
			l.showResults(l.class.Current())
			return nil
		case leaveClosed:
			return l.closed()
		case playRound:
			err = l.play(open)
		default:
			err = l.wait(next)
		}
		if errors.Is(err, console.ErrInterrupted) {
			l.session.Console.DropInput()
		} else if err != nil {
			return play.ExitError(err)
		}
	}
}

// closed ends the session with success for a student who was in the class when it closed.
func (l *lesson) closed() error {
	l.showResults(l.class.Activities...)
	switch {
	case l.isPaced():
		l.say("The class is closed. Goodbye!")
	case !l.hasPlayed:
		return l.school.explain(store.ErrClosed)
	default:
		l.say("The class is closed, so that was the last round.")
	}
	return nil
}

// wait returns console.ErrInterrupted when the teacher has changed something.
func (l *lesson) wait(why step) error {
	if why == waitForNext && l.announced >= 0 {
		l.showResults(l.class.Current())
		l.announced = -1
	}
	l.say("%s", map[step]string{
		waitForStart:  "You are in. Waiting for your teacher to start.",
		waitForResume: "Your teacher has paused the class. What you type now does not count.",
		waitForNext:   "Stay here. Waiting for your teacher's next activity.",
	}[why])
	left, err := l.session.Console.Ignore(func(line string) bool { return game.IsQuit(strings.TrimSpace(line)) })
	switch {
	case left || errors.Is(err, io.EOF) && why == waitForNext: // nothing is unfinished
		return game.ErrQuit
	case err != nil:
		return err
	}
	return console.ErrInterrupted
}

// startRound stores a new round's secret before the first prompt, so that leaving cannot change it.
func (l *lesson) startRound() (*store.Round, error) {
	activity := l.class.Current()
	secret, _ := game.NewSecrets(l.school.random).Next(activity.Range) // only a fixed secret can fail
	round := store.Round{
		StudentID: l.student.ID, Activity: activity.Number, Number: len(rounds(l.student.Rounds).of(activity)) + 1,
		Secret: secret, Possible: activity.Range, Started: time.Now(),
	}
	if err := l.save(func() error { return l.school.store.StartRound(l.class.ID, round) }); err != nil {
		return nil, err
	}
	l.student.Rounds = append(l.student.Rounds, round)
	return &l.student.Rounds[len(l.student.Rounds)-1], nil
}

func (l *lesson) save(write func() error) error {
	return l.room.unlessChanged(l.changed, func() error { return l.school.explain(write()) })
}

func (l *lesson) play(saved *store.Round) (err error) {
	activity := l.class.Current()
	if saved == nil {
		saved, err = l.startRound()
		if err != nil {
			if now, _ := l.room.now(); now.Closed { // it has closed this moment
				return nil
			}
			return err
		}
	}
	round, turns := turnsOf(activity, *saved, l.student.Name)
	for _, earlier := range rounds(l.student.Rounds).of(activity).over() {
		round.Earlier.AddRound(earlier.Count, earlier.Won())
	}
	review := &skill.Review{}
	for _, turn := range turns {
		review.Add(turn)
	}
	review.Count, review.TotalSkill = saved.Count, saved.TotalSkill
	l.introduce(activity, saved, review)

	l.hasPlayed = true
	g := play.NewGame(l.session, activity.Assignment.Assignment, nil, play.Teaching{Explain: l.class.Explain})
	wayBack := "Your guesses are saved. Join again with the same name, and this round will be waiting.\n"
	if l.class.Roster {
		wayBack = strings.Replace(wayBack, "name", "code", 1)
	}
	g.Guide = game.Guide{MoreHelp: wayBack, Wrap: l.session.Wrap} // no other command starts from a lesson
	g.BeforeReply = func(turn game.Turn) error {
		return l.save(func() error {
			review.Add(turn)
			saved.Secret = round.Secret // the adversary moves it
			saved.Record(turn, time.Now())
			return l.school.store.SaveRound(l.class.ID, *saved)
		})
	}
	err = g.PlayRound(round)
	if err == nil && l.class.Review {
		play.PrintPicture(l.session, draw.Review(review, round.Adversary, l.session.Style(false)))
	}
	return err
}

func (l *lesson) introduce(activity store.Activity, saved *store.Round, review *skill.Review) {
	if l.isPaced() && l.announced != activity.Number {
		l.say("Activity %d: %s.", activity.Number, settings(activity))
	}
	limit := ""
	l.announced = activity.Number
	if activity.Tries > 0 {
		limit = ", and you have " + draw.Plural(activity.Tries, "try", "tries")
	}
	span := activity.Range
	l.say("Round %d of %d: the number is from %d to %d%s.", saved.Number, activity.Rounds, span.Min, span.Max, limit)
	if activity.Adversary {
		l.say("You play the adversary, so luck cannot help.")
	}
	if saved.Count > 0 {
		l.say("Your guesses so far: %s.", reminder(review))
	}
}

func reminder(review *skill.Review) string {
	var guesses []string
	for _, turn := range review.Turns {
		guesses = append(guesses, fmt.Sprintf("%d (%s)", turn.Guess, draw.ReplyWords(turn.Reply)))
	}
	if others := review.Count - len(review.Turns); others > 0 {
		guesses = append(guesses, fmt.Sprintf("and %d more", others))
	}
	return strings.Join(guesses, ", ")
}

func (l *lesson) showResults(activities ...store.Activity) {
	heading := "Your results:"
	for _, activity := range activities {
		own := rounds(l.student.Rounds).of(activity)
		if len(own.over()) == 0 && (!l.isPaced() || len(own.played()) == 0) {
			continue
		}
		if heading != "" {
			l.say("%s", heading)
		}
		heading = ""
		if len(activities) > 1 {
			l.say("Activity %d: %s.", activity.Number, settings(activity))
		}
		for _, round := range own.played() {
			outcome := fmt.Sprint("found ", round.Secret)
			if round.Lost {
				outcome = fmt.Sprint("did not find ", round.Secret)
			} else if !round.Over() { // the class may be opened again
				outcome = "not finished"
			}
			guesses := draw.Plural(round.Count, "guess", "guesses")
			l.say("Round %d: %s in %s, skill %d.", round.Number, outcome, guesses, round.Skill())
		}
		if len(own.over()) > 0 {
			l.say("You won %d of %s, with skill %d.", len(own.won()),
				draw.Plural(activity.Rounds, "round", "rounds"), own.skill())
		}
	}
}
