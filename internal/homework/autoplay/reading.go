package autoplay

import (
	"cmp"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// This file finds the assignment's own lines in the response to a guess: exactly if it can, and only then by likeness.

// A reading is a reply that the assignment could give to the guess just made, with all that would follow it.
type reading struct {
	line    game.Line
	outcome Outcome
	reply   string // with the line of a loss, if the guess was the last try
	next    string // the next prompt, or the goodbye
}

// readings lists them all. shown is the response's numbers, among which a lost round may have its secret.
func (g *Game) readings(shown []int64) (all []reading) {
	v := g.values
	for _, line := range replyLines {
		if !g.a.Has(line) {
			continue
		}
		goesOn := reading{line, Unfinished, v.Fill(g.a.Text[line]), v.Fill(g.a.Text[game.AskGuess])}
		switch side := SideOf(line); {
		case side == OnTarget && line != g.a.ReplyLine(game.Correct, v.Count):
		case line.Role() == game.Refuses:
			uncounted := v
			uncounted.Count--
			all = append(all, reading{line, Unfinished, uncounted.Fill(g.a.Text[line]), ""})
		case side == OnTarget:
			all = append(all, g.readingOfEnd(line, Won, v))
		case v.Count != v.Tries:
			all = append(all, goesOn)
		default:
			for _, secret := range secretsMeantBy(shown, v.Guess) {
				lost := v
				lost.Secret = secret
				all = append(all, g.readingOfEnd(line, Lost, lost))
			}
			if goesOn.next != "" || g.a.NoHintOnLastTry { // as a program with a try too many does
				all = append(all, goesOn)
			}
		}
	}
	return all
}

func (g *Game) readingOfEnd(line game.Line, outcome Outcome, v game.Values) reading {
	v.AddRound(v.Count, outcome == Won)
	reply, next := g.a.Text[line], game.Goodbye
	if outcome == Lost && g.a.NoHintOnLastTry {
		line, reply = game.SayLost, g.a.Text[game.SayLost]
	} else if outcome == Lost {
		reply += g.a.Text[game.SayLost]
	}
	if g.a.Has(game.AskAgain) {
		next = game.AskAgain
	}
	return reading{line, outcome, v.Fill(reply), v.Fill(g.a.Text[next])}
}

// secretsMeantBy lists the secrets that a losing line's numbers could mean: each as the secret, or as its distance from the
// guess. The list starts with a stand-in, for a line that has no number.
func secretsMeantBy(shown []int64, guess int64) []int64 {
	const most = 20
	secrets := []int64{guess + 1}
	for _, n := range shown[:min(len(shown), most)] {
		secrets = append(secrets, n, guess-n, guess+n)
	}
	return slices.DeleteFunc(secrets, func(secret int64) bool { return secret == guess })
}

// replyIn returns the assignment's reply that a response gives, if any.
// It marks the response as exact if a correct program could have printed the whole of it, and then also gives the outcome.
func (g *Game) replyIn(e *Exchange) (game.Line, Outcome) {
	w, text := g.player.wording, WithoutSpaces(e.Text)
	var longest reading
	for _, r := range g.readings(Numbers(e.Text)) {
		waits := r.outcome == Unfinished || g.a.Has(game.AskAgain)
		if r.line.Role() != game.Refuses && text == WithoutSpaces(r.reply+r.next) && waits == (e.State == process.Waiting) {
			e.isExact = true
			w.sawExpected.Store(text != "" || w.sawExpected.Load())
			return r.line, r.outcome
		}
		if len(r.reply) > len(longest.reply) && strings.HasPrefix(e.Text, r.reply) && g.a.Text[r.line] != "" {
			longest = r
		}
	}
	line := longest.line
	if line == "" {
		line = w.replyLike(e.normalized)
	}
	if line != "" {
		w.sawExpected.Store(true)
	}
	if SideOf(line) == OnTarget && e == g.last() && g.waitsAtPromptOfLast(1) {
		// The winning line may stand inside the loop. If there is a hint as well, that is the real reply.
		line = cmp.Or(w.replyLike(e.normalized.without(w.expected[line])), line)
	}
	return line, Unfinished
}

// replyLike finds the assignment's reply whose words a response has. Of two that fit, it takes the longer.
func (w *wording) replyLike(k normalized) (found game.Line) {
	for _, prompt := range []game.Line{game.AskGuess, game.AskFirstGuess} { // printed late, or on the reply's line
		if expected := string(w.expected[prompt]); expected != "" && !w.isExpectedLine(k.firstLine()) {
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

// hasLine reports whether a response has one of the assignment's lines, and not only as part of another of them.
func (w *wording) hasLine(e *Exchange, line game.Line) bool {
	wanted, rest := w.expected[line], e.normalized
	for other, words := range w.expected {
		if other != line && words.hasLines(wanted, true) && rest.hasLines(words, false) {
			rest = rest.without(words)
		}
	}
	return rest.hasLines(wanted, strings.HasSuffix(w.a.Text[line], "\n"))
}
