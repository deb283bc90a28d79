package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/guessh/internal/safetext"
)

// The program's output reaches a report only through this file, which escapes it.

const labelWidth, longestLine = 11, 110

// describe states a problem, what had been typed, and what came back.
func (t *talk) describe(problem string, r response) string {
	detail := problem + t.typedSoFar() + field("got", r.text)
	if remarks := lines(r.stderr); len(remarks) > 0 && !strings.HasSuffix(r.text, r.stderr) {
		for _, remark := range remarks[max(0, len(remarks)-4):] {
			detail += labelled("stderr", safetext.Escape(safetext.Cut(strings.TrimSpace(remark), longestLine)))
		}
	}
	return detail
}

func (t *talk) typedSoFar() string {
	const most = 16
	switch typed := t.typed; {
	case len(typed) == 0:
		return labelled("typed", "(nothing yet)")
	case len(typed) > most:
		return labelled("typed", "... "+strings.Join(typed[len(typed)-most:], "⏎ ")+"⏎")
	default:
		return labelled("typed", strings.Join(typed, "⏎ ")+"⏎")
	}
}

func labelled(label, text string) string {
	if label != "" {
		label += ":"
	}
	return fmt.Sprintf("\n%-*s%s", labelWidth, label, text)
}

func expected(text string) string { return field("expected", text) }

// field shows the start of some output, a line at a time.
func field(label, output string) (shown string) {
	const most = 18
	if output == "" {
		return labelled(label, "(nothing)")
	}
	for i, line := range slices.Collect(strings.Lines(output)) {
		if i == most {
			return shown + labelled("", "...")
		}
		shown += labelled(label, visible(safetext.Cut(line, longestLine)))
		label = ""
	}
	return shown
}

// visible shows whitespace.
func visible(text string) string {
	return safetext.Escape(strings.NewReplacer(" ", "·", "\t", "→", "\n", "⏎").Replace(text))
}

func quoted(line string) string { return `"` + safetext.Escape(safetext.Cut(line, longestLine)) + `"` }

// difference shows the first pair of lines that differ, and marks where.
func difference(gotLines, wantLines []string) string {
	gotLines, wantLines = append(gotLines, ""), append(wantLines, "")
	line := sharedStart(gotLines, wantLines)
	got, want := gotLines[line], wantLines[line]
	shared := string([]rune(want)[:sharedStart([]rune(got), []rune(want))])
	return expected(want) + field("got", got) + labelled("", strings.Repeat(" ", ansi.StringWidth(visible(shared)))+"^ first difference")
}

func sharedStart[T comparable](a, b []T) (count int) {
	for count < min(len(a), len(b)) && a[count] == b[count] {
		count++
	}
	return count
}
