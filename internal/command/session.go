package command

import (
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/console"
	"example.com/guessh/internal/exit"
	"example.com/guessh/internal/limit"
)

// TeacherLogin is the one login name that needs a key.
const TeacherLogin = "teacher"

// A Session is one run of one command.
type Session struct {
	Console *console.Console

	// These are zero in the local binary.
	Host    Host // where the server can be reached
	Line    Line
	Source  limit.Source
	Login   string
	Teacher bool // logged in as TeacherLogin, with a listed key

	// Rules starts as the default, and ends as the rules that were played.
	Rules game.Rules
	// Played reports whether a game began, and Guesses counts its guesses.
	Played  bool
	Guesses int
}

// A Line is the connection to a player. Any goroutine may use it.
type Line interface {
	// Ping waits for the player's client to answer, or for the line to fail.
	Ping() bool
	// HangUp cuts the connection without a word.
	HangUp()
	// End ends the session with a message and a status.
	End(exit.Error)
	// OnEnd sets the codes that put the player's screen right if the session is ended from outside.
	OnEnd(codes string)
	// Stopping reports whether the server is shutting down.
	Stopping() bool
}

// SplitLogin reads NAME+CODE, with which a client that sends no command joins a class.
func SplitLogin(login string) (name, code string) {
	if i := strings.LastIndex(login, "+"); i > 0 && i < len(login)-1 {
		return login[:i], login[i+1:]
	}
	return login, ""
}

// defaultCommand lets the login name choose, for clients that cannot send a command.
func (s *Session) defaultCommand() []string {
	if _, code := SplitLogin(s.Login); code != "" {
		return []string{"join", code}
	}
	return []string{s.defaultRules().String()}
}

func (s *Session) defaultRules() game.Rules {
	var named game.Rules
	if named.UnmarshalText([]byte(s.Login)) == nil {
		return named
	}
	return s.Rules
}

// program is what a player types before a command.
func (s *Session) program() string { return s.programAs("") }

func (s *Session) programAs(login string) string {
	if s.Host != (Host{}) {
		return s.Host.SSH(login)
	}
	if login != "" {
		return Host{Name: "HOST", Port: sshPort}.SSH(login)
	}
	return "guessh"
}
