package class

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/guessh/internal/draw"
	"example.com/guessh/internal/store"
)

func wins(student store.Student) (won int) {
	for _, round := range student.Rounds {
		if round.Won() {
			won++
		}
	}
	return won
}

func finished(student store.Student) (over int) {
	for _, round := range student.Rounds {
		if round.Over() {
			over++
		}
	}
	return over
}

// skill is the mean over the rounds that have a guess, as a spreadsheet would average the export.
func skill(student store.Student) int {
	var total, rounds float64
	for _, round := range student.Rounds {
		if round.Count > 0 {
			total, rounds = total+float64(round.Skill()), rounds+1
		}
	}
	return int(math.Round(total / max(1, rounds)))
}

func byName(a, b string) int {
	return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
}

// standings ranks by rounds won, then skill. Equals share a rank and are listed
// by name, so that speed counts for nothing.
func standings(students []store.Student, anonymous bool) []draw.Standing {
	var ranked []draw.Standing
	for i, student := range students {
		standing := draw.Standing{Name: student.Name, Won: wins(student), Finished: finished(student), Skill: skill(student), Round: len(student.Rounds)}
		if anonymous {
			standing.Name = fmt.Sprint("Student ", i+1)
		}
		if standing.Round > 0 {
			latest := student.Rounds[standing.Round-1]
			standing.Guesses, standing.Left = latest.Count, latest.Possible.Width()
		}
		ranked = append(ranked, standing)
	}
	better := func(a, b draw.Standing) int { return cmp.Or(b.Won-a.Won, b.Skill-a.Skill) }
	slices.SortFunc(ranked, func(a, b draw.Standing) int { return cmp.Or(better(a, b), byName(a.Name, b.Name)) })
	for i := range ranked {
		ranked[i].Rank = i + 1
		if i > 0 && better(ranked[i-1], ranked[i]) == 0 {
			ranked[i].Rank = ranked[i-1].Rank
		}
	}
	return ranked
}

func scoreboard(class store.Class, students []store.Student, anonymous bool) draw.Board {
	activity := class.Current()
	b := draw.Board{
		Title:     fmt.Sprintf("%s: %s; %s, %s", describe(class), settings(activity), draw.Plural(len(students), "student", "students"), state(class)),
		Range:     activity.Range,
		Rounds:    activity.Rounds,
		Standings: standings(students, anonymous),
		WorstCase: activity.Assignment.WorstCase(activity.Range),
	}
	for _, student := range students {
		for _, round := range student.Rounds {
			if round.Won() {
				b.Counts = append(b.Counts, round.Count)
			}
		}
	}
	return b
}
