package cli

import (
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/joincode"
	"example.com/guessh/internal/limit"
	"example.com/guessh/internal/usertext"
)

// TeacherLogin is the one login name that needs a key.
const TeacherLogin = "teacher"

// A Session is one run of one command.
type Session struct {
	Console *console.Console

	// These are zero in the local binary.
	Host    Host // where the server can be reached
	Channel Channel
	Source  limit.Source
	Login   string
	// HasChecker is set if students can send a program to check.
	HasChecker bool
	// KeyIsListed is set for a teacher. A connection can outlast its key's place in the file.
	KeyIsListed func() bool

	Assignments assignment.Catalog
	// Default is the game for a player who names none. A newer version in Assignments replaces it.
	Default *assignment.File
	// PrefersMenu gives such a player the menu instead, if they have a terminal.
	PrefersMenu bool

	Played Played // so far, for the log

	set *Set // the commands on offer in this session
}

// A Channel leads to a player. Any goroutine may use it.
type Channel interface {
	// Ping waits for the player's client to answer, or for the connection to fail.
	Ping() bool
	// JoinClass keeps a quiet connection alive, and makes this the last session to lose its place when the server is full.
	JoinClass()
	// HangUp cuts the connection without a word.
	HangUp()
	// End ends the session with a message and a status.
	End(exit.Error)
	// OnEnd sets the codes that put the player's screen right if the session is ended from outside.
	OnEnd(codes string)
	// ExpectInput lets a file of this size in at full speed.
	ExpectInput(bytes int)
	// Stopping reports whether the server is shutting down.
	Stopping() bool
}

// Prepare returns the command that args name, ready to run.
func (s *Session) Prepare(args []string) (Runner, error) { return s.set.prepare(s, args) }

// Plays reports whether word begins one of the session's playing commands.
func (s *Session) Plays(word string) bool { return s.set.Plays(s.Assignments, word) }

// CanRun reports whether the session has such a command, and may run it.
func (s *Session) CanRun(word string) bool {
	command, _, err := s.set.find(s, []string{word})
	return err == nil && (command.Allow == nil || command.Allow(s) == nil)
}

// otherCommands are whole commands, each after a line end.
func (s *Session) otherCommands() string {
	try := "\n  " + WithTerminal(s.Program()) + " "
	return try + MenuWord + try + "daily" + try + "watch" + try + "help"
}

// howToSend is for somebody who has tried to copy a file here.
func (s *Session) howToSend() string {
	if s.HasChecker {
		return "to send your program, run: " + s.CheckCommand("NAME", "CODE")
	}
	return "to see how to check your program, run: " + s.Program() + " check"
}

// loginNamesCommand is for clients that cannot send a command. Games are left to defaultGame.
func (s *Session) loginNamesCommand() bool {
	named, _ := s.Assignments.Find(s.Login)
	return named == nil && s.Plays(s.Login)
}

// getsMenu is for a session with no command. A login name that chooses a game or a class comes first.
func (s *Session) getsMenu() bool {
	if !s.PrefersMenu || !s.Console.HasTerminal() {
		return false
	}
	named, _ := s.Assignments.Find(s.Login)
	_, code := joincode.SplitLogin(s.Login)
	return named == nil && code == ""
}

// IsTeacher reports whether the session has a teacher's rights at this moment.
func (s *Session) IsTeacher() bool { return s.KeyIsListed != nil && s.KeyIsListed() }

// defaultGame lets the login name choose, for clients that cannot send a command.
func (s *Session) defaultGame() *assignment.File {
	for _, name := range []string{s.Login, s.Default.Name} {
		if named, _ := s.Assignments.Find(name); named != nil { // neither is a path
			return named
		}
	}
	return s.Default
}

// Assignment returns the one that word names, and passes on a local file's warnings.
func (s *Session) Assignment(word string) (*assignment.File, error) {
	file, err := s.Assignments.Named(word)
	if err != nil {
		return nil, exit.BadUsage.Errorf("%v", err)
	}
	s.warnOf(file)
	return file, nil
}

func (s *Session) warnOf(file *assignment.File) {
	if s.Assignments.Paths {
		for _, warning := range file.Warnings {
			s.Console.Note("guessh: warning: " + usertext.Escape(warning))
		}
	}
}

// Style is what the player's screen can show at this moment.
func (s *Session) Style(noColor bool) draw.Style {
	columns, rows := s.Console.Size()
	return draw.Style{Terminal: s.Console.HasTerminal(), Columns: columns, Rows: rows, Color: s.Console.HasColor() && !noColor}
}

// Program is what a player types before a command.
func (s *Session) Program() string { return s.programAs("") }

func (s *Session) programAs(login string) string {
	if s.Host != (Host{}) {
		return s.Host.SSH(login)
	}
	if login != "" {
		return UnknownHost().SSH(login)
	}
	return "guessh"
}

// CheckCommand is how a student with a code sends a program to the checker. The login may be empty.
func (s *Session) CheckCommand(login, code string) string {
	return s.Host.SSH(login) + " check " + code + " --file guess.py < guess.py"
}
