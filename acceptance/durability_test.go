//go:build unix

package acceptance

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/sshtest"
)

func TestNoWinThatWasShownIsLostToKillNine(t *testing.T) {
	t.Parallel()
	s, span := openSchool(t), game.Span{Min: 1, Max: 4}
	code, shown := s.newClass(t, "--max 4 --rounds 100"), map[string]int{}
	for life := range 15 {
		wins := make(chan string, 800)
		var students sync.WaitGroup
		for i := range 8 {
			name := fmt.Sprint("s", life, "-", i)
			client := s.student(t, name)
			students.Go(func() { _, _ = winRounds(client, code, span, 100, func() { wins <- name }) }) // until the kill
		}
		go func() { students.Wait(); close(wins) }()
		seen := 0
		for name := range wins {
			shown[name]++
			seen++
			if seen == 10+life {
				s.kill()
			}
		}
		s.kill()
		s.start(t)
	}
	if len(shown) < 15 {
		t.Fatalf("only %d students won anything", len(shown))
	}
	for _, round := range s.export(t, code) {
		if round.Status == "won" {
			shown[round.Name]--
		}
	}
	for name, lost := range shown {
		if lost > 0 {
			t.Errorf("%s lost %d wins", name, lost)
		}
	}
}

func TestAFullDiskIsOwnedUpToAndGamesGoOn(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "--max 1 --rounds 100")
	s.kill()
	s.command = slices.Concat([]string{"sh", "-c", `ulimit -f 400 && exec "$@"`, "sh"}, s.command) // no file may pass 200 KiB
	s.start(t)

	got := s.student(t, "ann").Run(t, "join "+code, strings.Repeat("1\n", 100))
	got.Want(t, 1, won, "your result was not saved")
	saved := slices.DeleteFunc(s.export(t, code), func(round exported) bool { return round.Status != "won" })
	if shown := strings.Count(got.Stdout, won); shown != len(saved) {
		t.Errorf("%d wins shown, %d saved", shown, len(saved))
	}
	s.stderr.Want(t, "the class database failed", 1)
	s.student(t, "bo").Run(t, "", "1 1 1").Want(t, 0, won, "")
}

func TestABrokenDatabaseIsKeptAndGamesGoOn(t *testing.T) {
	t.Parallel()
	s, junk := openSchool(t), strings.Repeat("not a database ", 1000)
	s.signal(t, os.Interrupt)
	s.status()
	path := filepath.Join(s.data, "classes.db")
	sshtest.Check(t, os.WriteFile(path, []byte(junk), 0o600))
	s.start(t)

	s.student(t, "ann").Run(t, "join CDFGHJ", "").Want(t, 1, "", "cannot be saved")
	s.student(t, "ann").Run(t, "", "1 1 1").Want(t, 0, won, "")
	if after, _ := os.ReadFile(path); string(after) != junk {
		t.Error("the file was changed")
	}
}

func TestASecondServerMayNotShareTheClasses(t *testing.T) {
	t.Parallel()
	run(t, "", openSchool(t).command...).Want(t, 1, "", "another guessh is using it")
}

func TestARemovedDatabaseIsNoticed(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "")
	quick, waiting := s.student(t, "ann").
		Begin(t, "join "+code, guessPrompt), s.student(t, "bo").Begin(t, "join "+code, guessPrompt)
	run(t, "", "sh", "-c", `rm "$0"/classes.db*`, s.data).Want(t, 0, "", "")
	if got := quick.Finish("0"); got.Stdout != "" || !strings.Contains(got.Stderr, "not saved") {
		t.Errorf("%+v", got)
	}
	waiting.Wait().Want(t, 1, "", "not saved")
	s.stderr.Want(t, "the class database was removed", 1)
	s.teacher(t).Run(t, "class list", "").Want(t, 1, "", "removed")
}

func TestNoAnsweredGuessInAPacedClassIsLostToKillNine(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code, answered := s.newClass(t, "--paced"), 0
	for life := range 5 {
		ann := s.join(t, "ann", code, "Hello")
		s.class(t, "start "+code)
		s.class(t, "next "+code)
		until(t, ann, fmt.Sprint("Activity ", life+2))
		until(t, ann, guessPrompt)
		_, _ = io.WriteString(ann.In, strings.Repeat("0\r", 200))
		for range 3 + life {
			until(t, ann, "too small")
		}
		s.kill()
		answered += 3 + life + strings.Count(ann.Wait().Stdout, "too small")
		s.start(t)
	}
	for _, round := range s.export(t, code) {
		answered -= round.Count
	}
	if answered > 0 {
		t.Errorf("%d answered guesses were lost", answered)
	}
}
