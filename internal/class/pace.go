package class

import (
	"cmp"
	"fmt"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/play"
)

const maxActivities = 100

// switchState is any command that only changes a class's state.
type switchState struct {
	Class  chosen `embed:""`
	school *School
	edit   func(*store.Class) error
	done   string // with %s for the code
}

func (c *switchState) Run(s *cli.Session) error {
	class, err := c.school.change(c.Class.Code, c.edit)
	if err != nil {
		return err
	}
	message := fmt.Sprintf(c.done, class.Code)
	if class.Closed && class.Pace == store.OwnPace {
		message += " Rounds under way can still be finished."
	}
	s.Console.Print(message + "\n")
	return nil
}

func mustBePaced(class *store.Class) error {
	switch {
	case class.Pace == store.OwnPace:
		return exit.BadUsage.Errorf("in %s students play at their own pace; for a class that you lead, use class new --paced", class.Code)
	case class.Closed:
		return exit.BadUsage.Errorf("%s is closed; open it again with class reopen", class.Code)
	}
	return nil
}

func start(class *store.Class) error {
	err := mustBePaced(class)
	class.Pace = store.Playing
	return err
}

func pause(class *store.Class) error {
	err := mustBePaced(class)
	if class.Pace == store.Playing {
		class.Pace = store.Paused
	}
	return err
}

func setClosed(closed bool) func(*store.Class) error {
	return func(class *store.Class) error {
		class.Closed = closed
		return nil
	}
}

func setLocked(locked bool) func(*store.Class) error {
	return func(class *store.Class) error {
		class.Locked = locked
		if class.Roster {
			return exit.BadUsage.Errorf("%s has a roster, so it never takes new names; add a student with class add", class.Code)
		}
		return nil
	}
}

type nextActivity struct {
	Class     chosen      `embed:""`
	Rules     string      `arg:"" optional:"" help:"The game, if it is to change"`
	Bounds    play.Bounds `embed:""`
	Rounds    *int        `placeholder:"N" help:"Rounds for each student, up to 100"`
	Adversary *bool       `help:"Turn the adversary on; --adversary=false turns it off"`
	Lobby     bool        `help:"Have students wait until you start, as for a new lesson"`
	school    *School
}

func (n *nextActivity) Validate() error { return checkRounds(*cmp.Or(n.Rounds, new(1))) }

func (n *nextActivity) Run(s *cli.Session) (err error) {
	var file *assignment.File
	if n.Rules != "" {
		file, err = s.Assignment(n.Rules)
		if err != nil {
			return err
		}
	}
	var before store.Class
	class, err := n.school.change(n.Class.Code, func(class *store.Class) error {
		before = *class
		return n.moveOn(file)(class)
	})
	if err == nil {
		now := class.Current()
		s.Console.Print(fmt.Sprintf("Activity %d of %s: %s; %s.\n", now.Number, class.Code, settings(now), state(class)))
		n.school.noteHiddenChecks(s, before, class.Homework())
	}
	return err
}

// moveOn keeps whatever is not given, as far as the new assignment allows. Play begins at once, unless the class is in its lobby.
func (n *nextActivity) moveOn(file *assignment.File) func(*store.Class) error {
	return func(class *store.Class) error {
		if err := mustBePaced(class); err != nil {
			return err
		}
		last := class.Current()
		if last.Number == maxActivities {
			return exit.BadUsage.Errorf("a class takes %d activities; open another", maxActivities)
		}
		next, err := newActivity(cmp.Or(file, last.Assignment), n.Bounds, &last)
		if err != nil {
			return err
		}
		next.Number, next.Rounds = last.Number+1, *cmp.Or(n.Rounds, &last.Rounds)
		next.Adversary = *cmp.Or(n.Adversary, &last.Adversary)
		class.Activities = append(class.Activities, next)
		if n.Lobby {
			class.Pace = store.Lobby
		} else if class.Pace == store.Paused {
			class.Pace = store.Playing
		}
		return nil
	}
}

// tenfoldMax is the largest number that gives an activity ten times as many, if it can have one.
func tenfoldMax(a store.Activity) (largest int64, possible bool) {
	const limit = 1e17
	if !a.Assignment.Has(game.AskMax) || a.Range.Width() > limit || a.Range.Max > limit {
		return 0, false
	}
	return a.Range.Max + 9*int64(a.Range.Width()+1), true
}
