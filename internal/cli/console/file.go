package console

import (
	"io"

	"example.com/guessh/internal/cli/exit"
)

// File is the rest of the input. At a terminal it is what is pasted, with its tabs, up to Ctrl-D.
func (c *Console) File() io.Reader {
	if c.HasTerminal() {
		return pasted{c}
	}
	return c
}

type pasted struct{ console *Console }

func (p pasted) Read(text []byte) (int, error) {
	c := p.console
	for {
		b, err := c.nextByte()
		if err != nil {
			return 0, err
		}
		if c.editor.completesEnter(b) {
			continue
		}
		key := c.editor.keys.decode(b)
		switch {
		case key == ctrlD:
			return 0, io.EOF
		case key == CtrlC:
			return 0, exit.Error{Outcome: exit.Interrupt}
		case key == '\r':
			c.editor.afterCR, b = true, '\n'
		case key >= noKey, key == rubOut, key < ' ' && key != '\t' && key != '\n':
			continue
		}
		c.Print(string([]byte{b}))
		return copy(text, []byte{b}), nil
	}
}
