package class

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/checker"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/usertext"
)

// This file takes in a student's program, from any shell.

// fileName drops the folders, as Windows or Unix writes them. PuTTY has no shell, so there the "< guess.py" arrives too.
func fileName(typed string) (string, error) {
	typed, _, _ = strings.Cut(typed, "<")
	name, err := usertext.CleanName(typed[strings.LastIndexAny(typed, `/\`)+1:], 100)
	name = strings.Trim(name, "'") // cmd leaves single quotes on
	if err == nil && strings.Index(name, ".") <= 0 {
		err = fmt.Errorf("%q does not tell the language; give a name such as guess.py", name)
	}
	return name, err
}

func readProgram(s *cli.Session, name string) ([]byte, error) {
	const silence = 2 * time.Second // far longer than a file takes to begin
	switch {
	case s.Console.HasTerminal() && strings.HasSuffix(strings.ToLower(name), ".zip"):
		return nil, exit.BadUsage.Errorf("a zip cannot be pasted; leave out ssh's -t, and end the command with < %s", name)
	case s.Console.HasTerminal():
		s.Console.Print("Paste your program, and then press Ctrl-D.\n")
	case s.Console.IsSilentFor(silence):
		s.Console.Note("guessh: waiting for your program; press Ctrl-C, and end the command with < " + usertext.Escape(name))
	}
	s.Channel.ExpectInput(checker.MaxProgram)
	program, err := usertext.ReadAll(s.Console.File(), checker.MaxProgram)
	s.Console.EndLine()
	switch {
	case errors.Is(err, usertext.ErrTooLarge):
		return nil, exit.BadUsage.Errorf("that is over 1 MiB; send only your source files")
	case err == nil && len(program) == 0:
		return nil, exit.BadUsage.Errorf("no program came; end the command with < %s", name)
	}
	return program, err
}

var (
	notASCII     = regexp.MustCompile(`[^\x00-\x7f]+`)
	accentedWord = regexp.MustCompile(`[a-zA-Z]*(?:[^\x00-\x7f]+[a-zA-Z]*)+`)
)

// lostLetters returns a word of the assignment that the program has with question marks in place of its accents, or "".
func lostLetters(a *game.Assignment, program []byte) string {
	if notASCII.Match(program) || !bytes.Contains(program, []byte("?")) {
		return ""
	}
	for _, line := range game.Lines() {
		for _, word := range accentedWord.FindAllString(a.Text[line], -1) {
			marks := `\?+`
			if notASCII.FindString(word) == word { // one mark alone, or marks after a word, may well be the student's own
				marks = `[^a-zA-Z?]\?\?+`
			}
			if regexp.MustCompile(notASCII.ReplaceAllLiteralString(word, marks)).Match(program) {
				return word
			}
		}
	}
	return ""
}
