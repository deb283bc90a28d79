package class

import (
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/checker"
	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/play"
	"example.com/guessh/internal/sshtest"
)

// A checkingSchool has one class, and a socket at which the test answers for the checker.
type checkingSchool struct {
	*School
	*testing.T
	listener net.Listener
}

const classCode = "Q9CRVT"

func newCheckingSchool(t *testing.T) checkingSchool {
	folder, err := os.MkdirTemp("", "checker") // a test's own folder has too long a name for a socket
	sshtest.Check(t, err)
	db, err := store.Open(filepath.Join(folder, "classes.db"))
	sshtest.Check(t, err)
	listener, err := net.Listen("unix", filepath.Join(folder, "socket"))
	sshtest.Check(t, err)
	t.Cleanup(func() { _, _, _ = listener.Close(), db.Close(), os.RemoveAll(folder) })
	activity := store.Activity{Number: 1, Assignment: assignment.BuiltIn(game.Range), Rounds: 1}
	sshtest.Check(t, db.AddClass(store.Class{Code: classCode, Activities: []store.Activity{activity}}))
	return checkingSchool{NewSchool(db, play.Entropy{}, slog.New(slog.DiscardHandler)), t, listener}
}

type quietChannel struct{ cli.Channel }

func (quietChannel) ExpectInput(int) {}
func (quietChannel) JoinClass()      {}
func (quietChannel) Ping() bool      { return true }

// begin returns what the student will see, and how the check will end.
func (s checkingSchool) begin(login string) <-chan string {
	var screen strings.Builder
	session := &cli.Session{Login: login, Channel: quietChannel{}}
	session.Console = console.New(s.Context(), console.Config{In: strings.NewReader("x"), Out: &screen, Err: io.Discard})
	ended := make(chan string, 1)
	go func() {
		err := (&check{Code: classCode, File: new("guess.py"), school: s.School, socket: s.listener.Addr().String()}).Run(session)
		_ = session.Console.Flush() // a Builder cannot fail
		ended <- screen.String() + err.Error()
	}()
	return ended
}

// accept returns the function that answers the next request.
func (s checkingSchool) accept() func(checker.Answer) {
	conn, err := s.listener.Accept()
	sshtest.Check(s, err)
	return func(answer checker.Answer) {
		sshtest.Check(s, json.NewDecoder(conn).Decode(new(checker.Request)))
		sshtest.Check(s, json.NewEncoder(conn).Encode(answer))
		sshtest.Check(s, conn.Close())
	}
}

func (s checkingSchool) want(ended <-chan string, words string, savedChecks int) {
	s.Helper()
	got := <-ended
	students, err := s.store.Students(1, store.Detail{Checks: true})
	sshtest.Check(s, err)
	for _, student := range students {
		savedChecks -= student.Checks[0].Count
	}
	if !strings.Contains(got, words) || savedChecks != 0 {
		s.Errorf("want %q; got %q, with %+v", words, got, students)
	}
}

var passing = checker.Answer{
	Version: checker.Version, Report: "Score: 1 of 1\n", Result: &checker.Result{Score: 1, OutOf: 1},
	Error: exit.Error{Outcome: exit.CheckPassed},
}

func TestAStudentHasOneCheckAtATime(t *testing.T) {
	s := newCheckingSchool(t)
	first := s.begin("ann")
	answer := s.accept()
	second := s.begin("ANN")
	other := s.begin("bo")
	s.accept()(passing)
	s.want(other, "Score: 1 of 1\nYour teacher sees this score", 1)
	s.want(second, "you have a check under way", 1)
	answer(passing)
	s.want(first, "Your teacher sees this score", 2)
}

func TestAnOlderCheckerIsAskedToRestartAndNothingIsSaved(t *testing.T) {
	s := newCheckingSchool(t)
	ended := s.begin("ann")
	s.accept()(checker.Answer{Report: passing.Report, Error: passing.Error})
	s.want(ended, "the checker needs a restart", 0)
}

func TestWhoeverCannotJoinStillGetsAReport(t *testing.T) {
	s := newCheckingSchool(t)
	_, err := s.change(classCode, setLocked(true))
	sshtest.Check(t, err)
	for login, why := range map[string]string{"ann": "because the class takes no new names", "NAME": "add --name"} {
		ended := s.begin(login)
		s.accept()(passing)
		s.want(ended, why, 0)
	}
}

func TestARostersNameIsGreetedAsItIsSpoken(t *testing.T) {
	for name, want := range map[string]string{"Adams, Alice": "Alice Adams", "Al Adams, Jr.": "Al Adams, Jr.", "Cher": "Cher"} {
		if got := asSpoken(store.Student{Name: name, Code: "x"}); got != want {
			t.Error(got)
		}
	}
}

func TestWorkThatCouldNotBeCheckedIsSavedToo(t *testing.T) {
	s := newCheckingSchool(t)
	ended := s.begin("ann")
	s.accept()(checker.Answer{Version: checker.Version, Result: &checker.Result{IsUnchecked: true}, Error: passing.Error})
	s.want(ended, "sees that this could not be checked", 1)
}

func TestAReportIsShownEvenIfItCannotBeSaved(t *testing.T) {
	s := newCheckingSchool(t)
	ended := s.begin("ann")
	answer := s.accept()
	_, err := s.store.DeleteClass(1)
	sshtest.Check(t, err)
	answer(passing)
	s.want(ended, "Score: 1 of 1\nYour teacher does not see this result", 0)
}

func TestAFilesNameIsFoundAsAnyShellWritesIt(t *testing.T) {
	for _, typed := range []string{`.\guess.py`, `C:\Users\Ann Lee\guess.py`, "./guess.py", "guess.py < guess.py", "'guess.py'"} {
		if name, err := fileName(typed); name != "guess.py" || err != nil {
			t.Errorf("%s: %q, %v", typed, name, err)
		}
	}
}

func TestAccentsThatAPipeHasLostAreNoticed(t *testing.T) {
	a := &game.Assignment{Text: game.Text{game.SayCorrect: "Gagné !", game.SayTooLow: "太小"}}
	for program, want := range map[string]string{
		`print("Gagn?? !")`: "Gagné", `print("??????")`: "太小", `print("Gagné ??")`: "", `input("Gagne? ")`: "",
	} {
		if got := lostLetters(a, []byte(program)); got != want {
			t.Errorf("%s: got %q", program, got)
		}
	}
}
