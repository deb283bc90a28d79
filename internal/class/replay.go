package class

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/cli/exit"
)

type replayCommand struct {
	Class    chosen     `embed:""`
	Name     []string   `arg:"" help:"The student's name or id; with --anonymous also as on the board, such as Student 3"`
	Activity *int       `placeholder:"N" help:"Which activity, if not the latest"`
	Round    *int       `placeholder:"N" help:"Which round, if not the last one finished"`
	Options  projecting `embed:""`
	school   *School
}

func (c *replayCommand) Run(s *cli.Session) error {
	class, students, err := c.school.load(c.Class.Code, store.Detail{})
	if err != nil {
		return err
	}
	name, shown := strings.Join(c.Name, " "), labels(students, c.Options.Anonymous)
	i := slices.IndexFunc(shown, func(label string) bool { return strings.EqualFold(label, name) })
	if i < 0 || !c.Options.Anonymous {
		i, err = pick(class, students, name)
		if err != nil {
			return err
		}
	}
	student, err := c.school.store.Student(students[i].ID)
	if err == nil { // again, so that it has the activity of every round
		class, err = c.school.store.ClassByID(class.ID)
	}
	if err != nil {
		return c.school.failure(err)
	}
	student.Rounds = rounds(student.Rounds).where(func(r store.Round) bool {
		return r.Activity == *cmp.Or(c.Activity, &r.Activity) && r.Number == *cmp.Or(c.Round, &r.Number)
	})
	r := newReplay(class, student, shown[i], "q: quit")
	switch {
	case r == nil && cmp.Or(c.Activity, c.Round) != nil:
		return exit.BadUsage.Errorf("%s has not finished that round", shown[i])
	case r == nil:
		return exit.BadUsage.Errorf("%s has not finished a round yet", shown[i])
	case s.Console.HasTerminal():
		return show(s, r, c.Options.NoColor)
	}
	s.Console.Print(r.picture().All())
	return nil
}

// A replay steps through one student's finished rounds.
type replay struct {
	class       store.Class
	name        string
	rounds      rounds
	leaveKey    string
	round, step int
}

// newReplay starts at the latest round. It returns nil if there is none.
func newReplay(class store.Class, student store.Student, name, leaveKey string) *replay {
	over := rounds(student.Rounds).over()
	if len(over) == 0 {
		return nil
	}
	return &replay{class: class, name: name, rounds: over, leaveKey: leaveKey, round: len(over) - 1}
}

func (r *replay) picture() draw.Replay {
	saved := r.rounds[r.round]
	activity := r.class.Activities[saved.Activity-1]
	p := draw.Replay{
		Title: fmt.Sprintf("%s: activity %d, round %d, from %d to %d", r.name,
			activity.Number, saved.Number, activity.Range.Min, activity.Range.Max),
		Name: r.name, Secret: saved.Secret, Count: saved.Count, Skill: saved.Skill(), Lost: saved.Lost,
	}
	_, p.Turns = turnsOf(activity, saved, "")
	solver := activity.NewRound(saved.Secret)
	solver.Tries = 0
	p.Solver = solver.Halve()
	return p
}

func (r *replay) lines(style draw.Style, redraw bool) ([]string, error) {
	if !redraw {
		return nil, nil
	}
	keys, p := []string{"Arrows: step"}, r.picture()
	if len(r.rounds) > 1 {
		keys = append(keys, "p, n: other rounds")
	}
	r.step = min(max(r.step, 0), p.Steps()-1)
	return p.Frame(r.step, append(keys, r.leaveKey), style), nil
}

func (r *replay) press(key console.Key) error {
	switch {
	case key == 'q':
		return quit()
	case isForward(key) || key == console.Down || key == '\r':
		r.step++
	case isBack(key) || key == console.Up:
		r.step--
	case key == 'n':
		r.round, r.step = (r.round+1)%len(r.rounds), 0
	case key == 'p':
		r.round, r.step = (r.round+len(r.rounds)-1)%len(r.rounds), 0
	}
	return nil
}
