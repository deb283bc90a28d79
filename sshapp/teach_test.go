package sshapp

import (
	"regexp"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"example.com/guessh/internal/sshtest"
)

func TestRemovingIndentedLinesLeavesTheExactDialogue(t *testing.T) {
	client := start(t, Config{}).connect(t)
	for command, input := range map[string]string{
		"range --secret 7":       "1 9 help 3 x\n3 99 7",
		"hints --secret 7,2":     "50 ? 9 20 7 y 2 2 n",
		"classic --secret 7,100": "p 50 help 7 c q",
		"watch --seed 1":         "",
		"watch hints --seed 1":   "",
		"watch range --seed 1":   "",
	} {
		plain, taught := client.Run(t, command, input), client.Run(t, command+" --explain --review", input)
		taught.Want(t, 0, "numbers left", "")
		taught.Want(t, 0, "Round skill ", "")
		if got := regexp.MustCompile(`(?m)^  .*\n`).
			ReplaceAllString(taught.Stdout, ""); got != plain.Stdout || strings.Contains(taught.Stdout, "\x1b") {
			t.Errorf("%s:\n%s", command, taught.Stdout)
		}
	}
}

func TestColourNeedsATerminalThatWantsIt(t *testing.T) {
	client := start(t, Config{}).connect(t)
	const command = "watch --secret 17 --delay 0s --explain --review"
	client.Run(t, command, "", xterm()).Want(t, 0, "\x1b[32m", "")
	noColor := func(session *gossh.Session) error { return session.Setenv("NO_COLOR", "1") }
	for name, got := range map[string]sshtest.Result{
		"TERM=dumb":  client.Run(t, command, "", sshtest.Terminal("dumb", 80, 24)),
		"NO_COLOR":   client.Run(t, command, "", noColor, xterm()),
		"--no-color": client.Run(t, command+" --no-color", "", xterm()),
	} {
		got.Want(t, 0, "###", "")
		if strings.Contains(got.Stdout, "\x1b") {
			t.Errorf("%s: %q", name, got.Stdout)
		}
	}
}

func TestThePictureFollowsTheWindow(t *testing.T) {
	player := start(t, Config{}).connect(t).Begin(t, "range --explain --secret 1", firstPrompt, sshtest.Terminal("dumb", 0, 0))
	barWidth := func(screen string) int { return len(regexp.MustCompile(`  1 \[.*\] 1000`).FindString(screen)) }
	player.Answer(t, "1 1000", guessPrompt)
	if got := barWidth(player.Answer(t, "500", guessPrompt)); got != 79 {
		t.Errorf("%d wide in a window of unknown size", got)
	}
	sshtest.Check(t, player.Session.WindowChange(24, 40))
	_, _ = player.Session.SendRequest("ping", true, nil) // answered only after the resize
	if got := barWidth(player.Answer(t, "250", guessPrompt)); got != 39 {
		t.Errorf("%d wide in 40 columns", got)
	}
}
