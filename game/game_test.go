package game

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A script is a Console that answers from a list and records the screen.
type script struct {
	answers []string
	screen  strings.Builder
}

func (s *script) Print(text string) { s.screen.WriteString(text) }
func (s *script) DropLine()         {}
func (s *script) WaitForKey()       {}

func (s *script) Ask(prompt string) (string, error) {
	s.Print(prompt)
	if len(s.answers) == 0 {
		return "", io.EOF
	}
	answer := s.answers[0]
	s.answers = s.answers[1:]
	s.Print("«" + answer + "»\n")
	return answer, nil
}

func fixed(secrets ...int64) *Secrets { return NewSecrets(rand.NewPCG(1, 2), secrets...) }

// A transcript is named after its rules. Its first line lists the secrets,
// «…» is what the player types, and ␣ is a trailing space.
func TestTranscripts(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no transcripts")
	}
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			game, console, want := loadTranscript(t, file)
			if err := game.Play(); err != nil {
				t.Fatal(err)
			}
			if got := console.screen.String(); got != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}

func loadTranscript(t *testing.T, file string) (Game, *script, string) {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	header, screen, _ := strings.Cut(strings.ReplaceAll(string(data), "␣", " "), "\n")
	var secrets []int64
	for _, word := range strings.Fields(header)[1:] {
		secret, _ := strconv.ParseInt(word, 10, 64)
		secrets = append(secrets, secret)
	}
	console := &script{}
	for _, match := range regexp.MustCompile("«(.*)»").FindAllStringSubmatch(screen, -1) {
		console.answers = append(console.answers, match[1])
	}
	game := Game{Console: console, Secrets: fixed(secrets...)}
	name := regexp.MustCompile("^[a-z]+").FindString(filepath.Base(file))
	if err := game.Rules.UnmarshalText([]byte(name)); err != nil {
		t.Fatal(err)
	}
	return game, console, screen
}

func TestHowAGameEnds(t *testing.T) {
	for _, test := range []struct {
		rules   Rules
		answers string
		want    error
	}{
		{Range, "", io.EOF},
		{Range, "1 9 3", io.EOF},
		{Range, "1 QUIT", ErrQuit},
		{Range, "1 5", SecretError{Secret: 7, Range: Span{1, 5}}},
		{Hints, "9 7", nil},
		{Hints, "9 7 y", io.EOF},
		{Hints, "9 7 quit", ErrQuit},
		{Classic, "", io.EOF},
		{Classic, "q", nil},
		{Classic, "c", nil},
		{Classic, "p 3", io.EOF},
		{Classic, "p quit", ErrQuit},
	} {
		game := Game{Rules: test.rules, Console: &script{answers: strings.Fields(test.answers)}, Secrets: fixed(7)}
		if err := game.Play(); !errors.Is(err, test.want) {
			t.Errorf("%s given %q: got %v, want %v", test.rules, test.answers, err, test.want)
		}
	}
}

func TestAFailedListenerHidesTheReply(t *testing.T) {
	console := &script{answers: []string{"1", "9", "7"}}
	game := Game{Console: console, Secrets: fixed(7), BeforeReply: func(Turn) error { return io.ErrShortWrite }}
	if err := game.Play(); !errors.Is(err, io.ErrShortWrite) || strings.Contains(console.screen.String(), "done it") {
		t.Errorf("got %v after:\n%s", err, &console.screen)
	}
}

func TestWatchTypesItsAnswersAndPausesBetweenGuesses(t *testing.T) {
	console, pauses := &script{}, 0
	game := Game{Rules: Hints, Console: console, Secrets: fixed(3)}
	if err := game.Watch(Span{1, 4}, func() error { pauses++; return nil }); err != nil {
		t.Fatal(err)
	}
	want := "What's the maximum random number value: 4\nYou can do it in 2 guesses or less.\n" +
		"Enter your guess: 2\nToo low.\nEnter your guess: 3\nCorrect. You got it in 2 guesses.\n" +
		"Do you want to play again (y/n): n\nThanks for playing.\n"
	if got := console.screen.String(); got != want || pauses != 1 {
		t.Errorf("%d pauses in:\n%s", pauses, got)
	}
}
