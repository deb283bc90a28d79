package acceptance

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/sshtest"
)

func page(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", path))
	sshtest.Check(t, err)
	return string(text)
}

func manual(t *testing.T) string {
	t.Helper()
	text := page(t, "README.md")
	paths, _ := filepath.Glob("../docs/*.md")
	for _, path := range paths {
		text += page(t, strings.TrimPrefix(path, ".."))
	}
	return text
}

// A console block in the manual is one ssh command and all that it prints.
func TestTheManualsGamesAreReal(t *testing.T) {
	client := sshtest.Connect(t, serve(t).address, "ann")
	examples := regexp.MustCompile("(?s)```console\n(.*?)\n(.*?)```").FindAllStringSubmatch(manual(t), -1)
	if len(examples) < 6 {
		t.Fatalf("found only %d examples", len(examples))
	}
	for _, example := range examples {
		parts := regexp.MustCompile(`^\$ (?:echo (.*) \| )?ssh (-t )?(?:HOST|-p 2222 localhost) (.*)`).FindStringSubmatch(example[1])
		if parts == nil {
			t.Fatalf("cannot run %q", example[1])
		}
		piped, terminal, command, want := parts[1], parts[2] != "", parts[3], example[2]
		var got string
		if terminal {
			got = strings.ReplaceAll(client.Run(t, command, typedIn(want), sshtest.Terminal("dumb", 80, 24)).Stdout, "\r\n", "\n")
		} else {
			got = client.Run(t, command, piped).Stdout
		}
		if got != want {
			t.Errorf("%s really prints:\n%s", example[1], got)
		}
	}
}

// typedIn finds the answers on a screen: whatever follows a prompt.
func typedIn(screen string) (keys string) {
	var prompts []string
	for rules := game.Range; rules <= game.Classic; rules++ {
		text := rules.Dialogue()
		for _, prompt := range []string{text.AskMin, text.AskMax, text.AskGuess, text.FirstMenu, text.Again} {
			if prompt != "" {
				prompts = append(prompts, regexp.QuoteMeta(prompt))
			}
		}
	}
	for _, match := range regexp.MustCompile("(?:"+strings.Join(prompts, "|")+")(.*)").FindAllStringSubmatch(screen, -1) {
		keys += match[1] + "\r"
	}
	return keys
}

func TestTheManualsReviewIsReal(t *testing.T) {
	screen := run(t, "1 100 3 50 75 80 62 56 59 61", "guessh", "range", "--review", "--secret", "61").Stdout
	if _, review, _ := strings.Cut(screen, "guesses!\n"); review == "" || !strings.Contains(page(t, "docs/teaching.md"), review) {
		t.Errorf("the review is really:\n%s", review)
	}
}
