package acceptance

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/sshtest"
)

func page(t testing.TB, path string) string {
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

// rows returns the first two cells of each row, in the tables whose heading starts with one of headings.
func rows(page string, headings ...string) map[string]string {
	found := map[string]string{}
	for _, table := range regexp.MustCompile(`(?m)^\| (\w+) \|.*\n\| ---.*\n((?:\|.*\n)+)`).FindAllStringSubmatch(page, -1) {
		for _, row := range regexp.MustCompile("(?m)^\\| `([^`]+)` \\|([^|]*)").FindAllStringSubmatch(table[2], -1) {
			if slices.Contains(headings, table[1]) {
				found[row[1]] = strings.TrimSpace(row[2])
			}
		}
	}
	return found
}

// listed returns the entries of one section of a command's real help.
func listed(t *testing.T, command, section string) map[string]string {
	help := run(t, "", append([]string{"guessh", "help"}, strings.Fields(command)...)...)
	help.Want(t, 0, "", "")
	_, text, _ := strings.Cut(help.Stdout, "\n"+section+":\n")
	text, _, _ = strings.Cut(text, "\n\n")
	text = regexp.MustCompile(`\n {4,}`).ReplaceAllString(text, " ")
	entries := map[string]string{}
	for _, entry := range regexp.MustCompile(`(?m)^  (.+?)  +(.*)`).FindAllStringSubmatch(text, -1) {
		entries[entry[1]] = entry[2]
	}
	return entries
}

func TestTheManualsTablesMatchTheHelp(t *testing.T) {
	undocumented := listed(t, "", "Commands")
	for _, group := range []string{"class", "assignment"} {
		maps.Copy(undocumented, listed(t, group, "Commands"))
		delete(undocumented, group)
	}
	for _, path := range []string{"docs/scripting.md", "docs/assignments.md", "docs/classroom.md", "docs/marking.md", "docs/hosting.md"} {
		text, real := page(t, path), map[string]string{}
		for usage := range rows(text, "Command") {
			command := strings.TrimSpace(regexp.MustCompile(`^[a-z ]+`).FindString(usage))
			delete(undocumented, command)
			for option, meaning := range listed(t, command, "Options") {
				real[option] += meaning
			}
		}
		documented := rows(text, "Option", "Flag", "Limit")
		if got, want := slices.Sorted(maps.Keys(documented)), slices.Sorted(maps.Keys(real)); !slices.Equal(got, want) {
			t.Errorf("%s lists %q\nbut help lists %q", path, got, want)
		}
		for option, meaning := range real {
			value := regexp.MustCompile(`\(default (\S+)\)`).FindStringSubmatch(meaning)
			if cell := documented[option]; value != nil && cell != "`"+value[1]+"`" || value == nil && strings.HasPrefix(cell, "`") {
				t.Errorf("%s gives %s the default %s, but help says: %s", path, option, cell, meaning)
			}
		}
	}
	if len(undocumented) > 0 {
		t.Errorf("not in the manual: %v", undocumented)
	}
}

func TestEveryServerFlagIsAVariable(t *testing.T) {
	options := listed(t, "serve", "Options")
	for option, meaning := range options {
		name := strings.ToUpper(strings.ReplaceAll(strings.Fields(option)[0][2:], "-", "_"))
		if !strings.HasSuffix(meaning, "[GUESSH_"+name+"]") {
			t.Errorf("%s: %s", option, meaning)
		}
	}
	if len(options) < 10 {
		t.Errorf("found only %v", options)
	}
}

func TestPackagesKeepToTheArchitecture(t *testing.T) {
	const ours = "example.com/guessh/"
	for _, rule := range []struct{ packages, field, forbidden string }{
		{"game", "Imports", `\.|^(net|os)\b`},
		{"hostkeys", "Deps", ours},
		{"sshapp", "Deps", `sqlite|internal/store`},
		{"internal/...", "Deps", `charmbracelet/(wish|ssh)`},
		{"cmd/guessh", "Deps", `sshtest`},
	} {
		list := run(t, "", "go", "list", "-f", `{{join .`+rule.field+` "\n"}}`, ours+rule.packages)
		list.Want(t, 0, "fmt\n", "")
		if found := regexp.MustCompile("(?m)^.*(" + rule.forbidden + ").*").FindString(list.Stdout); found != "" {
			t.Errorf("%s depends on %s", rule.packages, found)
		}
	}
}
