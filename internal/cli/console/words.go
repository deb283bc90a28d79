package console

import (
	"errors"
	"io"
	"strings"
	"unicode"

	"example.com/guessh/internal/cli/exit"
)

// Ask prints prompt and returns the next word, reading as many lines as it takes.
func (c *Console) Ask(prompt string) (string, error) {
	c.Print(prompt)
	word := c.nextWord()
	c.typed = ""
	for word == "" {
		line, err := c.readLine()
		if err != nil {
			if c.HasTerminal() {
				c.EndLine()
			}
			return "", err
		}
		c.words = line
		if c.HasTerminal() {
			c.typed = line
		}
		word = c.nextWord()
		if word == "" && c.HasTerminal() {
			c.Print(prompt)
		}
	}
	return word, c.writeErr
}

// AskLine is Ask, but returns the rest of the word's line with it.
func (c *Console) AskLine(prompt string) (string, error) {
	word, err := c.Ask(prompt)
	return word + c.RestOfLine(), err
}

// RestOfLine takes what follows the last word on its line.
func (c *Console) RestOfLine() string {
	defer c.DropLine()
	return strings.TrimRightFunc(c.words, separates)
}

// ReadLine prints prompt and returns the next whole line, trimmed, even if it is empty.
func (c *Console) ReadLine(prompt string) (string, error) {
	c.DropLine()
	c.Print(prompt)
	line, err := c.readLine()
	if err != nil {
		c.EndLine()
	}
	return strings.TrimFunc(line, separates), err
}

// TypedLine returns the whole line that the last word began, if a person typed it at a terminal.
func (c *Console) TypedLine() string { return c.typed }

// Accepted is called for each answer that counts. Nothing else that is typed keeps a session from going idle.
func (c *Console) Accepted() {
	c.input.idleFor = 0
	if c.onAnswer != nil {
		c.onAnswer()
	}
}

// DropLine forgets the words left on the current line.
func (c *Console) DropLine() { c.words = "" }

func (c *Console) nextWord() string {
	rest := strings.TrimLeftFunc(c.words, separates)
	end := strings.IndexFunc(rest, separates)
	if end < 0 {
		end = len(rest)
	}
	c.words = rest[end:]
	return rest[:end]
}

// separates is true of spaces, and of the invisible marks that editors leave in files.
func separates(r rune) bool {
	const byteOrderMark, zeroWidthSpace, dosEndOfFile = '\ufeff', '\u200b', '\x1a'
	return unicode.IsSpace(r) || r == byteOrderMark || r == zeroWidthSpace || r == dosEndOfFile
}

func (c *Console) readLine() (string, error) {
	for {
		key, err := c.nextByte()
		if errors.Is(err, io.EOF) && len(c.editor.line) > 0 {
			if c.HasTerminal() && c.connected != nil && !c.connected() {
				return "", exit.Error{Outcome: exit.Disconnected} // half a number is not a guess
			}
			key, err = '\n', nil // the last line had no newline
		}
		if err != nil {
			return "", err
		}
		echo, done, err := c.editor.press(key)
		c.Print(echo)
		if err != nil {
			return "", err
		}
		if done {
			return c.editor.takeLine()
		}
	}
}

func (c *Console) nextByte() (byte, error) {
	for len(c.input.unread) == 0 {
		if err := c.Flush(); err != nil {
			return 0, err
		}
		if err := c.input.fill(); err != nil {
			return 0, err
		}
	}
	return c.input.take(), nil
}
