package process

import (
	"os"

	"github.com/creack/pty"
)

// OpenTerminal returns both ends of a new pseudo-terminal.
func OpenTerminal() (ours, theirs *os.File, err error) { return pty.Open() }
