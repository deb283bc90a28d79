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
	endings      map[normalized]bool // whole responses that end a round
	wins         map[normalized]bool
	lostLines    []normalized
	sawLoss      bool
	leftAtLoss   int // tries that the assignment allowed before the guess that lost; 1 is right
	guessLine    *guessLine

	structure structure

	// Where the program guesses: the words that do so, and which number from their end is the guess.
	expectedGuess               normalized
	expectedPlace, learnedPlace int
	rose                        []int
}

// A structure is how much is known about where the guessing begins.
type structure int

const (
	structureUntried structure = iota
	structureTriedOnce
	structureFits
	structureDiffers
)

// A Side is where a guess lay from the secret.
type Side int

// The sides.
const (
	UnknownSide Side = iota
	Below
	Above
	OnTarget
	Missed // where the assignment gives no direction
)

func (s Side) opposite() Side { return map[Side]Side{Below: Above, Above: Below}[s] }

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
		endings: map[normalized]bool{}, wins: map[normalized]bool{},
	}
	values := game.Values{Name: usualName, Level: a.Usual().Level}
	for line, text := range a.Text {
		w.expected[line] = normalize(values.Fill(text))
	}
	const marker = 987654321
	values.Guess = marker
	question := values.Fill(a.Text[game.ComputerGuess] + a.Text[game.AskReply])
	numbers := Numbers(question)
	slices.Reverse(numbers)
	w.expectedGuess, w.expectedPlace, w.learnedPlace = normalize(question), slices.Index(numbers, marker), -1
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
		w.mu.Lock()
		defer w.mu.Unlock()
		w.promptEndings[lastPrintedLine(text)] = true
	}
}

func (w *wording) isPrompt(output process.Output) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.promptEndings[lastPrintedLine(output.Text)] || w.promptEndings[lastPrintedLine(output.Stderr)]
}

func (w *wording) endsInExpectedPrompt(k normalized) bool {
	isPrompt := func(line game.Line) bool { return k.endsWith(w.expected[line]) }
	return slices.ContainsFunc(promptLines, isPrompt) || w.a.ComputerGuesses && k.endsWith(w.expectedGuess)
}

// shellComplaint is what system("cls") prints anywhere but on Windows.
var shellComplaint = regexp.MustCompile(`(?m)^\S*sh: .*not found\n`)

// dialogue adds the prompt that Python's input() and the shell's read put on
// standard error. The rest of that stream, such as debugging, is left out.
func (w *wording) dialogue(output process.Output) string {
	output.Stderr = shellComplaint.ReplaceAllString(output.Stderr, "")
	if output.Stderr == "" || output.State != process.Waiting || w.endsInExpectedPrompt(normalize(output.Text)) {
		return output.Text
	}
	if !w.endsInExpectedPrompt(normalize(output.Stderr)) {
		if strings.HasSuffix(output.Stderr, "\n") && output.Text != "" && !strings.HasSuffix(output.Text, "\n") {
			return output.Text // standard output ends like a prompt, and standard error like a remark
		}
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

// expectedReply finds the assignment's reply in a response. Of two that fit, it takes the longer.
func (w *wording) expectedReply(text string, k normalized, values *game.Values) (found game.Line) {
	longest := 0
	for _, line := range replyLines {
		if expected := values.Fill(w.a.Text[line]); len(expected) > longest && strings.HasPrefix(text, expected) {
			found, longest = line, len(expected)
		}
	}
	if found == "" {
		found = w.expectedReplyIn(k)
	}
	if found != "" {
		w.sawExpected.Store(true)
	}
	return found
}

func (w *wording) expectedReplyIn(k normalized) (found game.Line) {
	for _, prompt := range []game.Line{game.AskGuess, game.AskFirstGuess} { // printed late, or on the reply's line
		if expected := string(w.expected[prompt]); expected != "" {
			k = normalized(strings.TrimSuffix(strings.TrimPrefix(string(k), expected), expected))
		}
	}
	ambiguous := false
	for _, line := range replyLines {
		expected := w.expected[line]
		if !k.hasLines(expected, strings.HasSuffix(w.a.Text[line], "\n")) {
			continue
		}
		if len(expected) > len(w.expected[found]) {
			found, ambiguous = line, false
		} else if len(expected) == len(w.expected[found]) && (SideOf(line) != SideOf(found) || SideOf(line).IsWrong()) {
			ambiguous = true
		}
	}
	if ambiguous {
		return ""
	}
	return found
}
