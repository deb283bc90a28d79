package class

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/usertext"
)

// This file corrects a class's list of students. Everybody keeps their code and their results.

// A rosterUpdate is how a later list differs from a roster.
type rosterUpdate struct{ added, corrected, gone []store.Student }

func (school *School) updateRoster(s *cli.Session, code string) error {
	class, students, err := school.roster(code)
	if err != nil {
		return err
	}
	list, account, err := school.readRoster(s, students...)
	if err != nil {
		return exit.BadUsage.Errorf("--update: %v", err)
	}
	update, err := compareRosters(students, list)
	if err != nil {
		return exit.BadUsage.Errorf("nothing was changed, because %v", err)
	}
	err = school.store.UpdateStudents(class.ID, slices.Concat(update.corrected, update.added)...)
	if errors.Is(err, store.ErrFull) {
		return school.explain(err)
	} else if err != nil {
		return school.failure(err)
	}
	s.Console.Note(account + naming("Added", update.added) + "\n" + naming("Corrected", update.corrected) + "\n" +
		naming("No longer on the list, but kept", update.gone))
	return nil
}

func naming(what string, students []store.Student) string {
	text := what + ": " + draw.Plural(len(students), "student", "students")
	for _, student := range students {
		text += "\n  " + usertext.Escape(strings.TrimSpace(student.Name+"  "+student.SchoolID))
	}
	return text
}

// compareRosters knows a student by their id, and failing that by a name that only one of those who are left has.
func compareRosters(roster, list []store.Student) (update rosterUpdate, err error) {
	byID, seenIDs := map[string]store.Student{}, map[string]bool{}
	for _, student := range roster {
		byID[student.SchoolID] = student
	}
	isOnList := map[int64]bool{}
	match := func(old, listed store.Student) {
		isOnList[old.ID] = true
		if old.Name != listed.Name || old.SchoolID == "" && listed.SchoolID != "" {
			old.Name, old.SchoolID = listed.Name, cmp.Or(listed.SchoolID, old.SchoolID)
			update.corrected = append(update.corrected, old)
		}
	}
	var rest []store.Student
	for _, listed := range list {
		switch old, isKnown := byID[listed.SchoolID]; {
		case listed.SchoolID != "" && seenIDs[listed.SchoolID]:
			return update, fmt.Errorf("the list has the id %q twice", listed.SchoolID)
		case listed.SchoolID != "" && isKnown:
			match(old, listed)
		default:
			rest = append(rest, listed)
		}
		seenIDs[listed.SchoolID] = true
	}
	wasMatched := func(student store.Student) bool { return isOnList[student.ID] }
	left, stillListed := byNameKey(slices.DeleteFunc(slices.Clone(roster), wasMatched)), byNameKey(rest)
	for _, listed := range rest {
		key := usertext.NameKey(listed.Name)
		switch old := left[key]; {
		case len(old) == 0:
			update.added = append(update.added, listed)
		case len(old) > 1 || len(stillListed[key]) > 1:
			return update, fmt.Errorf("several students are called %q, and no id tells them apart; use class add and class rename", listed.Name)
		case old[0].SchoolID != "" && listed.SchoolID != "":
			return update, fmt.Errorf("%q has the id %q here and %q in the list; if that is another student, use class add",
				listed.Name, old[0].SchoolID, listed.SchoolID)
		default:
			match(old[0], listed)
		}
	}
	update.gone = slices.DeleteFunc(slices.Clone(roster), wasMatched)
	return update, nil
}

func byNameKey(students []store.Student) map[string][]store.Student {
	groups := map[string][]store.Student{}
	for _, student := range students {
		key := usertext.NameKey(student.Name)
		groups[key] = append(groups[key], student)
	}
	return groups
}

func namesakes(students []store.Student, name string) []store.Student {
	return byNameKey(students)[usertext.NameKey(name)]
}

type rename struct {
	Class  chosen   `embed:""`
	Name   []string `arg:"" help:"The student's name in any letter case, or their id"`
	To     string   `required:"" placeholder:"NAME" help:"The right name"`
	school *School
}

func (*rename) JoinWords(_ *cli.Session, args []string) ([]string, error) {
	joined, _ := rejoin(args, "--to", func(string) bool { return false })
	return joined, nil
}

func (r *rename) Run(s *cli.Session) error {
	class, students, err := r.school.load(r.Class.Code, store.Detail{})
	if err != nil {
		return err
	}
	i, err := pick(class, students, strings.Join(r.Name, " "))
	if err != nil {
		return err
	}
	student, longest := students[i], usertext.MaxNameLength
	if class.Roster {
		longest = maxRosterName
	}
	student.Name, err = usertext.CleanName(r.To, longest)
	if err != nil {
		return exit.BadUsage.Errorf("--to: %v", err)
	}
	isOther := func(other store.Student) bool { return other.ID != student.ID }
	if !class.Roster && slices.ContainsFunc(namesakes(students, student.Name), isOther) {
		return exit.BadUsage.Errorf("%s has a student called %q already, and there a name is all that tells students apart", class.Code, student.Name)
	}
	if err := r.school.store.UpdateStudents(class.ID, student); err != nil {
		return r.school.failure(err)
	}
	s.Console.Print(usertext.Escape(students[i].Name) + " is now " + usertext.Escape(student.Name) + ".\n")
	if !class.Roster {
		s.Console.Note("They must join with the new name from now on.")
	}
	return nil
}
