package class

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/skill"
)

func byName(a, b string) int {
	return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
}

// standings ranks by skill in one activity. Equals share a rank and are listed
// by name, so that speed counts for nothing.
func standings(activity store.Activity, students []store.Student, anonymous bool) (ranked []draw.Standing) {
	shown := labels(students, anonymous)
	for i, student := range students {
		if !student.Joined {
			continue
		}
		own := rounds(student.Rounds).of(activity)
		standing := draw.Standing{
			ID: student.ID, Name: shown[i], Won: len(own.won()), Finished: len(own.over()),
			Skill: own.skill(), MeanGuesses: own.meanGuesses(), Round: len(own),
		}
		if len(own) > 0 {
			standing.Guesses, standing.Left = own[len(own)-1].Count, own[len(own)-1].Possible.Width()
		}
		if len(own.over()) == 0 {
			standing.Skill = draw.NoSkill
		}
		ranked = append(ranked, standing)
	}
	slices.SortFunc(ranked, func(a, b draw.Standing) int { return cmp.Or(b.Skill-a.Skill, byName(a.Name, b.Name)) })
	for i := range ranked {
		ranked[i].Rank = i + 1
		if i > 0 && ranked[i-1].Skill == ranked[i].Skill {
			ranked[i].Rank = ranked[i-1].Rank
		}
	}
	return ranked
}

// scoreboard tells who is away, in a class that the teacher is leading. present has the IDs of the others.
func scoreboard(class store.Class, students []store.Student, present map[int64]bool, anonymous bool) draw.Board {
	activity := class.Current()
	b := draw.Board{
		Range: activity.Range, Rounds: activity.Rounds, Standings: standings(activity, students, anonymous),
		WorstCase: activity.Assignment.WorstCase(activity.Range), Growth: growth(class, students),
	}
	title, count := describe(class), draw.Plural(len(b.Standings), "student", "students")
	if class.Pace != store.OwnPace {
		title += fmt.Sprint(", activity ", activity.Number)
	}
	expected := len(b.Standings)
	if class.Roster {
		expected, count = len(students), fmt.Sprintf("%d of %d", len(b.Standings), len(students))
	}
	if class.Pace != store.OwnPace && !class.Closed && len(present) < len(b.Standings) {
		count = fmt.Sprintf("%d of %d here", len(present), expected)
		for i, standing := range b.Standings {
			b.Standings[i].IsAway = !present[standing.ID]
		}
	}
	b.Title = fmt.Sprintf("%s: %s; %s, %s", title, settings(activity), count, state(class))
	for _, student := range students {
		for _, round := range rounds(student.Rounds).of(activity).won() {
			b.Counts = append(b.Counts, round.Count)
		}
	}
	return b
}

// growth sets the room's guesses beside halving's, for each activity that has a win, from the smallest range up.
func growth(class store.Class, students []store.Student) (groups []draw.BarGroup) {
	won := make([]rounds, len(class.Activities)+1)
	for _, student := range students {
		for _, round := range student.Rounds {
			if round.Won() {
				won[round.Activity] = append(won[round.Activity], round)
			}
		}
	}
	bySize := func(a, b store.Activity) int { return cmp.Compare(a.Range.Width(), b.Range.Width()) }
	for _, a := range slices.SortedStableFunc(slices.Values(class.Activities), bySize) {
		if len(won[a.Number]) > 0 {
			halving := skill.MeanCase(a.Assignment.Assignment, a.Range)
			if a.Adversary {
				halving = float64(a.Assignment.WorstCase(a.Range))
			}
			groups = append(groups, draw.BarGroup{Title: draw.Numbers(a.Range) + " numbers", Bars: []draw.Bar{
				{Name: "the room", Value: won[a.Number].meanGuesses()},
				{Name: "halving", Value: halving, IsBest: true},
			}})
		}
	}
	return groups
}
