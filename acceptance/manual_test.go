//go:build linux

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/sshtest"
)

// manualsCode stands in the manual for whatever code a class really gets.
const manualsCode = "RPTYWG"

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	atTerminal   = regexp.MustCompile(`^ssh -t (teacher@)?HOST (.*)`)
	newCode      = regexp.MustCompile(`class board ([A-Z0-9]{6})`)
	drawnRow     = regexp.MustCompile(`\x1b\[(\d+)H\x1b\[2K([^\x1b]*)`)
)

// A reader follows one page of the manual, in a folder of their own, with a server that has a checker.
type reader struct {
	*checkingSchool
	folder, bin string
}

// A console block in the manual is commands, each with all that it prints. UPDATE=1 writes the real output into the pages.
func TestTheManualsOutputIsReal(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("../docs/*.md")
	for _, path := range append(paths, "../README.md") {
		text := page(t, path[3:])
		if !consoleBlock.MatchString(text) {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			r := newReader(t)
			real := consoleBlock.ReplaceAllStringFunc(text, func(block string) string { return r.follow(t, block) })
			if os.Getenv("UPDATE") != "" {
				save(t, path, real)
			}
		})
	}
}

func newReader(t *testing.T) *reader {
	need(t, "ssh", "ssh-keygen", "python3")
	r := &reader{checkingSchool: openCheckingSchool(t), folder: t.TempDir(), bin: t.TempDir()}
	sshtest.Check(t, os.CopyFS(r.folder, os.DirFS("testdata/manual")))
	r.kill()
	r.school = openSchool(t, "--checker", r.socket, "--assignments", r.folder, "--public-address", "guess.example.com")
	key := filepath.Join(r.bin, "key")
	run(t, "", "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key).Want(t, 0, "", "")
	r.listKeys(t, authorized(r.key)+run(t, "", "cat", key+".pub").Stdout)
	realSSH := run(t, "", "sh", "-c", "command -v ssh").Stdout
	options := strings.Join(r.ssh("-i", key, "-o", "HostName=127.0.0.1")[1:], " ")
	script := fmt.Sprintf("#!/bin/sh\nexec %s %s \"$@\"\n", strings.TrimSpace(realSSH), options)
	sshtest.Check(t, os.WriteFile(filepath.Join(r.bin, "ssh"), []byte(script), 0o700))
	r.code = r.newClass(t, "mine")
	return r
}

// follow runs a block's commands, and returns the block with their real output.
func (r *reader) follow(t *testing.T, block string) string {
	real := "```console"
	for _, step := range strings.Split(strings.TrimSuffix(block, "\n```"), "\n$ ")[1:] {
		command, want, _ := strings.Cut(step, "\n")
		got := r.output(t, strings.ReplaceAll(command, manualsCode, r.code), want)
		if found := newCode.FindStringSubmatch(got); found != nil {
			r.code = found[1]
		}
		got = strings.NewReplacer(r.code, manualsCode, "\r\n", "\n", "\ufeff", "").Replace(got)
		got = strings.TrimSuffix(got, "\n")
		if got != want {
			t.Errorf("%s really prints:\n%s", command, got)
		}
		real += strings.TrimSuffix("\n$ "+command+"\n"+got, "\n")
	}
	return real + "\n```"
}

func (r *reader) output(t *testing.T, command, want string) string {
	parts := atTerminal.FindStringSubmatch(command)
	switch {
	case parts == nil:
		const script = `cd "$0" && PATH=$1:$PATH && eval "$2"`
		result := run(t, "", "sh", "-c", script, r.folder, r.bin, command)
		return result.Stdout + result.Stderr // ssh does not keep the order between the two
	case parts[1] == "":
		return r.student(t, "ann").Run(t, parts[2], typedIn(want), sshtest.Terminal("dumb", 80, 24)).Stdout
	case strings.HasPrefix(parts[2], "class board"):
		r.playAgainstTheAdversary(t)
	}
	return r.firstScreen(t, parts[2])
}

// typedIn finds the answers on a screen: whatever follows a prompt.
func typedIn(screen string) (keys string) {
	prompts := []string{`or \(c\)orrect\? `}
	for _, rules := range game.BuiltIn() {
		for line, prompt := range rules.Assignment().Text {
			if line.Role() == game.Asks {
				prompts = append(prompts, regexp.QuoteMeta(prompt))
			}
		}
	}
	for _, match := range regexp.MustCompile("(?:"+strings.Join(prompts, "|")+")(.*)").FindAllStringSubmatch(screen, -1) {
		keys += match[1] + "\r"
	}
	return keys
}

// playAgainstTheAdversary fills a board. These guesses leave the adversary no choice, so the board is always the same.
func (r *reader) playAgainstTheAdversary(t *testing.T) {
	r.class(t, "next --adversary --max 100 "+r.code)
	r.class(t, "start "+r.code)
	for _, student := range [][2]string{{"alice", "50 75 87 93 96 98 99 100"}, {"ben", "10 20 30"}, {"cleo", "50 75 87"}} {
		g := r.join(t, student[0], r.code, guessPrompt)
		for _, guess := range strings.Fields(student[1]) {
			g.Answer(t, guess, guessPrompt)
		}
	}
}

// firstScreen is what a teacher's view shows when it opens, without the empty rows above its keys.
func (r *reader) firstScreen(t *testing.T, command string) string {
	view, err := r.teacher(t).Start(command, sshtest.Terminal("dumb", 80, 24))
	sshtest.Check(t, err)
	screen, lastRow := "", 0
	for _, drawn := range drawnRow.FindAllStringSubmatch(until(t, view, "q: quit"), -1) {
		row, _ := strconv.Atoi(drawn[1])
		if row > lastRow+1 {
			screen += "\n"
		}
		screen += strings.TrimRight(drawn[2], " ") + "\n"
		lastRow = row
	}
	return screen
}
