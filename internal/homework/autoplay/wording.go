package autoplay

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// wording is the assignment's own lines, and what has been learned of a program's.
type wording struct {
	a      *game.Assignment
	own    map[game.Line]key
	sawOwn atomic.Bool

	mu      sync.Mutex
	tails   map[string]bool // of output after which the program waits
	swapped bool            // the assignment's "too low" is printed for too high, and the other way round

	reworded     bool
	sides        map[key]Side // of whole responses to a wrong guess; UnknownSide if only known to be one
	wrongLines   map[key]bool
	guessPrompts map[key]bool
	endings      map[key]bool // whole responses that end a round
	wins         map[key]bool
	lostLines    []key
	sawLoss      bool
	leftAtLoss   int // tries that the assignment allowed before the guess that lost; 1 is right
	guessLine    *guessLine

	structureTries int // experiments on where the guessing begins; negative once that is known
}

// A Side is where a guess lay from the secret.
type Side int

// The sides.
const (
	UnknownSide Side = iota
	Below
	Above
	OnTarget
)

func (s Side) opposite() Side { return map[Side]Side{Below: Above, Above: Below}[s] }

// SideOf is the side that a line of the assignment speaks of.
func SideOf(line game.Line) Side {
	reply, isReply := line.Reply()
	switch {
	case !isReply:
		return UnknownSide
	case reply < game.Correct:
		return Below
	case reply > game.Correct:
		return Above
	default:
		return OnTarget
	}
}

var (
	promptLines = game.Lines(game.Asks)
	replyLines  = append(game.Lines(game.Replies), game.OutOfRange)
)

// AnyKey is what Windows programs print before they exit. Any program may.
const AnyKey = "Press any key to continue"

func newWording(a *game.Assignment) *wording {
	w := &wording{
		a: a, own: map[game.Line]key{}, tails: map[string]bool{AnyKey + "\n": true},
		sides: map[key]Side{}, wrongLines: map[key]bool{}, guessPrompts: map[key]bool{}, endings: map[key]bool{}, wins: map[key]bool{},
	}
	values := game.Values{Name: usualName}
	for line, text := range a.Text {
		w.own[line] = keyOf(values.Fill(text))
	}
	waitsAfter := slices.Clone(promptLines)
	if a.Text[game.AskGuess] == "" {
		waitsAfter = append(waitsAfter, game.SayTooLow, game.SayTooHigh, game.SayCloseLow, game.SayCloseHigh)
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
		w.tails[tailOf(text)] = true
	}
}

func (w *wording) isPrompt(output process.Output) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.tails[tailOf(output.Text)] || w.tails[tailOf(output.Stderr)]
}

func (w *wording) endsInOwnPrompt(k key) bool {
	return slices.ContainsFunc(promptLines, func(line game.Line) bool { return k.endsWith(w.own[line]) })
}

// dialogue adds the prompt that Python's input() and the shell's read put on
// standard error. The rest of that stream, such as debugging, is left out.
func (w *wording) dialogue(output process.Output) string {
	if output.Stderr == "" || output.State != process.Waiting || w.endsInOwnPrompt(keyOf(output.Text)) {
		return output.Text
	}
	if !w.endsInOwnPrompt(keyOf(output.Stderr)) {
		if strings.HasSuffix(output.Stderr, "\n") && output.Text != "" && !strings.HasSuffix(output.Text, "\n") {
			return output.Text // that has the look of a prompt, and this of a remark
		}
		return output.Text + output.Stderr
	}
	lines := slices.Collect(strings.Lines(output.Stderr))
	for output.Text != "" && len(lines) > 1 && strings.TrimSpace(lines[0]) != "" && !w.isOwnLine(keyOf(lines[0])) {
		lines = lines[1:]
	}
	return output.Text + strings.Join(lines, "")
}

func (w *wording) isOwnLine(line key) bool {
	for _, own := range w.own {
		if own.hasLines(line, true) {
			return true
		}
	}
	return false
}

// ownReply finds the assignment's reply in a response. Of two that fit, it takes the longer.
func (w *wording) ownReply(text string, k key, values *game.Values) (found game.Line) {
	longest := 0
	for _, line := range replyLines {
		if own := values.Fill(w.a.Text[line]); len(own) > longest && strings.HasPrefix(text, own) {
			found, longest = line, len(own)
		}
	}
	if found == "" {
		found = w.ownReplyByKey(k)
	}
	if found != "" {
		w.sawOwn.Store(true)
	}
	return found
}

func (w *wording) ownReplyByKey(k key) (found game.Line) {
	for _, prompt := range []game.Line{game.AskGuess, game.AskFirstGuess} { // printed late, or on the reply's line
		if own := string(w.own[prompt]); own != "" {
			k = key(strings.TrimSuffix(strings.TrimPrefix(string(k), own), own))
		}
	}
	ambiguous := false
	for _, line := range replyLines {
		own := w.own[line]
		if !k.hasLines(own, strings.HasSuffix(w.a.Text[line], "\n")) {
			continue
		}
		if len(own) > len(w.own[found]) {
			found, ambiguous = line, false
		} else if len(own) == len(w.own[found]) && (SideOf(line) != OnTarget || SideOf(found) != OnTarget) {
			ambiguous = true
		}
	}
	if ambiguous {
		return ""
	}
	return found
}
