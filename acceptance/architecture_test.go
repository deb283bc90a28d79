package acceptance

import (
	"regexp"
	"strings"
	"testing"
)

// docs/architecture.md has these rules in words.
func TestPackagesKeepToTheArchitecture(t *testing.T) {
	t.Parallel()
	const (
		ours     = `^example.com/guessh/`
		anyPart  = ours + `internal/(play|class|homework)`
		shared   = ours + `internal/(assignment|checker|cli|gradebook|usertext|skill|joincode|limit|sshtest)`
		homework = ours + `internal/homework/`
	)
	rules := []struct{ packages, mayNotLink string }{
		{ours + `game$`, ours + `|\.|^net$`},
		{ours + `hostkeys$`, ours},
		{shared, anyPart},
		{ours + `internal/play`, ours + `internal/(class|homework)`},
		{ours + `internal/class`, ours + `internal/homework`},
		{ours + `internal/homework`, ours + `internal/(play|class)`},
		{ours + `sshapp$`, `sqlite|guessh/internal/(class|homework)`},
		{ours + `internal/`, `charmbracelet/(wish|ssh)`},
		{ours + `cmd/guessh$`, `sshtest|processtest`},
		{homework + `(process|sandbox|submission|build)$`, homework},
		{homework + `autoplay`, homework + `(check|draft|mark)`},
		{homework + `check`, homework + `(draft|mark)`},
		{homework + `(draft|mark)`, homework + `(draft|mark)`},
	}
	list := run(t, "", "go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "../...")
	list.Want(t, 0, "", "")
	for _, rule := range rules {
		applies, forbidden := regexp.MustCompile(rule.packages), regexp.MustCompile(rule.mayNotLink)
		checked := 0
		for line := range strings.Lines(list.Stdout) {
			name, links, _ := strings.Cut(line, " ")
			if !applies.MatchString(name) {
				continue
			}
			checked++
			for _, linked := range strings.Fields(links) {
				if forbidden.MatchString(linked) && !strings.HasPrefix(linked, "crypto/") {
					t.Errorf("%s links %s", name, linked)
				}
			}
		}
		if checked == 0 {
			t.Errorf("no package is %s", rule.packages)
		}
	}
}
