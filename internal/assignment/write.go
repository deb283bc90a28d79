package assignment

import (
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/game"
)

// Show returns the file's text. For a built-in, that is a file which plays the same.
func (f *File) Show() string {
	if f.IsBuiltIn() {
		return Write(f.Assignment)
	}
	return strings.TrimSuffix(f.Source, "\n") + "\n"
}

// Write returns a file that describes a, leaving out what the defaults say.
func Write(a *game.Assignment) string {
	var file strings.Builder
	set := func(needed bool, key, value string) {
		if needed {
			fmt.Fprintf(&file, "%s = %s\n", key, value)
		}
	}
	var order []string
	for _, question := range a.Settable() {
		order = append(order, Quote(strings.TrimPrefix(string(question), "ask_")))
	}
	usual := game.Assignment{Text: a.Text}
	yes, no := a.Answers()
	set(a.Title != "", "title", Quote(a.Title))
	set(a.ComputerGuesses, "guesser", Quote("computer"))
	setLimits := func(at *game.Assignment) {
		set(!a.Has(game.AskMin) || at.Range.Min != 1, "min", fmt.Sprint(at.Range.Min))
		set(!a.Has(game.AskMax) || at.Range.Max != 100, "max", fmt.Sprint(at.Range.Max))
		set(at.Tries > 0 && !at.TriesByHalving, "tries", fmt.Sprint(at.Tries))
		set(at.TriesByHalving, "tries", Quote("halving"))
	}
	if len(a.Levels) == 0 {
		setLimits(a)
	}
	set(a.NoHintOnLastTry, "hint_on_last_try", "false")
	set(a.Close > 0, "close", fmt.Sprint(a.Close))
	set(!slices.Equal(a.Questions(), usual.Questions()), "order", "["+strings.Join(order, ", ")+"]")
	set(yes != "y", "yes", Quote(yes))
	set(no != "n", "no", Quote(no))

	if words := a.ReplyWords(); words != usual.ReplyWords() {
		const answers = "\n[answers]\ntoo_low = %s\ntoo_high = %s\ncorrect = %s\n"
		fmt.Fprintf(&file, answers, Quote(words.TooLow), Quote(words.TooHigh), Quote(words.Correct))
	}

	file.WriteString("\n[text]\n")
	width := 0
	for line := range a.Text {
		width = max(width, len(line))
	}
	for _, line := range game.Lines() {
		set(a.Has(line), fmt.Sprintf("%-*s", width, line), Quote(a.Text[line]))
	}
	for _, at := range a.EachLevel()[:len(a.Levels)] {
		file.WriteString("\n[[level]]\n")
		set(true, "answer", Quote(at.Usual().Level))
		setLimits(at)
	}
	return strings.TrimPrefix(file.String(), "\n")
}

// Quote writes text as TOML does, always in the double quotes in which \n works.
func Quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch i := strings.IndexRune("\n\t\"\\", r); {
		case i >= 0:
			quoted.WriteString(`\` + `nt"\`[i:i+1])
		case isControl(r):
			fmt.Fprintf(&quoted, `\u%04X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}
