package acceptance

import (
	"encoding/csv"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/sshtest"
)

func TestAClassFromCodeToSpreadsheet(t *testing.T) {
	t.Parallel()
	s := openSchool(t, "--public-address", "guess.example.com")
	opened := s.teacher(t).Run(t, "class new hints --max 1 --rounds 2 --title Period 3", "")
	code := strings.TrimSuffix(opened.Stdout, "\n")
	opened.Want(t, 0, "", "ssh -t NAME@guess.example.com join "+code+"\nIn PuTTY: NAME+"+code+"@guess.example.com, port 22\n")

	got := s.student(t, "x").Run(t, "join "+strings.ToLower(code)+" --name Zoë O'Ng", "5 1 1")
	want := `Hello, Zoë O'Ng. This is Period 3.
Round 1 of 2: the number is from 1 to 1.
Enter your guess: Too high.
Enter your guess: Correct. You got it in 2 guesses.
Round 2 of 2: the number is from 1 to 1.
Enter your guess: Correct. You got it in 1 guesses.
Your results:
Round 1: found 1 in 2 guesses, skill 50.
Round 2: found 1 in 1 guess, skill 100.
You won 2 of 2 rounds, with skill 75.
`
	if got != (sshtest.Result{Stdout: want}) {
		t.Errorf("%+v", got)
	}
	s.student(t, "=1+1+"+code).Run(t, "", "").Want(t, 1, "Hello, =1+1.", "input ended")
	if list := strings.Fields(s.class(t, "list")); strings.Join(list[5:], " ") != code+" Period 3 hints 2 open" {
		t.Errorf("list: %q", list)
	}

	sheet := regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`).ReplaceAllString(s.class(t, "export "+code), "TIME")
	rows, err := csv.NewReader(strings.NewReader(strings.ReplaceAll(sheet, code, "CODE"))).ReadAll()
	sshtest.Check(t, err)
	want = "[[\ufeffclass name round rules min max secret guesses count skill status started ended activity id] " +
		"[CODE '=1+1 1 hints 1 1 1  0  unfinished TIME  1 ] " +
		"[CODE Zoë O'Ng 1 hints 1 1 1 5 1 2 50 won TIME TIME 1 ] [CODE Zoë O'Ng 2 hints 1 1 1 1 1 100 won TIME TIME 1 ]]"
	if fmt.Sprint(rows) != want {
		t.Errorf("export: %v", rows)
	}
}

func TestStudentsCannotChooseOrShareASecret(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "--max 9000000000000000000")
	for _, option := range []string{"--secret 1", "--seed 1", "--name teacher", "--name a\u202eb"} {
		s.student(t, "ann").Run(t, "join "+code+" "+option, "").Want(t, 2, "", "")
	}
	s.student(t, "ann").Run(t, "join "+code, "quit").Want(t, 0, "Round 1", "")
	s.student(t, "bo").Run(t, "join "+code, "quit").Want(t, 0, "Round 1", "")
	rounds, board := s.export(t, code), s.class(t, "board "+code+" --anonymous")
	if len(rounds) != 2 || rounds[0].Secret == rounds[1].Secret {
		t.Errorf("%+v", rounds)
	}
	if !strings.Contains(board, "Student 2") || strings.Contains(board, "ann") ||
		strings.Contains(board, fmt.Sprint(rounds[0].Secret)) || strings.Contains(board, "\x1b") {
		t.Errorf("board:\n%s", board)
	}
}

func TestComingBackResumesTheRoundEvenAfterARestart(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "--max 1000000000 --rounds 1 --review")
	s.student(t, "Ann").Run(t, "join "+code, "0 1000000001").Want(t, 1, "too big", "")
	secret := s.export(t, code)[0].Secret
	s.kill()
	s.start(t)
	back := s.student(t, "aNN").Run(t, "join "+code, fmt.Sprint(secret))
	back.Want(t, 0, "Your guesses so far: 0 (too low), 1000000001 (too high).\n", "")
	back.Want(t, 0, "in 3 guesses!\n  #", "")
	s.student(t, "ann").Run(t, "join "+code, "").Want(t, 0, "You won 1 of 1", "")
}

func TestGuessesPastTheLimitStillCount(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "--max 1 --rounds 1")
	s.student(t, "ann").Run(t, "join "+code, strings.Repeat("0\n", store.MaxGuesses+5)).Want(t, 1, "", "input ended")
	back := s.student(t, "ann").Run(t, "join "+code, "1")
	back.Want(t, 0, "and 985 more.", "")
	back.Want(t, 0, "in 1006 guesses!", "")
	if round := s.export(t, code)[0]; round.Count != 1006 || len(round.Guesses) != store.MaxGuesses {
		t.Errorf("%d guesses, %d kept", round.Count, len(round.Guesses))
	}
}

// A wifi is a socket that can go silent without closing.
type wifi struct {
	net.Conn
	dropped atomic.Bool
}

func (w *wifi) Write(p []byte) (int, error) {
	if w.dropped.Load() {
		return len(p), nil
	}
	return w.Conn.Write(p)
}

func TestANameIsRefusedWhileItPlaysButNotAfterADrop(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code, link := s.newClass(t, ""), &wifi{Conn: sshtest.Socket(t, "127.0.0.1", s.address)}
	first := sshtest.Login(t, link, "ann").Begin(t, "join "+code, guessPrompt)
	s.student(t, "ANN").Run(t, "join "+code, "").Want(t, 75, "", "--name")
	first.Answer(t, "0", guessPrompt)

	link.dropped.Store(true)
	s.student(t, "ann").Run(t, "join "+code, "quit").Want(t, 0, "so far: 0 (too low).", "")
}

func TestWrongCodesDoNotLockOutTheRoom(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code, guesser := s.newClass(t, ""), s.student(t, "eve")
	for range 10 {
		guesser.Run(t, "join 111111", "").Want(t, 2, "", `no class has the code "111111"`)
	}
	// Only a wait can be cut short before the code has been judged.
	guesser.Run(t, "join 111111", "\x03", sshtest.Terminal("xterm", 80, 24)).Want(t, 130, "", "")
	s.student(t, "ann").Run(t, "join "+code, "quit").Want(t, 0, "Round 1", "")
}

func TestCloseRemoveAndDelete(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "--max 1")
	playing := func(name string) *sshtest.Game { return s.student(t, name).Begin(t, "join "+code, guessPrompt) }
	ann, bo, cy := playing("ann"), playing("Bo Li"), playing("cy")

	open := s.class(t, "board "+code)
	s.class(t, "close "+code)
	if closed := s.class(t, "board "+code); !strings.Contains(open, "Join: ssh -t ") ||
		!strings.Contains(open, "PuTTY: NAME+") || strings.Contains(closed, "NAME") {
		t.Errorf("open:\n%s\nclosed:\n%s", open, closed)
	}
	s.student(t, "late").Run(t, "join "+code, "").Want(t, 77, "", "closed")
	ann.Finish("1").Want(t, 0, "You won 1 of 3 rounds", "")
	s.student(t, "ann").Run(t, "join "+code, "").Want(t, 77, "Your results", "closed")

	s.class(t, "remove "+code+" bo li")
	bo.Wait().Want(t, 77, "", "taken you off")
	s.teacher(t).Run(t, "class remove "+code+" bo li", "").Want(t, 2, "", "no student called")
	if rounds := s.export(t, code); len(rounds) != 2 {
		t.Errorf("%+v", rounds)
	}

	s.class(t, "delete --yes "+code)
	cy.Wait().Want(t, 77, "", "deleted")
	s.teacher(t).Run(t, "class export "+code, "").Want(t, 2, "", "no class has")
}

func TestTheLiveBoard(t *testing.T) {
	t.Parallel()
	s := openSchool(t, "--idle-timeout", "1ms", "--grace", "0")
	code := s.newClass(t, "--title "+strings.Repeat("x", 60))
	open := func() *sshtest.Game {
		return s.teacher(t).Begin(t, "class board "+code, "Nobody has joined", sshtest.Terminal("xterm", 80, 24))
	}
	quit, interrupted, stopped := open(), open(), open()

	s.student(t, "山田").Run(t, "join "+code, "")
	_, err := quit.Until("山田")
	sshtest.Check(t, err)
	sshtest.Check(t, quit.Session.WindowChange(20, 50))
	_, err = quit.Until("K" + strings.Repeat("x", 50) + "\x1b[2H")
	sshtest.Check(t, err)

	quit.Finish("q").Want(t, 0, draw.LeaveScreen, "")
	interrupted.Finish("\x03").Want(t, 130, draw.LeaveScreen, "")
	s.signal(t, os.Interrupt)
	stopped.Wait().Want(t, 75, draw.LeaveScreen, "")
}

// winRounds plays a student's rounds of range, and calls shown for each win that they read.
func winRounds(client sshtest.Client, code string, span game.Span, rounds int, shown func()) (*sshtest.Game, error) {
	player, err := client.Start("join " + code)
	for ; err == nil && rounds > 0; rounds-- {
		_, err = player.Until(guessPrompt)
		if err == nil {
			_, err = player.Solve(span)
		}
		if err == nil {
			shown()
		}
	}
	return player, err
}

func TestADropDoesNotSendAHalfTypedGuess(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "")
	for i, drop := range []func(*sshtest.Game){
		func(g *sshtest.Game) { g.Client.Hangup() },
		func(g *sshtest.Game) { _ = g.Session.Close() },
	} {
		player := s.student(t, "ann").Begin(t, "join "+code, guessPrompt, sshtest.Terminal("xterm", 80, 24))
		_, _ = player.In.Write([]byte("-5"))
		_, err := player.Until("-5")
		sshtest.Check(t, err)
		drop(player)
		s.stderr.Want(t, "outcome=disconnected", i+1)
	}
	// Input that merely ends without a newline is still an answer.
	s.student(t, "ann").Run(t, "join "+code, "-7", sshtest.Terminal("xterm", 80, 24)).Want(t, 1, "too small", "")
	if guesses := s.export(t, code)[0].Guesses; fmt.Sprint(guesses) != "[-7]" {
		t.Errorf("guesses: %v", guesses)
	}
}

func TestTheBoardTurnsItsPages(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "")
	for _, name := range []string{"ann", "bo", "cy"} {
		s.student(t, name).Run(t, "join "+code, "")
	}
	board := s.teacher(t).Begin(t, "class board "+code, "Page 1 of 3", sshtest.Terminal("xterm", 80, 6))
	for _, turn := range [][2]string{{"n", "Page 2 of 3"}, {"pp", "Page 3 of 3"}} {
		_, _ = io.WriteString(board.In, turn[0])
		_, err := board.Until(turn[1])
		sshtest.Check(t, err)
	}
}

func TestAPlusInALoginIsPartOfTheName(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "")
	s.student(t, "SCHOOL+jsmith").Run(t, "", "1 1 1").Want(t, 0, won, "")
	s.student(t, "ann+"+code[:5]).Run(t, "", "").Want(t, 2, "", "no class has the code")
	for _, login := range []string{"SCHOOL+jsmith", "SCHOOL+ann", "SCHOOL+jd3947"} {
		s.student(t, login).Run(t, "join "+code, "quit").Want(t, 0, "Hello, "+login+".", "")
	}
	s.student(t, "SCHOOL+ann+"+code).Run(t, "", "quit").Want(t, 0, "Hello, SCHOOL+ann.", "")
}
