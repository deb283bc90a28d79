package class

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/play"
)

// classAt is at its first activity: 1 to 10 with the four tries that halving needs, of a game that asks for both.
func classAt(pace store.Pace) store.Class {
	a := &game.Assignment{Name: "asks", Range: game.Span{Min: 1, Max: 100}, Text: game.Text{game.AskMax: "", game.AskTries: ""}}
	first := store.Activity{
		Number: 1, Assignment: &assignment.File{Assignment: a}, Range: game.Span{Min: 1, Max: 10}, Tries: 4, Rounds: 2,
	}
	class := store.Class{Activities: []store.Activity{first}}
	class.Pace = pace
	return class
}

func TestTheNextActivityKeepsWhatTheTeacherChose(t *testing.T) {
	class := classAt(store.Playing)
	for _, step := range []struct {
		file   *assignment.File
		bounds play.Bounds
		want   string
	}{
		{nil, play.Bounds{Ends: play.Ends{Max: new(int64(1000))}}, "asks, 1 to 1000, 10 tries, 2 rounds"},
		{nil, play.Bounds{Tries: new(3)}, "asks, 1 to 1000, 3 tries, 2 rounds"},
		{nil, play.Bounds{Ends: play.Ends{Max: new(int64(50))}}, "asks, 1 to 50, 3 tries, 2 rounds"},
		{assignment.BuiltIn(game.Hints), play.Bounds{}, "hints, 1 to 50, 2 rounds"},
		{assignment.BuiltIn(game.Classic), play.Bounds{}, "classic, 1 to 100, 2 rounds"},
	} {
		next := nextActivity{Bounds: step.bounds}
		if err := next.moveOn(step.file)(&class); err != nil || settings(class.Current()) != step.want {
			t.Errorf("got %s, %v; want %s", settings(class.Current()), err, step.want)
		}
	}
}

func TestEachCommandLeavesTheRightPace(t *testing.T) {
	edits := map[string]func(*store.Class) error{"next": new(nextActivity).moveOn(nil), "start": start, "pause": pause}
	for name, want := range map[string][3]store.Pace{
		"next":  {store.Lobby, store.Playing, store.Playing},
		"start": {store.Playing, store.Playing, store.Playing},
		"pause": {store.Lobby, store.Paused, store.Paused},
	} {
		for i, before := range []store.Pace{store.Lobby, store.Playing, store.Paused} {
			class := classAt(before)
			if err := edits[name](&class); err != nil || class.Pace != want[i] {
				t.Errorf("%s when %s gives %s, %v", name, before, class.Pace, err)
			}
		}
		unpaced, closed := classAt(store.OwnPace), classAt(store.Playing)
		closed.Closed = true
		if edits[name](&unpaced) == nil || edits[name](&closed) == nil {
			t.Errorf("%s works in a class that is not being led", name)
		}
	}
}

func TestTenTimesTheNumbers(t *testing.T) {
	activity := classAt(store.Playing).Current()
	activity.Range = game.Span{Min: 0, Max: 9}
	if largest, possible := tenfoldMax(activity); largest != 99 || !possible {
		t.Error(largest, possible)
	}
}

func TestWhatAStudentDoesNext(t *testing.T) {
	over, open := store.Round{Activity: 1, Ended: time.Unix(1, 0)}, store.Round{Activity: 1}
	for _, test := range []struct {
		pace   store.Pace
		closed bool
		rounds []store.Round
		want   step
	}{
		{store.OwnPace, false, []store.Round{over}, playRound},
		{store.OwnPace, false, []store.Round{over, over}, leaveFinished},
		{store.OwnPace, true, []store.Round{open}, playRound},
		{store.OwnPace, true, []store.Round{over}, leaveClosed},
		{store.Playing, true, []store.Round{open}, leaveClosed},
		{store.Playing, false, []store.Round{over, over}, waitForNext},
		{store.Lobby, false, nil, waitForStart},
		{store.Paused, false, []store.Round{open}, waitForResume},
	} {
		class := classAt(test.pace)
		class.Closed = test.closed
		if got, _ := nextStep(class, store.Student{Rounds: test.rounds}); got != test.want {
			t.Errorf("%+v: got %d", test, got)
		}
	}
}

func TestNamesakesAreNumberedAndNeverGuessedAt(t *testing.T) {
	students := []store.Student{
		{Name: "Wei Li", SchoolID: "7", Code: "C"}, {Name: "Ada", Code: "A"},
		{Name: "Wei Li", SchoolID: "8", Code: "B"},
	}
	if got := fmt.Sprint(labels(students, false), labels(students,
		true)); got != "[Wei Li #1 Ada Wei Li #2] [Student 3 Student 1 Student 2]" {
		t.Error(got)
	}
	class := store.Class{Roster: true}
	if _, err := pick(class, students, "wei li"); err == nil || !strings.Contains(err.Error(), `"7" or "8"`) {
		t.Error(err)
	}
	if i, err := pick(class, students, "8"); i != 2 || err != nil {
		t.Error(i, err)
	}
}

func TestTheMeanIsOfWonRoundsAlone(t *testing.T) {
	ended := time.Unix(1, 0)
	own := rounds{{Count: 2, Ended: ended}, {Count: 5, Ended: ended}, {Count: 9, Ended: ended, Lost: true}, {Count: 30}}
	if mean := own.meanGuesses(); mean != 3.5 {
		t.Error(mean)
	}
}
