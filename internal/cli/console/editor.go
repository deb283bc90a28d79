package console

import (
	"bytes"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"example.com/guessh/internal/cli/exit"
)

const maxLine = 64 << 10

const (
	ctrlD     = 0x04
	backspace = 0x08
	ctrlU     = 0x15
	ctrlW     = 0x17
	escape    = 0x1b
	rubOut    = 0x7f
)

// An editor builds lines a byte at a time, so that it does not matter how the
// network splits them. For a terminal it also echoes and edits.
type editor struct {
	terminal bool
	line     []byte
	received int // bytes since the last line, the ignored and erased ones too
	afterCR  bool
	keys     keyDecoder
	partial  []byte // the start of a character
}

// press takes one byte. It returns what to echo and whether a line is ready.
func (e *editor) press(key byte) (echo string, done bool, err error) {
	if e.completesEnter(key) {
		return "", false, nil
	}
	decoded := Key(key)
	if e.terminal {
		decoded = e.keys.decode(key)
	}
	if decoded == '\r' || decoded == '\n' {
		e.afterCR = key == '\r'
		if e.terminal {
			echo = e.abandonCharacter() + "\n"
		}
		return echo, true, nil
	}
	e.received++
	switch {
	case e.received > maxLine:
		return "", false, exit.BadInput.Errorf("a line of input is longer than 64 KiB")
	case key >= 0xfe || key == 0 && !e.terminal:
		return "", false, exit.BadInput.Errorf("the input is UTF-16 or binary; send plain UTF-8 text")
	case decoded >= noKey:
		return "", false, nil
	case e.terminal:
		echo, err = e.edit(byte(decoded))
		return echo, false, err
	}
	e.line = append(e.line, key)
	return "", false, nil
}

// completesEnter reports whether key is the second half of CR LF, or of the
// CR NUL that some terminals send.
func (e *editor) completesEnter(key byte) bool {
	afterCR := e.afterCR
	e.afterCR = false
	return afterCR && (key == '\n' || key == 0 && e.terminal)
}

func (e *editor) takeLine() (string, error) {
	line := string(e.line)
	e.line, e.received = nil, 0
	if !utf8.ValidString(line) {
		return "", exit.BadInput.Errorf("the input is binary or in another encoding; send plain UTF-8 text")
	}
	return line, nil
}

func (e *editor) edit(key byte) (echo string, err error) {

	if utf8.RuneStart(key) {
		echo = e.abandonCharacter()
	}
	switch key {
	case CtrlC:
		return echo, exit.Error{Outcome: exit.Interrupt}
	case ctrlD:
		if len(e.line) == 0 {
			return echo, io.EOF
		}
		return echo, nil
	case backspace, rubOut:
		_, size := utf8.DecodeLastRune(e.line)
		return echo + e.erase(size), nil
	case ctrlU:
		return echo + e.erase(len(e.line)), nil
	case ctrlW:
		kept := bytes.TrimRightFunc(e.line, unicode.IsSpace)
		kept = bytes.TrimRightFunc(kept, func(r rune) bool { return !unicode.IsSpace(r) })
		return echo + e.erase(len(e.line)-len(kept)), nil
	case '\t':
		return echo + e.insert(' '), nil
	}
	e.partial = append(e.partial, key)
	if utf8.FullRune(e.partial) {
		r, _ := utf8.DecodeRune(e.partial)
		e.partial = e.partial[:0]
		echo += e.insert(r)
	}
	return echo, nil
}

// abandonCharacter keeps half a character visible, so that the answer is
// refused and not misread.
func (e *editor) abandonCharacter() string {
	if len(e.partial) == 0 {
		return ""
	}
	e.partial = e.partial[:0]
	return e.insert(utf8.RuneError)
}

func (e *editor) insert(r rune) string {
	if !unicode.IsGraphic(r) {
		return ""
	}
	e.line = utf8.AppendRune(e.line, r)
	return string(r)
}

func (e *editor) erase(size int) string {
	keep := len(e.line) - size
	columns := ansi.StringWidth(string(e.line[keep:]))
	e.line = e.line[:keep]
	return strings.Repeat("\b \b", columns)
}
