package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/usertext"
)

// The program's output reaches a report only through this file, which escapes it.

const (
	// detailWidth leaves room, in 80 columns, for the margin that a report gives a detail.
	detailWidth = 73
	// firstRows and lastRows are shown of a long game.
	firstRows, lastRows = 3, 9
	longestLine         = 3 * detailWidth
	errorRows           = 7 // at each end of a long message
)

// A screenLine is one line of a drawing.
type screenLine struct {
	text     string
	exchange *autoplay.Exchange // in whose response it begins
}

func (f failure) sentence() string {
	return usertext.Escape(strings.NewReplacer("{what}", f.what, "{value}", f.value).Replace(f.values.Fill(f.why)))
}

// draw shows the game up to a failure as the student would see it, with the wrong line marked,
// what was due under it, and why. folder is left out of the paths in an error message.
func (f failure) draw(folder string) string {
	if f.isAbsence {
		return paragraph("  ", f.sentence())
	}
	var drawing strings.Builder
	write := func(margin, text string) {
		for line := range strings.SplitSeq(ansi.Hardwrap(text, detailWidth, true), "\n") {
			drawing.WriteString(strings.TrimRight(margin+line, " ") + "\n")
		}
	}
	before, marked := f.rows()
	for _, text := range f.folded(before) {
		write("  ", printable(text))
	}
	if f.line == "" {
		for _, text := range errorLines(f.at, folder) {
			write("  ", printable(text))
		}
	}
	due := f.expectedText()
	show := printable
	differsInSpacing := f.line != "" && !f.isGap && autoplay.WithoutSpaces(f.line) == autoplay.WithoutSpaces(due)
	if differsInSpacing {
		show = withSigns
	}
	for _, line := range append([]string{marked}, f.moreLines[:min(len(f.moreLines), lastRows)]...) {
		write("> ", show(line))
	}
	if strings.TrimSpace(due) != "" {
		heading := "Expected something like:"
		if f.due.IsSure(f.game.Assignment()) {
			heading = "Expected:"
		}
		write("  ", heading)
		for _, line := range printedLines(due) {
			write("  ", show(line))
		}
		if f.beforeValue != nil {
			drawing.WriteString(caretAfter(show(*f.beforeValue), show(due)))
		} else if !f.isGap && f.line != "" {
			drawing.WriteString(caret(show(marked), show(due)))
		}
	}
	why := f.sentence()
	if differsInSpacing {
		why += " Here · is a space, → a tab, and ⏎ the end of a line."
	}
	return drawing.String() + paragraph("  ", why)
}

func (f failure) expectedText() string {
	if f.due.IsSideUnknown {
		return "" // either hint may have been the true one
	}
	if f.dueText != "" || f.due.Line == "" {
		return f.dueText
	}
	return f.due.Text(f.game.Assignment())
}

// rows lays out the screen before the place, and returns what stands at the place itself.
func (p place) rows() (before []screenLine, marked string) {
	isOpen := false // the last row has no line end yet
	add := func(text string, e *autoplay.Exchange) {
		if isOpen {
			before[len(before)-1].text += text
		} else {
			before = append(before, screenLine{text, e})
		}
		isOpen = !strings.HasSuffix(text, "\n")
	}
	for i, e := range p.game.Exchanges[:p.answersBefore()+1] {
		if i > 0 {
			add(e.Typed+"\n", e)
		}
		for n, line := range slices.Collect(strings.Lines(e.Text)) {
			isPlace := e == p.at && p.line != "" && n >= p.linesBefore && (line == p.line || p.isEndOf(line))
			switch {
			case isPlace && p.isGap:
				return before, "(a line is missing here)"
			case isPlace:
				return before, line
			}
			add(line, e)
		}
	}
	return before, p.whatHappened()
}

// isEndOf reports whether a row ends in the place's line, as it does when a late prompt stands before that line.
func (p place) isEndOf(line string) bool {
	return strings.TrimSpace(p.line) != "" && strings.HasSuffix(line, p.line)
}

// whatHappened stands in for a line where the program printed none.
func (p place) whatHappened() string {
	switch {
	case p.isGap:
		return "(a line is missing here)"
	case p.at.State == process.Exited:
		return "(the program ends here)"
	case p.at.State == process.Waiting:
		return "(the program waits for an answer here)"
	case p.at.State == process.Flooding:
		return "(and so on, without end)"
	default:
		return "(nothing more happens)"
	}
}

// folded leaves out the middle of a long game. It keeps the earlier exchange that the failure refers to.
func (p place) folded(rows []screenLine) (lines []string) {
	isShown := func(i int) bool {
		touchesEarlier := rows[i].exchange == p.earlier || i+1 < len(rows) && rows[i+1].exchange == p.earlier
		isEarlier := p.earlier != nil && p.earlier != p.at && touchesEarlier
		return i < firstRows || i >= len(rows)-lastRows || len(rows) <= firstRows+lastRows+4 || isEarlier
	}
	hidden := 0
	for i, r := range rows {
		if !isShown(i) {
			hidden++
			continue
		}
		if hidden > 0 {
			lines = append(lines, leftOut(hidden))
		}
		lines, hidden = append(lines, r.text), 0
	}
	return lines
}

func leftOut(lines int) string { return "(" + draw.Plural(lines, "line", "lines") + " left out)" }

// errorLines is what the program wrote to standard error. Python names the cause last, and Java first.
func errorLines(e *autoplay.Exchange, folder string) []string {
	if strings.HasSuffix(e.Text, e.Stderr) {
		return nil
	}
	lines := slices.Collect(strings.Lines(WithoutFolder(e.Stderr, folder)))
	if hidden := len(lines) - 2*errorRows; hidden > 1 {
		return slices.Replace(lines, errorRows, errorRows+hidden, leftOut(hidden))
	}
	return lines
}

var folders = regexp.MustCompile(`(^|[\s"'(=‘])(/[\w.+@-]+)+/`)

// WithoutFolder shortens the paths in a message about a program that was built in folder. The student's files keep their own
// names, and any other path keeps only its last part.
func WithoutFolder(message, folder string) string {
	if folder == "" {
		return message
	}
	return folders.ReplaceAllString(strings.NewReplacer(folder+"/./", "", folder+"/", "").Replace(message), "$1")
}

func printable(line string) string {
	line = strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")
	return usertext.Escape(usertext.Cut(line, longestLine))
}

func withSigns(line string) string {
	return printable(strings.NewReplacer(" ", "·", "\t", "→", "\n", "⏎").Replace(line))
}

// caret points at the place where two lines part, if they begin alike.
func caret(got, due string) string {
	a, b, same := []rune(got), []rune(due), 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if same < 3 || got == due {
		return ""
	}
	return caretAfter(string(b[:same]), due)
}

// caretAfter points into a line that fits one row.
func caretAfter(start, line string) string {
	if ansi.StringWidth(line) >= detailWidth || strings.Contains(line, `\n`) {
		return ""
	}
	return "  " + strings.Repeat(" ", ansi.StringWidth(start)) + "^\n"
}

// paragraph wraps our own words.
func paragraph(margin, text string) string { return draw.Paragraph(margin, text, detailWidth+2) }
