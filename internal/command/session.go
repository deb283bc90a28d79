package command

import (
	"example.com/guessh/game"
	"example.com/guessh/internal/console"
	"example.com/guessh/internal/exit"
	"example.com/guessh/internal/joincode"
	"example.com/guessh/internal/limit"
)

// TeacherLogin is the one login name that needs a key.
const TeacherLogin = "teacher"

// A Session is one run of one command.
type Session struct {
	Console *console.Console

	// These are zero in the local binary.
	Host       Host // where the server can be reached
	Connection Connection
	Source     limit.Source
	Login      string
	// KeyIsListed is set for a teacher. A connection can outlast its key's place in the file.
	KeyIsListed func() bool

	// Rules starts as the default, and ends as the rules that were played.
	Rules game.Rules
	// Played reports whether a game began, and Guesses counts its guesses.
	Played  bool
	Guesses int
}

// A Connection leads to a player. Any goroutine may use it.
type Connection interface {
	// Ping waits for the player's client to answer, or for the connection to fail.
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

// IsTeacher reports whether the session has a teacher's rights at this moment.
func (s *Session) IsTeacher() bool { return s.KeyIsListed != nil && s.KeyIsListed() }

// defaultCommand lets the login name choose, for clients that cannot send a command.
func (s *Session) defaultCommand() []string {
	if _, code := joincode.SplitLogin(s.Login); code != "" {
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
