package draw

import (
	"fmt"
	"strings"
)

// These switch to the terminal's second screen, with no cursor and no wrapping, and back.
const (
	EnterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l"
	LeaveScreen = "\x1b[2J\x1b[?7h\x1b[?25h\x1b[?1049l"
)

// A Screen remembers what a terminal shows, so as to send only what has changed.
type Screen struct {
	lines []string
	style Style
}

// Update returns the codes that make the terminal show lines.
func (s *Screen) Update(lines []string, style Style) string {
	var codes strings.Builder
	if style != s.style || len(lines) != len(s.lines) {
		codes.WriteString("\x1b[2J")
		s.lines = make([]string, len(lines))
	}
	for i, line := range lines {
		if line != s.lines[i] {
			fmt.Fprintf(&codes, "\x1b[%dH\x1b[2K%s", i+1, line)
		}
	}
	s.lines, s.style = lines, style
	return codes.String()
}
