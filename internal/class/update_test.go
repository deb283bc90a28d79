package class

import (
	"fmt"
	"strings"
	"testing"

	"example.com/guessh/internal/class/store"
)

// studentsIn reads "Ann 7, Bo", and gives IDs from first on, or none if that is 0.
func studentsIn(text string, first int64) (students []store.Student) {
	for i, entry := range strings.Split(text, ", ") {
		name, id, _ := strings.Cut(entry, " ")
		students = append(students, store.Student{ID: first * int64(i+1), Name: name, SchoolID: id})
	}
	return students
}

func TestALaterListAddsAndCorrectsOrSaysWhyNot(t *testing.T) {
	for _, test := range []struct{ roster, list, want string }{
		{"Ann 7, Bo 8", "Bo 8, Ann 7", "added [] corrected [] gone []"},
		{"Ann 7, Bo 8", "Anne 7, Cy 9", "added [Cy/9] corrected [Anne/7] gone [Bo/8]"},
		{"Ann, Bo", "ANN 7, Bo", "added [] corrected [ANN/7] gone []"},
		{"Ann 7", "Ann 7, Ann 8", "added [Ann/8] corrected [] gone []"},
		{"Ann 7, Bo 8", "Ann, Bo", "added [] corrected [] gone []"},
		{"Ann 007", "Ann 7", `"Ann" has the id "007" here and "7" in the list`},
		{"Ann 7, Ann 8", "Ann", `several students are called "Ann"`},
		{"Ann", "Ann, Ann", `several students are called "Ann"`},
		{"Ann 7", "Bo 8, Cy 8", `the id "8" twice`},
	} {
		list := func(students []store.Student) (names []string) {
			for _, student := range students {
				names = append(names, student.Name+"/"+student.SchoolID)
			}
			return names
		}
		update, err := compareRosters(studentsIn(test.roster, 1), studentsIn(test.list, 0))
		got := fmt.Sprint("added ", list(update.added), " corrected ", list(update.corrected), " gone ", list(update.gone))
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s, and then %s: %s", test.roster, test.list, got)
		}
	}
}
