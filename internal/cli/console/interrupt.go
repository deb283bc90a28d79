package console

import "errors"

// ErrInterrupted is what a prompt returns once the signal given to InterruptOn is closed.
var ErrInterrupted = errors.New("the prompt was interrupted")

// InterruptOn makes prompts give up once signal is closed.
func (c *Console) InterruptOn(signal <-chan struct{}) { c.input.interrupt = signal }

// DropInput forgets all that has been typed and not yet answered.
func (c *Console) DropInput() {
	select {
	case arrived := <-c.input.background:
		c.input.accept(arrived)
	default:
	}
	c.input.idleFor = 0
	c.words, c.input.unread, c.editor = "", nil, editor{terminal: c.editor.terminal, afterCR: c.editor.afterCR}
}

// Ignore drops whatever is typed until the interrupt comes, and is never idle.
// It returns early if leave accepts a line, and with an error for Ctrl-C or the end of the input.
func (c *Console) Ignore(leave func(line string) bool) (left bool, err error) {
	idleTimeout := c.input.idleTimeout
	c.input.idleTimeout = 0
	defer func() { c.input.idleTimeout = idleTimeout }()
	for {
		line, err := c.readLine()
		switch {
		case errors.Is(err, ErrInterrupted):
			c.EndLine()
			return false, nil
		case err != nil:
			return false, err
		case leave(line):
			return true, nil
		}
	}
}

// Read gives the input as it comes, for a file that is sent in.
func (c *Console) Read(p []byte) (int, error) {
	for len(c.input.unread) == 0 {
		if err := c.input.fill(); err != nil {
			return 0, err
		}
	}
	n := copy(p, c.input.unread)
	c.input.unread = c.input.unread[n:]
	return n, nil
}
