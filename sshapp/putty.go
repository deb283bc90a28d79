package sshapp

import (
	"slices"
	"strings"
	"time"

	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/exit"
)

// keepWindowOpen waits for Enter in PuTTY, whose window closes when the command ends, and takes the last lines with it.
// No other client waits, and nor does a player who has asked to leave.
func (ch *channel) keepWindowOpen(clientVersion string, outcome exit.Outcome) {
	const longest = 10 * time.Minute
	leaving := []exit.Outcome{exit.Quit, exit.Interrupt, exit.InputEnded, exit.Idle, exit.Disconnected, exit.Stopped}
	if !strings.Contains(clientVersion, "PuTTY") || ch.isPlink || !ch.hasTerminal || slices.Contains(leaving, outcome) {
		return
	}
	ch.session.Console.Note("Press Enter to close this window.")
	for deadline := time.After(longest); ; {
		if key, err := ch.session.Console.Key(deadline); err != nil || key == '\r' || key == '\n' || key == console.CtrlC {
			return
		}
	}
}
