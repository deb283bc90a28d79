package draft

import (
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
)

// writeEndings writes the lines for a win and a loss, and those that follow them.
func (w *writer) writeEndings() {
	losses := w.afterLastReply()
	line, all := game.Goodbye, slices.Concat(w.of(won, wonAtOnce), losses)
	if w.a.Has(game.AskAgain) {
		line, all = game.AskAgain, append(all, w.samples[afterNeither]...)
		w.write(game.Goodbye, w.samples[afterNo])
	}
	end := ending(all, w.placeholders(line))
	if len(losses)+len(w.samples[afterNeither]) == 0 { // nothing shows where the win ends
		end = nil
	}
	if line == game.AskAgain && len(end) == 0 {
		end = shared(w.of(won, wonAtOnce), w.placeholders(line), fromEnd).lastLine()
	}
	w.set(line, end)

	wins, _ := withoutEnding(w.samples[won], end)
	firstWins, _ := withoutEnding(w.samples[wonAtOnce], end)
	_, explained := explain(slices.Concat(wins, firstWins), w.placeholders(game.SayCorrect))
	if explained || len(firstWins) == 0 {
		w.write(game.SayCorrect, slices.Concat(wins, firstWins))
	} else {
		correct := w.write(game.SayCorrect, wins)
		if slices.ContainsFunc(firstWins, func(s sample) bool { return correct.fill(s) != s.text }) {
			w.write(game.SayCorrectFirst, firstWins)
		}
	}
	losses, _ = withoutEnding(losses, end)
	if len(losses) > 0 {
		w.write(game.SayLost, losses)
	}
}

// afterLastReply returns the lost rounds' last responses with their hints cut off. Each has its secret, if that is known.
func (w *writer) afterLastReply() (losses []sample) {
	var vague []sample
	hasHint := map[bool]bool{}
	for _, s := range w.samples[lost] {
		lines := []game.Line{game.SayTooLow, game.SayCloseLow}
		if s.isAbove {
			lines = []game.Line{game.SayTooHigh, game.SayCloseHigh}
		}
		reply := ""
		for _, line := range lines {
			if text := s.values.Fill(w.a.Text[line]); len(text) > len(reply) && strings.HasPrefix(s.text, text) {
				reply = text
			}
		}
		s.text = s.text[len(reply):]
		hasHint[reply != ""] = true
		if s.secrets.Width() == 0 {
			losses = append(losses, s)
			continue
		}
		candidates := slices.DeleteFunc(autoplay.Numbers(s.text), func(n int64) bool { return !s.secrets.Contains(n) })
		if len(candidates) > 0 {
			s.values.Secret = candidates[0]
		}
		if len(slices.Compact(candidates)) < 2 {
			vague = append(vague, s)
		}
	}
	w.a.NoHintOnLastTry = hasHint[false] && !hasHint[true]
	if hasHint[false] && hasHint[true] {
		w.note("The program gives a hint on some last tries and not on others. No file can say that.")
	}
	if len(losses) >= 10 {
		return losses
	}
	return append(losses, vague...)
}
