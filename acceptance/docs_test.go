package acceptance

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/sshtest"
)

func page(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", path))
	sshtest.Check(t, err)
	return string(text)
}

// rows returns the first two cells of each row, in the tables whose heading starts with one of headings.
func rows(page string, headings ...string) map[string]string {
	found := map[string]string{}
	for _, table := range regexp.MustCompile(`(?m)^\| (\w+) \|.*\n\| ---.*\n((?:\|.*\n)+)`).FindAllStringSubmatch(page, -1) {
		for _, row := range regexp.MustCompile("(?m)^\\| `([^|]+)` \\|([^|]*)").FindAllStringSubmatch(table[2], -1) {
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
	text = regexp.MustCompile(`^(?:  .*\n)*`).FindString(text)
	text = regexp.MustCompile(`\n {4,}`).ReplaceAllString(text, " ")
	entries := map[string]string{}
	for _, entry := range regexp.MustCompile(`(?m)^  (.+?)  +(.*)`).FindAllStringSubmatch(text, -1) {
		entries[entry[1]] = entry[2]
	}
	return entries
}

func TestTheManualsTablesMatchTheHelp(t *testing.T) {
	t.Parallel()
	commands := map[string]string{}
	for _, row := range regexp.MustCompile(`(?m)^  (\S+)  +(.*)`).FindAllStringSubmatch(run(t, "", "guessh", "help").Stdout, -1) {
		commands[row[1]] = row[2]
	}
	for _, group := range []string{"class", "assignment"} {
		maps.Copy(commands, listed(t, group, "Commands"))
		delete(commands, group)
	}
	// Pages that share options are read together.
	groups := [][]string{{"scripting", "teaching"}, {"assignments"}, {"classroom"}, {"checking", "marking"}, {"hosting"}}
	for _, pages := range groups {
		text, real := "", map[string]string{}
		for _, name := range pages {
			text += page(t, "docs/"+name+".md")
		}
		for usage := range rows(text, "Command") {
			for _, command := range regexp.MustCompile("(?:^|`, `)([a-z]+(?: [a-z]+)?)").FindAllStringSubmatch(usage, -1) {
				delete(commands, command[1])
				for option, meaning := range listed(t, command[1], "Options") {
					real[option] += meaning
				}
			}
		}
		documented := rows(text, "Option", "Flag", "Limit")
		if pages[0] == "classroom" { // it leaves its options to help
			continue
		}
		if got, want := slices.Sorted(maps.Keys(documented)), slices.Sorted(maps.Keys(real)); !slices.Equal(got, want) {
			t.Errorf("%s lists %q\nbut help lists %q", pages, got, want)
		}
		for option, meaning := range real {
			cell := documented[option]
			if hasDefault := strings.HasPrefix(cell, "`"); hasDefault != strings.Contains(meaning, "(default "+
				strings.Trim(cell, "`")+")") ||
				!hasDefault && regexp.MustCompile(`\(default \S+\)`).MatchString(meaning) {
				t.Errorf("%s gives %s the default %s, but help says: %s", pages, option, cell, meaning)
			}
		}
	}
	if len(commands) > 0 {
		t.Errorf("not in the manual: %v", commands)
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("../docs/*.md")
	for _, path := range append(paths, "../README.md") {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(page(t, path[3:]), -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(link[1], filepath.Base(path)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if heading := "(?mi)^#+ " + strings.ReplaceAll(link[2], "-", ".") + "$"; link[2] != "" &&
				!regexp.MustCompile(heading).MatchString(page(t, target[3:])) {
				t.Errorf("%s: no heading for %s", path, link[0])
			}
		}
	}
}

func TestHelpFitsOneScreenAndLeadsOn(t *testing.T) {
	t.Parallel()
	screens := []string{run(t, "", "guessh", "help").Stdout}
	for _, count := range []int{0, 3, 90} {
		folder := t.TempDir()
		for i := range count {
			save(t, filepath.Join(folder, fmt.Sprint("week-", i, ".toml")), exampleText(t, "fifty"))
		}
		screens = append(screens, sshtest.Connect(t, serve(t, "--assignments", folder).address, "ann").Run(t, "help", "").Stdout)
	}
	for _, screen := range screens {
		if strings.Count(screen, "\n") > 23 || regexp.MustCompile(`.{80}`).
			MatchString(screen) || !regexp.MustCompile(`(?s)think.*--strategy.*compare.*Marking.*--explain`).MatchString(screen) {
			t.Error(screen)
		}
	}
}

func TestEveryServerFlagIsAVariable(t *testing.T) {
	t.Parallel()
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

func TestTheManualHasEveryCheck(t *testing.T) {
	t.Parallel()
	documented := rows(page(t, "docs/checks.md"), "Check")
	for _, name := range rubric.Names() {
		if documented[string(name)] == "" {
			t.Errorf("docs/checks.md has no row for %s", name)
		}
	}
}
