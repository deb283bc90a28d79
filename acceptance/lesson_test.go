package acceptance

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/sshtest"
)

const (
	inLobby    = "Waiting for your teacher to start."
	isPaused   = "has paused the class."
	awaitsNext = "next activity."
)

func (s *school) join(t testing.TB, login, code, until string) *sshtest.Game {
	t.Helper()
	return s.student(t, login).Begin(t, "join "+code, until, sshtest.Terminal("xterm", 80, 24))
}

func until(t testing.TB, g *sshtest.Game, ends ...string) string {
	t.Helper()
	text, err := g.Until(ends...)
	sshtest.Check(t, err)
	return text
}

func press(t testing.TB, g *sshtest.Game, keys string, ends ...string) string {
	t.Helper()
	_, _ = io.WriteString(g.In, keys)
	return until(t, g, ends...)
}

func solve(t testing.TB, g *sshtest.Game, largest int64) {
	t.Helper()
	_, err := g.Solve(game.Span{Min: 1, Max: largest})
	sshtest.Check(t, err)
}

func TestATeacherLeadsALesson(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "--paced --rounds 1 --max 50 --explain")
	ann := s.join(t, "ann", code, inLobby)
	press(t, ann, "7\r8", "8") // its echo shows that the server has it
	if lobby := s.class(t, "board "+code); !strings.Contains(lobby, "Waiting: 1\nann") {
		t.Error(lobby)
	}
	s.class(t, "start "+code)
	until(t, ann, guessPrompt)
	ann.Answer(t, "0", "numbers left")
	press(t, ann, "-9", "-9")

	s.class(t, "pause "+code)
	until(t, ann, isPaused)
	press(t, ann, "9\r\r3", "3")
	s.class(t, "start "+code)
	until(t, ann, "so far: 0 (too low).\r\nPlease provide the next guess: ")
	solve(t, ann, 50)
	until(t, ann, awaitsNext)

	s.class(t, "next "+code+" --max 500")
	bo := s.join(t, "bo", code, "Activity 2: range, 1 to 500, 1 round.")
	until(t, ann, guessPrompt)
	ann.Answer(t, "-1", guessPrompt)
	s.class(t, "close "+code)
	ann.Wait().Want(t, 0, "Activity 2: range, 1 to 500, 1 round.\r\nRound 1: not finished in 1 guess", "")
	bo.Wait().Want(t, 0, "The class is closed.", "")
	if rounds := s.export(t, code); rounds[0].Guesses[0] != 0 || rounds[0].Guesses[1] != 25 ||
		!slices.Equal(rounds[1].Guesses, []int64{-1}) {
		t.Errorf("something typed while waiting was counted: %+v", rounds)
	}

	s.teacher(t).Run(t, "class start "+code, "").Want(t, 2, "", "class reopen")
	s.class(t, "reopen "+code)
	s.join(t, "ann", code, "so far: -1")
	s.teacher(t).Run(t, "class pause "+s.newClass(t, ""), "").Want(t, 2, "", "--paced")
}

func TestWaitingIsNotIdlingAndAPauseOutlivesTheServer(t *testing.T) {
	t.Parallel()
	s := openSchool(t, "--idle-timeout", "300ms")
	code := s.newClass(t, "hints --paced")
	waiting := s.join(t, "ann", code, inLobby)
	s.student(t, "bo").Begin(t, "range", "").Wait().Want(t, 1, "", "no answer")
	s.class(t, "start "+code)
	until(t, waiting, "Enter your guess: ")
	s.class(t, "next "+code+" range --min -5")
	s.class(t, "pause "+code)
	s.kill()
	s.start(t)
	back := s.join(t, "ann", code, isPaused)
	s.class(t, "start "+code)
	until(t, back, "Activity 2: range, -5 to 100, 3 rounds.")
}

func (s *school) codes(t testing.TB, command string) (rows [][]string) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(s.class(t, command))).ReadAll()
	sshtest.Check(t, err)
	return rows[1:]
}

func TestARosterSaysWhoIsWho(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	const gradebook = "\ufeffStudent;ID;Section\r\n    Points Possible;;\r\nNg, Zoë;9;A\r\nLi, Wei;7;A\r\nLi, Wei;8;A\r\nStudent, Test;1;A\r\n"
	opened := s.teacher(t).Run(t, "class new --roster --max 1 --rounds 1", gradebook)
	opened.Want(t, 0, "", "Students read: 3, from \"Student\", \"ID\".\nThe first is Ng, Zoë (9).\n")
	code := strings.TrimSpace(opened.Stdout)
	roster := append(s.codes(t, "roster "+code), s.codes(t, "add "+code+" =Late Comer --id x1")...)
	s.student(t, "ann").Run(t, "join "+code, "1").Want(t, 77, "", "personal code")
	s.student(t, "root").Run(t, "join "+strings.ToLower(roster[0][2]), "0 1").Want(t, 0, "Hello, Zoë Ng.", "")
	s.student(t, roster[2][2]).Run(t, "", "1").Want(t, 0, "Hello, Wei Li.", "")

	playing := s.student(t, "x+"+roster[1][2]).Begin(t, "", guessPrompt)
	s.teacher(t).Run(t, "class recode "+code+" Li, Wei", "").Want(t, 2, "", `"7" or "8"`)
	fresh := s.codes(t, "recode "+code+" 7")[0][2]
	playing.Wait().Want(t, 77, "", "replaced your code")
	s.student(t, "x").Run(t, "join "+roster[1][2], "").Want(t, 2, "", "no class has")
	s.student(t, "x").Run(t, "join "+fresh[:4]+"-"+fresh[4:8]+" "+fresh[8:], "").Want(t, 2, "", "")
	s.student(t, "x").Run(t, "join O"+fresh[1:], "").Want(t, 2, "", "")
	s.student(t, "x").Run(t, "join "+fresh, "").Want(t, 1, guessPrompt, "")

	want := "\ufeffname,id,played,won,mean_guesses,skill\r\n\"Ng, Zoë\",9,1,1,2,50\r\n\"Li, Wei\",7,0,0,,\r\n\"Li, Wei\",8,1,1,1,100\r\n\"'=Late Comer\",\"x1\",0,0,,\r\n"
	if got := s.class(t, "export --by student "+code); got != want {
		t.Errorf("got %q", got)
	}
	board, sheet := s.class(t, "board "+code), s.class(t, "export "+code)
	if !strings.Contains(board, "Li, Wei #2") || !strings.Contains(board, "3 of 4") || !strings.Contains(sheet, ",1,9\r\n") {
		t.Error(board, sheet)
	}
	public := strings.ToUpper(board + sheet + opened.Stderr + s.stderr.Want(t, `end id=`, 14))
	for _, personal := range []string{roster[0][2], roster[1][2], roster[2][2], fresh} {
		if strings.Contains(public, personal[8:]) {
			t.Errorf("%s is in:\n%s", personal, public)
		}
	}
	s.teacher(t).Run(t, "class new --roster", "Ada\nBo\x1b[2J\n").Want(t, 2, "", "line 2: the name has a control")
}

func TestALockedClassTakesNoNewNames(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "")
	if first := s.student(t, "ann").Run(t, "join "+code, "0"); strings.Contains(first.Stderr, "--name") {
		t.Error(first.Stderr)
	}
	s.class(t, "lock "+code)
	s.student(t, "bo").Run(t, "join "+code, "").Want(t, 77, "", "locked")
	s.student(t, "ann").Run(t, "join "+code, "0").Want(t, 1, "too small", "join again with --name")
	s.class(t, "unlock "+code)
	s.student(t, "bo").Run(t, "join "+code, "").Want(t, 1, guessPrompt, "")
}

func TestTheBoardRunsTheLessonAndReplaysARound(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "--paced --rounds 1 --max 10")
	ann := s.join(t, "annabel", code, inLobby)
	board := s.teacher(t).Begin(t, "class board --anonymous "+code, "s: start", sshtest.Terminal("xterm", 80, 24))
	screens := press(t, board, "s", "h: pause")
	until(t, ann, guessPrompt)
	screens += press(t, board, "\x1b[B\r", "has not finished a round")
	ann.Answer(t, "0", guessPrompt)
	solve(t, ann, 10)
	screens += press(t, board, "\r", "would try 5 here") + press(t, board, "\x1b[6~", "guess 2: 5")
	screens += press(t, board, "qx", "1 to 100")
	until(t, ann, guessPrompt)
	screens += press(t, board, "h", "s: start")
	until(t, ann, isPaused)
	screens += press(t, board, "s", "h: pause")
	until(t, ann, guessPrompt)
	solve(t, ann, 100)
	screens += until(t, board, "g: graph") + press(t, board, "g", "5.8")
	screens += s.class(t, "replay --anonymous "+code+" annabel --activity 1")
	if strings.Contains(screens, "annabel") || !strings.Contains(screens, "The secret was") {
		t.Error(screens)
	}
	board.Finish("q").Want(t, 0, "", "")
}
