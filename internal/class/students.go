package class

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/usertext"
)

// chosenStudent is the last argument of the commands that act on one student.
type chosenStudent struct {
	Name []string `arg:"" passthrough:"" help:"The student's name in any letter case, or their id"`
}

func (c chosenStudent) name() string {
	if len(c.Name) > 1 && c.Name[0] == "--" { // needed before a name that looks like an option
		return strings.Join(c.Name[1:], " ")
	}
	return strings.Join(c.Name, " ")
}

// load reads the class again after its students, so that it has the activity of every round.
func (school *School) load(code string, detail store.Detail) (class store.Class, students []store.Student, err error) {
	class, err = school.find(code)
	if err != nil {
		return class, nil, err
	}
	students, err = school.store.Students(class.ID, detail)
	if err != nil {
		return class, nil, school.failure(err)
	}
	class, err = school.find(code)
	return class, students, err
}

func (school *School) findStudent(code, name string) (store.Class, store.Student, error) {
	class, students, err := school.load(code, store.Detail{})
	if err != nil {
		return class, store.Student{}, err
	}
	i, err := pick(class, students, name)
	if err != nil {
		return class, store.Student{}, err
	}
	return class, students[i], nil
}

// pick finds a student by name, by the board's label for a namesake, or by id.
func pick(class store.Class, students []store.Student, name string) (index int, err error) {
	key, shown := usertext.NameKey(name), labels(students, false)
	for _, matches := range []func(i int) bool{
		func(i int) bool { return !class.Roster && students[i].Name == name }, // an older release told O'Brien from O’Brien
		func(i int) bool { return usertext.NameKey(students[i].Name) == key },
		func(i int) bool { return usertext.NameKey(shown[i]) == key },
		func(i int) bool {
			return name != "" && (students[i].SchoolID == name || strings.EqualFold(students[i].Code, name))
		},
	} {
		var found []string
		for i := range students {
			if matches(i) {
				index, found = i, append(found, strconv.Quote(cmp.Or(students[i].SchoolID, shown[i])))
			}
		}
		if len(found) == 1 {
			return index, nil
		} else if len(found) > 1 {
			return 0, exit.BadUsage.Errorf("%s has %d students of that name; say which: %s",
				class.Code, len(found), strings.Join(found, " or "))
		}
	}
	return 0, exit.BadUsage.Errorf("%s has no student called %q", class.Code, usertext.Cut(name, usertext.MaxNameLength))
}

// labels gives each student's name for the projector. Namesakes are numbered.
func labels(students []store.Student, anonymous bool) []string {
	shown, order := make([]string, len(students)), make([]int, len(students))
	all, seen := map[string]int{}, map[string]int{}
	for i, student := range students {
		order[i] = i
		all[student.Name]++
	}
	if anonymous { // a roster's order is easy to guess, so it would give the names away
		slices.SortStableFunc(order, func(a, b int) int { return strings.Compare(students[a].Code, students[b].Code) })
	}
	for position, i := range order {
		name := students[i].Name
		seen[name]++
		if anonymous {
			name = fmt.Sprint("Student ", position+1)
		} else if all[name] > 1 {
			name = fmt.Sprintf("%s #%d", name, seen[name])
		}
		shown[i] = name
	}
	return shown
}
