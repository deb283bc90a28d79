//go:build linux

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/guessh/internal/sshtest"
)

func TestTheTeacherKnowsWhereToWalk(t *testing.T) {
	t.Parallel()
	s := openCheckingSchool(t)
	s.check(t, "ann", s.code, `.\guess.py`, "print(PRIVATE)").Want(t, 1, "NameError, line 1", "")
	s.check(t, "bo", s.code, "guess.py", "import PRIVATE").Want(t, 2, "There is no score", "")
	view := s.teacher(t).Begin(t, "class checks "+s.code, "crashes: NameError, line 1.", sshtest.Terminal("xterm", 80, 24))
	press(t, view, "\x1b[B\r", "No score: it could not be built or started.")
	press(t, view, "\x1b[B", "Failed runs:")
	if stored := run(t, "", "sh", "-c", `cat "$0"/classes.db*`, s.data).Stdout; strings.Contains(stored, "PRIVATE") {
		t.Error("the database has some of a program")
	}
	s.teacher(t).Run(t, "class homework "+s.code+" hints", "").Want(t, 0, "", "That hides 2 results")
	s.teacher(t).Run(t, "class checks "+s.code, "").Want(t, 0, "", "Not shown: 2 students")
	s.teacher(t).Run(t, "class list", "").Want(t, 0, "guess  0  ", "")
	s.class(t, "lock "+s.code)
	s.student(t, "ann").Run(t, "join "+s.code, "").Want(t, 77, "", "locked")
}

func TestACommandWithNoFileSaysWhatItWaitsFor(t *testing.T) {
	t.Parallel()
	s := openCheckingSchool(t)
	waiting, err := s.student(t, "ann").Start("check " + s.code + " --file guess.py")
	sshtest.Check(t, err)
	waiting.Stderr().Want(t, "end the command with < guess.py", 1)
}

func TestOnlyPuTTYsOwnWindowWaitsForEnter(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	config := &ssh.ClientConfig{User: "ann", ClientVersion: "SSH-2.0-PuTTY_Release_0.83"}
	putty, err := sshtest.Over(sshtest.Socket(t, "127.0.0.1", s.address), config)
	sshtest.Check(t, err)
	defer putty.Hangup()
	refused, err := putty.Start("join QQQQQQ", sshtest.Terminal("xterm", 80, 24))
	sshtest.Check(t, err)
	refused.Stderr().Want(t, "Press Enter to close", 1)
	refused.Finish("\r").Want(t, 2, "", "no class has the code")

	asPlink := func(session *ssh.Session) error {
		_, err := session.SendRequest("simple@putty.projects.tartarus.org", false, nil)
		return err
	}
	script, err := putty.Start("join QQQQQQ", asPlink, sshtest.Terminal("xterm", 80, 24))
	sshtest.Check(t, err)
	script.Wait().Want(t, 2, "", "no class has the code")
}

func TestARosterFollowsTheTerm(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := strings.TrimSpace(s.teacher(t).Run(t, "class new --roster", "name,id\nAn Lee,7\nBo Kim,8\n").Stdout)
	before := s.codes(t, "roster "+code)
	const later = "name,id\nAnn Lee,7\nCy Roy,9\n"
	s.teacher(t).Run(t, "class roster "+code, later).Want(t, 0, "An Lee", "add --update")
	s.teacher(t).Run(t, "class roster "+code+" --update", later).Want(t, 0, "Cy Roy", "but kept: 1 student\n  Bo Kim")
	s.teacher(t).Run(t, "class roster "+code+" --update", "name,id\nDi,1\nCy Roy,09\n").Want(t, 2, "", "nothing was changed")
	s.teacher(t).Run(t, "class rename "+code+" bo kim --to Bo J. Kim", "").Want(t, 0, "Bo Kim is now Bo J. Kim.", "")
	after := s.codes(t, "roster "+code)
	last := len(before) - 1
	if len(after) != len(before)+1 || after[last-1][0] != "Ann Lee" || after[last][0] != "Bo J. Kim" ||
		after[last][2] != before[last][2] {
		t.Error(before, after)
	}
	s.teacher(t).Run(t, "class add "+code+" Cy Roy", "").Want(t, 0, "Cy Roy", "on the roster already")
}

// sleepyProgram solves testdata/class/guess.toml with a second's pause before each reply.
func sleepyProgram(t testing.TB) string {
	return "import builtins, time\ndef input(prompt):\n    line = builtins.input(prompt)\n    time.sleep(1)\n    return line\n" +
		solution(t, "guess.py")
}

func TestAProgramThatPausesIsCheckedInFull(t *testing.T) {
	t.Parallel()
	needFaketime(t)
	s := openCheckingSchool(t)
	s.check(t, "ann", s.code, "guess.py", sleepyProgram(t)).Want(t, 0, "8 passed, 0 failed\n", "")
}

// BenchmarkPauses checks a game from 1 to 20 that pauses, and then a plain one: alone, and beside four that pause.
func BenchmarkPauses(b *testing.B) {
	needFaketime(b)
	folder := b.TempDir()
	widen := strings.NewReplacer("max = 4", "max = 20", "1, 4", "1, 20")
	sshtest.Check(b, os.WriteFile(filepath.Join(folder, "twenty.toml"), []byte(widen.Replace(solution(b, "guess.toml"))), 0o600))
	for b.Loop() {
		s := openCheckingSchool(b)
		s.school = openSchool(b, "--checker", s.socket, "--assignments", folder)
		code := s.newClass(b, "twenty")
		seconds := func(login, program string) float64 {
			begun := time.Now()
			s.check(b, login, code, "guess.py", widen.Replace(program)).Want(b, 0, "8 passed, 0 failed\n", "")
			return time.Since(begun).Seconds()
		}
		b.ReportMetric(seconds("sleepy", sleepyProgram(b)), "seconds-pausing")
		alone := seconds("plain", solution(b, "guess.py"))
		var sleepers sync.WaitGroup
		for i := range 4 {
			sleepers.Go(func() { seconds(fmt.Sprint("sleepy", i), sleepyProgram(b)) })
		}
		eventually(b, "four checks are under way", func() bool {
			folders, _ := os.ReadDir(s.scratch)
			return len(folders) >= 4
		})
		b.ReportMetric(alone, "seconds-alone")
		b.ReportMetric(seconds("plain", solution(b, "guess.py"))/alone, "times-alone")
		sleepers.Wait()
	}
}
