package console

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
	"unicode"
	"unicode/utf8"

	"example.com/guessh/internal/cli/exit"
)

type window struct{}

func (window) Size() (columns, rows int) { return 0, 0 }

// readAll asks with the prompt "> " until input fails.
func readAll(in io.Reader, terminal Terminal) (words, screen string, err error) {
	var out strings.Builder
	c := New(context.Background(), Config{In: in, Out: &out, Terminal: terminal})
	for err == nil {
		var word string
		word, err = c.Ask("> ")
		words += word + " "
	}
	_ = c.Flush()
	return strings.TrimSpace(words), out.String(), err
}

func TestInputAsPeopleSaveIt(t *testing.T) {
	for _, input := range []string{
		"1\n22\n3\n", "1\r\n22\r\n3\r\n", "1\r22\r3\r", "1\n22\n3", "\ufeff1\n22\n3\n",
		"1 22 3\n", "\t1\t22\u00a03 \n", "\n\n1\n \n22\n\n3\n", "1\r\n22\r\n3\r\n\x1a",
	} {
		words, screen, err := readAll(strings.NewReader(input), nil)
		if words != "1 22 3" || screen != "> > > > " || !errors.Is(err, io.EOF) {
			t.Errorf("%q: words %q, screen %q, %v", input, words, screen, err)
		}
	}
}

func TestInputThatIsNotText(t *testing.T) {
	for _, test := range []struct {
		input    string
		terminal Terminal
		cause    string
	}{
		{"\xff\xfe1\x00\n\x00", nil, "UTF-16"},
		{"\xff\xfe1\x00\n\x00", window{}, "UTF-16"},
		{"1\x00\n\x00", nil, "UTF-16"},
		{"\x89PNG\r\n", nil, "binary"},
		{strings.Repeat(" ", maxLine) + "1\n", nil, "64 KiB"},
		{"\x1b[" + strings.Repeat("1", maxLine), window{}, "64 KiB"},
	} {
		words, _, err := readAll(strings.NewReader(test.input), test.terminal)
		if end := exit.From(err); words != "" || end.Outcome != exit.BadInput || !strings.Contains(end.Message, test.cause) {
			t.Errorf("%.20q: words %q, %v", test.input, words, err)
		}
	}
	if words, _, _ := readAll(strings.NewReader(strings.Repeat(" ", maxLine-1)+"1\n"), nil); words != "1" {
		t.Errorf("a line of exactly 64 KiB gave %q", words)
	}
}

func TestTyping(t *testing.T) {
	for name, test := range map[string]struct{ keys, words, screen string }{
		"typed ahead":     {"1\r2\r", "1 2", "> 1\r\n> 2\r\n"},
		"CR LF":           {"1\r\n2\r\x003\n", "1 2 3", "> 1\r\n> 2\r\n> 3\r\n"},
		"empty line":      {"\r1\r", "1", "> \r\n> 1\r\n"},
		"backspace":       {"\x7f12\x7f3\b4\r", "14", "> 12\b \b3\b \b4\r\n"},
		"wide backspace":  {"５\x7f6\r", "6", "> ５\b \b\b \b6\r\n"},
		"Ctrl-U":          {"12\x153\r", "3", "> 12\b \b\b \b3\r\n"},
		"Ctrl-W":          {"1 99 \x1744\r", "1 44", "> 1 99 \b \b\b \b\b \b44\r\n> "},
		"keypad":          {"\x1bOm\x1bOp\x1bOt\x1bOy\x1bOk\x1bOn\x1bOM\x1bO2M", "-049+.", "> -049+.\r\n> \r\n"},
		"Ctrl-D mid-line": {"1\x042\r", "12", "> 12\r\n"},
		"arrows and F1":   {"1\x1b[A\x1bOB\x1b[1;5C\x1b[3~\x1b[[A2\r", "12", "> 12\r\n"},
		"bracketed paste": {"\x1b[200~1\r2\x1b[201~\r", "1 2", "> 1\r\n> 2\r\n"},
		"colour report":   {"\x1b]11;rgb:0/0/0\x1b\\1\x1b]10;x\a2\r", "12", "> 12\r\n"},
		"lone ESC":        {"\x1b42\x1b\r", "42", "> 42\r\n"},
		"endless ESC":     {"\x1b[" + strings.Repeat("9", 300) + "\r1\r", "1", "> \r\n> 1\r\n"},
		"Latin-1":         {"1\xe9\r", "1\ufffd", "> 1\ufffd\r\n"},
		"no last Enter":   {"7", "7", "> 7\r\n"},
	} {
		words, screen, err := readAll(iotest.OneByteReader(strings.NewReader(test.keys)), window{})
		if words != test.words || screen != test.screen+"> \r\n" || !errors.Is(err, io.EOF) {
			t.Errorf("%s: words %q, screen %q, %v", name, words, screen, err)
		}
	}
}

func TestCtrlCIsNotCtrlD(t *testing.T) {
	if words, _, err := readAll(strings.NewReader("\x041\r"), window{}); words != "" || !errors.Is(err, io.EOF) {
		t.Errorf("Ctrl-D: %q, %v", words, err)
	}
	if words, _, err := readAll(strings.NewReader("1\x1b[\x03\r"), window{}); words != "" ||
		exit.From(err).Outcome != exit.Interrupt {
		t.Errorf("Ctrl-C: %q, %v", words, err)
	}
}

type writes []string

func (w *writes) Write(p []byte) (int, error) {
	*w = append(*w, string(p))
	return len(p), nil
}

func TestEchoReplyAndPromptAreOneWrite(t *testing.T) {
	var out writes
	c := New(t.Context(), Config{In: strings.NewReader("5\r"), Out: &out, Terminal: window{}})
	_, _ = c.Ask("> ")
	c.Print("no\n")
	_, _ = c.Ask("> ")
	if len(out) != 2 || out[1] != "5\r\nno\r\n> " {
		t.Errorf("writes: %q", out)
	}
}

// timed reports how long wait takes at a terminal where keys are typed after one second.
func timed(t *testing.T, keys string, wait func(*Console)) (took time.Duration) {
	synctest.Test(t, func(t *testing.T) {
		in, keyboard := io.Pipe()
		defer func() { _ = in.Close() }()
		time.AfterFunc(time.Second, func() { _, _ = io.WriteString(keyboard, keys) })
		start := time.Now()
		wait(New(t.Context(), Config{In: io.MultiReader(strings.NewReader("q\r"), in), Out: io.Discard, Terminal: window{}}))
		took = time.Since(start)
	})
	return took
}

func TestWaitForKey(t *testing.T) {
	for keys, want := range map[string]time.Duration{"x": time.Second, "\n": 5 * time.Second} {
		got := timed(t, keys, func(c *Console) {
			_, _ = c.Ask("")
			c.WaitForKey()
		})
		if got != want {
			t.Errorf("%q: waited %v, want %v", keys, got, want)
		}
	}
}

func TestOnlyCtrlCCutsAPauseShort(t *testing.T) {
	for keys, want := range map[string]time.Duration{"\x03": time.Second, "x\r\x04": 3 * time.Second} {
		var err error
		got := timed(t, keys, func(c *Console) { err = c.Pause(3 * time.Second) })
		if got != want || (err != nil) != (keys == "\x03") {
			t.Errorf("%q: paused %v, want %v; %v", keys, got, want, err)
		}
	}
}

func TestIdleTimeRunsFromTheLastAcceptedAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, keyboard := io.Pipe()
		for _, after := range []time.Duration{50 * time.Second, 100 * time.Second} {
			time.AfterFunc(after, func() { _, _ = io.WriteString(keyboard, "1\n") })
		}
		start := time.Now()
		c := New(t.Context(), Config{In: in, Out: io.Discard, IdleTimeout: time.Minute, OnIdle: func() { _ = in.Close() }})
		_, _ = c.Ask("")
		c.Accepted()
		_, _ = c.Ask("")
		if _, err := c.Ask(""); err == nil || time.Since(start) != 110*time.Second {
			t.Errorf("%v after %v", err, time.Since(start))
		}
	})
}

func FuzzEditor(f *testing.F) {
	for _, keys := range []string{"12\x7f3\r\n", "\x1b[1;5A５\x15\x1b]0;x\a\r", "\xe9\xc2\x9b\x00\x04", "a\u202eb \t\x1bO"} {
		f.Add(keys, true)
		f.Add(keys, false)
	}
	f.Fuzz(func(t *testing.T, keys string, hasTerminal bool) {
		var terminal Terminal
		if hasTerminal {
			terminal = window{}
		}
		words, screen, err := readAll(strings.NewReader(keys), terminal)
		splitWords, splitScreen, splitErr := readAll(iotest.OneByteReader(strings.NewReader(keys)), terminal)
		if words != splitWords || screen != splitScreen || !errors.Is(splitErr, err) {
			t.Fatalf("whole: %q %q %v; byte by byte: %q %q %v", words, screen, err, splitWords, splitScreen, splitErr)
		}
		visible := strings.NewReplacer("\b \b", "", "\r\n", "").Replace(screen)
		if !utf8.ValidString(words+screen) || strings.ContainsFunc(visible, func(r rune) bool { return !unicode.IsGraphic(r) }) {
			t.Fatalf("words %q, screen %q", words, screen)
		}
	})
}

func TestNamedKeys(t *testing.T) {
	c := New(t.Context(), Config{
		In: strings.NewReader("\x1b[A\x1bOB\x1b[1;5C\x1b[D\x1b[5~\x1b[15~\x1b[6;2~\r\nq"), Terminal: window{},
	})
	for _, want := range []Key{Up, Down, Right, Left, PageUp, PageDown, '\r', 'q'} {
		if got, err := c.Key(nil); got != want || err != nil {
			t.Fatalf("got %d, %v; want %d", got, err, want)
		}
	}
}
