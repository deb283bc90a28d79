package sshapp

import (
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/ssh"

	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/exit"
)

// finish waits for Enter in PuTTY, whose window closes when the command ends, and takes the last lines with it.
// No other client waits, and nor does a player who has asked to leave.
func (ch *channel) finish(session ssh.Session, outcome exit.Outcome) {
	const longest = 10 * time.Minute
	leaving := []exit.Outcome{exit.Quit, exit.Interrupt, exit.InputEnded, exit.Idle, exit.Disconnected, exit.Stopped}
	isPuTTY := strings.Contains(session.Context().ClientVersion(), "PuTTY") && !ch.isPlink
	if !isPuTTY || !ch.hasTerminal || slices.Contains(leaving, outcome) {
		return
	}
	ch.visit.session.Console.Note("Press Enter to close this window.")
	for deadline := time.After(longest); ; {
		if key, err := ch.visit.session.Console.Key(deadline); err != nil || key == '\r' || key == '\n' || key == console.CtrlC {
			return
		}
	}
}
