package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/usertext"
)

// A Rewording is a hint in words that are neither the assignment's nor plain. Only a person can tell whether they are true.
type Rewording struct {
	Text string `json:"text"`
	For  string `json:"for"` // "a low guess" or "a high guess"
	// Words is the same for texts that differ only in numbers, names, letter case, spacing and punctuation.
	Words string `json:"words"`
}

// noteBreakdowns tells the caller how runs ended badly, since the machine may be to blame.
func (r *Report) noteBreakdowns(records []*record) {
	r.DiesAtOnce = len(records) > 0
	for _, record := range records {
		last := record.Exchanges[len(record.Exchanges)-1]
		if last.State == process.Exited && !last.Exit.Clean() {
			r.Crashed, r.LastWords = true, last.Stderr
			r.MayBeFromLoad = r.MayBeFromLoad || mayBeFromLoad(last.Stderr)
		}
		r.TimedOut = r.TimedOut || last.State == process.Silent
		r.DiesAtOnce = r.DiesAtOnce && len(record.Exchanges) == 1 && last.State == process.Exited
	}
}

func rewordings(records []*record) (all []Rewording) {
	const most = 8
	sides := map[autoplay.Side]string{autoplay.Below: "a low guess", autoplay.Above: "a high guess"}
	for g, r := range roundsOf(records) {
		for _, guess := range r.Guesses {
			if r.ByComputer || !r.Over() || guess.EndedRound || sides[guess.Side] == "" || explainsItself(g, r, guess) {
				continue
			}
			line, _, _ := strings.Cut(strings.TrimSpace(guess.Reply), "\n")
			found := Rewording{Text: usertext.Escape(usertext.Cut(line, 70)), For: sides[guess.Side]}
			found.Words = cmp.Or(usertext.Escape(usertext.Cut(autoplay.Words(line), 70)), found.Text)
			isSame := func(known Rewording) bool { return known.Words == found.Words && known.For == found.For }
			if len(all) < most && !slices.ContainsFunc(all, isSame) {
				all = append(all, found)
			}
		}
	}
	return all
}

// shownSecret returns a game that shows its secret, if each game printed a number that fits it before the first guess.
// "From 1 to 50" prints two secrets by chance, so three of them must be numbers that some other game did not print.
func shownSecret(records []*record) (example *failure) {
	const enough = 3
	shownBefore := map[int64][]int64{} // by secret
	for g, r := range roundsOf(records) {
		secrets := r.Possible()
		if r.Lost() && g.Assignment().GivesDirection() {
			secrets = lastGuess(r).Before // the last try may have been right, whatever its hint said
		}
		isNarrow := secrets.Min <= secrets.Max && (r.Won() || r.Lost() && secrets.Width() < r.Range.Width()/4)
		if !isNarrow || r.ByComputer || r != g.Rounds[0] {
			continue
		}
		var inText, inErrors []int64
		for _, e := range g.Exchanges[:slices.Index(g.Exchanges, r.Start)+1] {
			inText, inErrors = append(inText, autoplay.Numbers(e.Text)...), append(inErrors, autoplay.Numbers(e.Stderr)...)
		}
		shown, where := slices.Concat(inText, inErrors), ""
		i := slices.IndexFunc(shown, secrets.Contains)
		isAtAnEnd := secrets.Min == r.Range.Min || secrets.Max == r.Range.Max
		if i >= len(inText) {
			where = " to standard error"
		}
		if i >= 0 {
			shownBefore[shown[i]] = shown
			found := failure{fault: showsSecret, place: promptIn(g, r.Start), what: where, value: fmt.Sprint(shown[i])}
			example = cmp.Or(example, &found)
		} else if r.Won() || !isAtAnEnd { // a faulty program's secret may lie beyond an end
			return nil
		}
	}
	telling := 0
	for secret := range shownBefore {
		for _, shown := range shownBefore {
			if !slices.Contains(shown, secret) {
				telling++
				break
			}
		}
	}
	if telling < enough {
		return nil
	}
	return example
}
