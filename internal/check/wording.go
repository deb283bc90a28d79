package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/guessh/game"
)

// wording knows the assignment's lines, and makes sense of a program's own
// versions of them, so that one reworded line does not stop play.
type wording struct {
	exact   []string // the assignment's prompts, to the byte
	prompts []string // shapes of the assignment's prompts
	learned []string // shapes after which this program has been seen to wait
	others  []string // shapes of the lines that are not prompts

	number, placeholder *regexp.Regexp
	anyKey              *regexp.Regexp
	low, high, won      *regexp.Regexp
	close, wrong        *regexp.Regexp
}

func newWording(text *game.Dialogue) *wording {
	anyKey := strings.TrimSpace(game.Classic.Dialogue().Goodbye)
	w := &wording{
		number:      regexp.MustCompile(`-?\d+`),
		placeholder: regexp.MustCompile(`\{\w+\}`),
		anyKey:      regexp.MustCompile(`(?m)^` + anyKey + `[ .]*\s*`),
		low:         regexp.MustCompile(`(?i)\b(low|small|little|higher|bigger|larger|greater)\b`),
		high:        regexp.MustCompile(`(?i)\b(high|big|large|lower|smaller|less)\b`),
		won:         regexp.MustCompile(`(?i)\b(correct|congrat|done it|got it|guessed|found|right|won|win|well done)`),
		wrong:       regexp.MustCompile(`(?i)\b(not|wrong|nope|no)\b`),
		close:       regexp.MustCompile(`(?i)\b(close|near|almost|warm)`),
	}
	w.exact = slices.DeleteFunc([]string{text.AskMin, text.AskMax, text.AskGuess, text.FirstMenu, text.Again}, func(prompt string) bool { return prompt == "" })
	w.prompts = w.shapes(strings.Join(w.exact, "\n"))
	w.others = w.shapes(text.Welcome + text.Start + text.ComputerGuess + text.TooLow + text.TooHigh + text.CloseLow + text.CloseHigh + text.Correct + text.Goodbye)
	return w
}

// lines drops trailing spaces and blank lines.
func lines(text string) (kept []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, " \t\n"); line != "" {
			kept = append(kept, line)
		}
	}
	return kept
}

// shapes are lines with # for each number.
func (w *wording) shapes(text string) []string {
	return lines(w.number.ReplaceAllString(w.placeholder.ReplaceAllString(ansi.Strip(text), "#"), "#"))
}

// lastShape is the shape of the last line that is not blank, or "".
func (w *wording) lastShape(text string) string {
	text = strings.TrimRight(text, " \t\n")
	return strings.Join(w.shapes(text[strings.LastIndex(text, "\n")+1:]), "")
}

func (w *wording) isPrompt(shape string) bool {
	endsIn := func(prompt string) bool { return strings.HasSuffix(shape, prompt) }
	return slices.ContainsFunc(w.prompts, endsIn) || slices.Contains(w.learned, shape) || w.anyKey.MatchString(shape)
}

func (w *wording) endsInExactPrompt(printed string) bool {
	return slices.ContainsFunc(w.exact, func(prompt string) bool { return strings.HasSuffix(printed, prompt) })
}

func (w *wording) isStrange(shape string) bool {
	return shape != "" && !slices.Contains(w.others, shape)
}

func (w *wording) learn(text string) {
	if shape := w.lastShape(text); shape != "" {
		w.learned = append(w.learned, shape)
	}
}

// dialogueIn picks prompts out of standard error, where Python's input() prints
// them on a terminal. The rest, such as ssh's remarks, is left out.
func (w *wording) dialogueIn(stderr string) (dialogue string) {
	if !w.isPrompt(w.lastShape(stderr)) {
		return ""
	}
	for line := range strings.Lines(stderr) {
		if shape := w.lastShape(line); w.isPrompt(shape) || !w.isStrange(shape) {
			dialogue += line
		}
	}
	return dialogue
}

// reply reads the first line of text that sounds like one.
func (w *wording) reply(text string) (reply game.Reply, line string, understood bool) {
	for _, line := range lines(text) {
		words := ansi.Strip(line)
		low, high, isClose := w.low.MatchString(words), w.high.MatchString(words), w.close.MatchString(ansi.Strip(text))
		switch {
		case low && !high && isClose:
			return game.CloseLow, line, true
		case low && !high:
			return game.TooLow, line, true
		case high && !low && isClose:
			return game.CloseHigh, line, true
		case high && !low:
			return game.TooHigh, line, true
		case w.won.MatchString(words) && !w.wrong.MatchString(words):
			return game.Correct, line, true
		}
	}
	return 0, "", false
}

func (w *wording) numbers(text string) (numbers []int64) {
	for _, digits := range w.number.FindAllString(ansi.Strip(text), -1) {
		n, _ := strconv.ParseInt(digits, 10, 64) // the nearest int64 is wrong enough
		numbers = append(numbers, n)
	}
	return numbers
}

// fill puts numbers into a line's placeholders, in order.
func (w *wording) fill(line string, numbers ...int64) string {
	return w.placeholder.ReplaceAllStringFunc(line, func(string) string {
		next := numbers[0]
		numbers = numbers[1:]
		return strconv.FormatInt(next, 10)
	})
}
