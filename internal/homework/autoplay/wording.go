package autoplay

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// wording is the assignment's own lines, and what has been learned of a program's.
type wording struct {
	a           *game.Assignment
	expected    map[game.Line]normalized
	sawExpected atomic.Bool

	mu            sync.Mutex
	promptEndings map[string]bool // of output after which the program waits
	swapped       bool            // the assignment's "too low" is printed for too high, and the other way round

	reworded     bool
	sides        map[normalized]Side // of whole responses to a wrong guess; UnknownSide if only known to be one
	wrongLines   map[normalized]bool
	guessPrompts map[normalized]bool
	barePrompts  map[string]bool     // the lines that do nothing but ask for a guess, as lastPrintedLine gives them
	endings      map[normalized]bool // whole responses that were found to end a round
	uses         map[levelLine]use   // of the lines that end rounds
	wonAt        map[string]bool     // by level
	// The guesses that were made, and the tries that the assignment still allowed, before each guess that lost.
	lostAfter, lostWithLeft map[int]bool
	guessLine               *guessLine

	expectedGuess normalized // the words in which the program guesses, where it does
}

// A Side is where a guess lay from the secret.
type Side int

const (
	UnknownSide Side = iota
	Below
	Above
	OnTarget
	Missed // where the assignment gives no direction
)

func (s Side) opposite() Side { return [Missed + 1]Side{Below: Above, Above: Below}[s] }

// SideOf is the side that a line of the assignment speaks of.
func SideOf(line game.Line) Side {
	if reply, isReply := line.Reply(); isReply {
		return sideOf(reply)
	}
	return UnknownSide
}

func sideOf(reply game.Reply) Side {
	switch {
	case reply == game.Wrong:
		return Missed
	case reply < game.Correct:
		return Below
	case reply > game.Correct:
		return Above
	default:
		return OnTarget
	}
}

// IsWrong reports whether the guess is known not to have been the secret.
func (s Side) IsWrong() bool { return s != UnknownSide && s != OnTarget }

var (
	promptLines = game.Lines(game.Asks)
	replyLines  = append(game.Lines(game.Replies), game.OutOfRange, game.BelowRange, game.AboveRange)
)

// AnyKey is what Windows programs print before they exit. Any program may.
const AnyKey = "Press any key to continue"

func newWording(a *game.Assignment) *wording {
	w := &wording{
		a: a, expected: map[game.Line]normalized{}, promptEndings: map[string]bool{AnyKey + "\n": true},
		sides: map[normalized]Side{}, wrongLines: map[normalized]bool{}, guessPrompts: map[normalized]bool{},
		barePrompts: map[string]bool{}, endings: map[normalized]bool{},
		uses: map[levelLine]use{}, wonAt: map[string]bool{}, lostAfter: map[int]bool{}, lostWithLeft: map[int]bool{},
	}
	values := game.Values{Name: usualName, Level: a.Usual().Level}
	for line, text := range a.Text {
		w.expected[line] = normalize(values.Fill(text))
	}
	question := values.Fill(a.Text[game.ComputerGuess] + a.Text[game.AskReply])
	w.expectedGuess = normalize(question)
	if a.ComputerGuesses {
		w.noteWait(question)
	}
	waitsAfter := slices.Clone(promptLines)
	if a.Text[game.AskGuess] == "" {
		waitsAfter = append(waitsAfter, game.SayTooLow, game.SayTooHigh, game.SayCloseLow, game.SayCloseHigh, game.SayWrong)
	}
	for _, line := range waitsAfter {
		w.noteWait(values.Fill(a.Text[line]))
	}
	return w
}

func (w *wording) noteWait(text string) {
	if strings.TrimSpace(text) != "" {
		w.update(func() { w.promptEndings[lastPrintedLine(text)] = true })
	}
}

func (w *wording) isPrompt(output process.Output) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.promptEndings[lastPrintedLine(output.Text)] || w.promptEndings[lastPrintedLine(output.Stderr)]
}

// noteGuessPrompt learns from a response that has a line of its own to ask for a guess.
func (w *wording) noteGuessPrompt(e *Exchange) {
	w.update(func() { w.guessPrompts[e.normalized.lastLine()], w.barePrompts[lastPrintedLine(e.Text)] = true, true })
}

// isBarePrompt reports whether text ends in a line that does nothing but ask for a guess.
func (w *wording) isBarePrompt(text string) bool {
	return w.consult(func() bool { return w.barePrompts[lastPrintedLine(text)] })
}

// endsIn reports whether a response ends in the words of one of the assignment's lines, with nothing before them on their row.
// Punctuation counts only where it tells two prompts apart, as "Number:" from "Number?".
func (w *wording) endsIn(e *Exchange, line game.Line) bool {
	if !e.normalized.endsInLines(w.expected[line]) {
		return false
	}
	isExact := func(prompt game.Line) bool {
		return w.expected[prompt] == w.expected[line] && strings.HasSuffix(e.Text, w.a.Text[prompt])
	}
	return isExact(line) || !slices.ContainsFunc(promptLines, isExact)
}

func (w *wording) endsInExpectedPrompt(k normalized) bool {
	isPrompt := func(line game.Line) bool { return k.endsInLines(w.expected[line]) }
	return slices.ContainsFunc(promptLines, isPrompt) || w.a.ComputerGuesses && k.endsWith(w.expectedGuess)
}

// shellComplaint is what system("cls") prints anywhere but on Windows.
var shellComplaint = regexp.MustCompile(`(?m)^\S*sh: .*not found\n`)

// isLastWord reports whether a program ended as Python's exit("Bye") does: status 1, and one line on standard error. A crash
// prints several.
func isLastWord(output process.Output) bool {
	return output.State == process.Exited && output.Exit == process.Exit{Status: 1} && strings.Count(output.Stderr, "\n") == 1
}

// dialogue is standard output, with the prompt added that Python's input() and the shell's read put on standard error. The rest
// of standard error, such as debugging, is left out.
func (w *wording) dialogue(output process.Output) string {
	output.Stderr = shellComplaint.ReplaceAllString(output.Stderr, "")
	if isLastWord(output) {
		return output.Text + output.Stderr
	}
	if output.Stderr == "" || output.State != process.Waiting {
		return output.Text
	}
	isOpen := func(text string) bool { return text != "" && !strings.HasSuffix(text, "\n") }
	switch {
	case w.endsInExpectedPrompt(normalize(output.Stderr)):
	case !isOpen(output.Stderr) && (isOpen(output.Text) || w.endsInExpectedPrompt(normalize(output.Text))):
		return output.Text // standard output ends like a prompt, and standard error like a remark
	default:
		return output.Text + output.Stderr
	}
	lines := slices.Collect(strings.Lines(output.Stderr))
	for output.Text != "" && len(lines) > 1 && strings.TrimSpace(lines[0]) != "" && !w.isExpectedLine(normalize(lines[0])) {
		lines = lines[1:]
	}
	return output.Text + strings.Join(lines, "")
}

func (w *wording) isExpectedLine(line normalized) bool {
	for _, expected := range w.expected {
		if expected.hasLines(line, true) {
			return true
		}
	}
	return false
}
