package acceptance

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/guessh/internal/sshtest"
)

func TestServeMenuIsOnlyForABareTerminal(t *testing.T) {
	t.Parallel()
	s := openSchool(t, "--menu")
	narrow := sshtest.Terminal("dumb", 40, 24)
	s.student(t, "ann").Run(t, "", "1 1 1").Want(t, 0, won, "")
	s.student(t, "hints").Run(t, "", "quit\r", narrow).Want(t, 0, "maximum random number", "")
	for _, leave := range []string{"q\r", "\x04", "\r\x04"} {
		screen := s.student(t, "ann").Run(t, "", "11\r"+leave, narrow)
		screen.Want(t, 0, "Type a number from 1 to 10,", "")
		menu, _, _ := strings.Cut(screen.Stdout, "To come straight here")
		if regexp.MustCompile(`[^\r\n]{41}|\x1b`).MatchString(menu) || screen.Stderr != "" {
			t.Errorf("%+v", screen)
		}
	}
	for _, command := range []string{"compare", "help", "help watch", "help class", "hints", "daily"} {
		screen := s.student(t, "ann").Run(t, command, "help\rnonsense\rq\r", narrow).Stdout
		screen = strings.ReplaceAll(screen, "What's the maximum random number value: ", "")
		if regexp.MustCompile(`[^\r\n]{41}`).MatchString(screen) {
			t.Error(screen)
		}
	}
	code := s.newClass(t, "--max 1 --rounds 1")
	s.student(t, "ann").Run(t, "", "join\r"+code+"\rZoë Ng\r1\rq\r", narrow).Want(t, 0, "You won 1 of 1", "")
	if rounds := s.export(t, code); rounds[0].Name != "Zoë Ng" {
		t.Errorf("%+v", rounds)
	}
}

func TestATeachersFilesKeepTheirNames(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	save(t, filepath.Join(folder, "menu.toml"), exampleText(t, "fifty"))
	save(t, filepath.Join(folder, "daily.toml"), exampleText(t, "fifty"))
	client := sshtest.Connect(t, serve(t, "--menu", "--assignments", folder).address, "ann")
	client.Run(t, "daily --secret 7", "7").Want(t, 0, "That is it!", "")
	client.Run(t, "menu --secret 7", "7").Want(t, 0, "That is it!", "")
	client.Run(t, "", "10\rquit\rq\r", sshtest.Terminal("xterm", 80, 24)).Want(t, 0, "Your guess: ", "")
}

func TestNoOtherCommandStartsFromALesson(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	got := s.student(t, "ann").Run(t, "join "+s.newClass(t, "--max 1 --rounds 1"), "watch\n1")
	got.Want(t, 0, `"watch" is not a whole number. Type help, or q to leave.`, "")
}

func TestHelpListsClassesOnlyWhereTheyAreOn(t *testing.T) {
	t.Parallel()
	openSchool(t).student(t, "ann").Run(t, "help", "").Want(t, 0, "  join ", "")
	help := sshtest.Connect(t, serve(t).address, "ann").Run(t, "help", "").Stdout
	if !strings.Contains(help, "  daily ") || strings.Contains(help, "  join ") || strings.Contains(help, "  class ") {
		t.Error(help)
	}
}

func TestScpIsToldHowToSendAFile(t *testing.T) {
	t.Parallel()
	need(t, "scp")
	command := slices.Concat([]string{"scp", "-P", serve(t).port}, sshOptions(), []string{"range.exp", "127.0.0.1:"})
	got := run(t, "", command...)
	if got.Status == 0 || !strings.Contains(got.Stderr, "to see how to check your program, run: ssh ") {
		t.Errorf("%+v", got)
	}
}

func TestTheAdversary(t *testing.T) {
	t.Parallel()
	run(t, "", "guessh", "watch", "range", "--adversary").Want(t, 0, "in 7 guesses!", "")
	run(t, "1 3 1 3 2", "guessh", "range", "--adversary").Want(t, 0, "the number 2 in 3 guesses!", "")
	run(t, "Al\n1 2 3 4 5 29", "guessh", example("six"), "--adversary", "--seed=1").
		Want(t, 0, "smaller.\nThat was the last try.", "")
	run(t, "", "guessh", "range", "--adversary", "--secret", "1").Want(t, 2, "", "cannot go with --secret")
	run(t, "", "guessh", example("once"), "--adversary").Want(t, 2, "", "no direction")

	s := openSchool(t)
	code := s.newClass(t, "--adversary --max 1000000 --rounds 1")
	s.student(t, "ann").Run(t, "join "+code, "999990 400000").Want(t, 1, "too small", "")
	s.kill()
	s.start(t)
	back := s.student(t, "ann").Run(t, "join "+code, "500000 700000 600000")
	back.Want(t, 1, "Your guesses so far: 999990 (too high), 400000 (too low).", "")
	if secret := s.export(t, code)[0].Secret; secret <= 700000 || secret >= 999990 {
		t.Errorf("%d does not fit the replies", secret)
	}
}

func TestOneClassServesEveryLesson(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := strings.TrimSpace(s.teacher(t).Run(t, "class new --paced --roster --max 1 --rounds 1", "Ann\nBo\n").Stdout)
	codes := regexp.MustCompile(`[A-Z0-9]{12}`).FindAllString(s.class(t, "roster "+code), -1)
	for lesson, absent := range []string{"Bo", "Ann"} {
		student := s.join(t, "x", codes[lesson], inLobby)
		if lobby := s.class(t, "board "+code); !strings.Contains(lobby, "Not here: 1\n"+absent) {
			t.Error(lobby)
		}
		if lobby := s.class(t, "board --anonymous "+code); strings.Contains(lobby, "Not here") {
			t.Error(lobby)
		}
		s.class(t, "start "+code)
		until(t, student, guessPrompt)
		student.Answer(t, "1", awaitsNext)
		s.class(t, "close "+code)
		student.Wait().Want(t, 0, "", "")
		s.class(t, "reopen "+code)
		s.class(t, "next --lobby "+code)
	}
	if second := s.class(t, "export --by student --activity 2 "+
		code); !strings.HasSuffix(second, "\"Ann\",,0,0,,\r\n\"Bo\",,1,1,1,100\r\n") {
		t.Error(second)
	}
	s.teacher(t).Run(t, "class export --activity 4 "+code, "").Want(t, 2, "", "has had 3 activities")
}

func TestOneGoodGuessEarnsNoSkill(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "--adversary --max 3 --rounds 1")
	s.student(t, "ann").Run(t, "join "+code, "2").Want(t, 1, "", "")
	s.student(t, "bo").Run(t, "join "+code, "9 1 3 2").Want(t, 0, won, "")
	board, marks := s.class(t, "board "+code), s.class(t, "export --by student "+code)
	if !regexp.MustCompile(`1 +bo.*\n *2 +ann`).MatchString(board) || !strings.Contains(marks, `"ann",,1,0,,0`+"\r\n") {
		t.Error(board, marks)
	}
	s.teacher(t).Run(t, "class replay "+code+" bo", "").Want(t, 0, "the solver takes 2.", "") // it meets the adversary too
}
