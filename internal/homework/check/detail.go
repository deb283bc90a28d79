package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/usertext"
)

// The program's output reaches a report only through this file, which escapes it.

const labelWidth, longestLine = 11, 110

// describe shows what had been typed, and what came back.
func describe(g *autoplay.Game, e *autoplay.Exchange) string {
	detail := typed(g, e) + field("got", e.Text)
	if remarks := strings.FieldsFunc(e.Stderr, func(r rune) bool { return r == '\n' }); !strings.HasSuffix(e.Text, e.Stderr) {
		for _, remark := range remarks[max(0, len(remarks)-4):] {
			detail += labelled("stderr", usertext.Escape(usertext.Cut(strings.TrimSpace(remark), longestLine)))
		}
	}
	return detail
}

// typed shows the answers up to an exchange's own.
func typed(g *autoplay.Game, last *autoplay.Exchange) string {
	const most = 16
	var answers []string
	exchanges := g.Exchanges[1 : slices.Index(g.Exchanges, last)+1]
	if len(exchanges) > most {
		answers, exchanges = []string{"..."}, exchanges[len(exchanges)-most:]
	}
	for _, e := range exchanges {
		answers = append(answers, usertext.Escape(e.Typed)+"⏎")
	}
	return labelled("typed", cmp.Or(strings.Join(answers, " "), "(nothing yet)"))
}

func labelled(label, text string) string {
	if label != "" {
		label += ":"
	}
	return fmt.Sprintf("\n%-*s%s", labelWidth, label, text)
}

// expected shows nothing if it is not sure what should have come.
func expected(text string) string {
	if text == "" {
		return ""
	}
	return field("expected", text)
}

// field shows the start of some output, a line at a time.
func field(label, output string) (shown string) {
	const most = 18
	if output == "" {
		return labelled(label, "(nothing)")
	}
	count := 0
	for line := range strings.Lines(output) {
		count++
		if count > most {
			return shown + labelled("", "...")
		}
		shown += labelled(label, visible(usertext.Cut(line, longestLine)))
		label = ""
	}
	return shown
}

// visible shows whitespace.
func visible(text string) string {
	return usertext.Escape(strings.NewReplacer(" ", "·", "\t", "→", "\n", "⏎").Replace(text))
}

func showGuess(guess *autoplay.Guess) string {
	line, _, _ := strings.Cut(strings.TrimSpace(guess.Reply), "\n")
	return fmt.Sprintf(`%d got "%s"`, guess.Number, usertext.Escape(usertext.Cut(line, longestLine)))
}

// difference shows two lines, and marks where they part. It shows only the program's, if the other is not sure.
func difference(got string, line *pattern, spacing rubric.Spacing) string {
	if !line.isSure {
		return field("got", got)
	}
	want := line.filled()
	if spacing != rubric.ExactSpacing {
		got, want = tidy(rubric.ForgiveEnds, got), tidy(rubric.ForgiveEnds, want)
	}
	gotRunes, wantRunes, same := []rune(got), []rune(want), 0
	for same < min(len(gotRunes), len(wantRunes)) && gotRunes[same] == wantRunes[same] {
		same++
	}
	if got == "" || same > longestLine {
		return expected(want) + field("got", got)
	}
	indent := strings.Repeat(" ", ansi.StringWidth(visible(string(wantRunes[:same]))))
	return expected(want) + field("got", got) + labelled("", indent+"^ first difference")
}
