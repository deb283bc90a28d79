package check

import (
	"cmp"
	"slices"
	"strings"

	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/usertext"
)

// A Rewording is a reply in the program's own words. Only a person can tell whether they say the right thing.
type Rewording struct {
	Text string `json:"text"`
	For  string `json:"for"` // "a low guess" or "a high guess"
	// Words is the same for texts that differ only in numbers, names, letter case, spacing and punctuation.
	Words string `json:"words"`
}

// addRemarks notes what the games have shown beside the verdicts.
func (r *Report) addRemarks(records []*record) {
	records = slices.DeleteFunc(slices.Clone(records), func(r *record) bool { return r.trial.name == "" })
	for _, record := range records {
		last := record.Exchanges[len(record.Exchanges)-1]
		r.Crashed = r.Crashed || last.State == process.Exited && !last.Exit.Clean()
		r.TimedOut = r.TimedOut || last.State == process.Silent
		if len(record.Exchanges) == 1 && last.State == process.Exited {
			r.DiesAtOnce, r.LastWords = true, last.Stderr
		}
	}
	for _, round := range roundsOf(records) {
		for _, guess := range round.Guesses {
			if !round.ByComputer && round.Over() {
				r.addRewording(guess)
			}
		}
	}
	r.PrintsSecret = printsSecret(records)
}

func (r *Report) addRewording(guess *autoplay.Guess) {
	const most = 8
	side := map[autoplay.Side]string{autoplay.Below: "a low guess", autoplay.Above: "a high guess"}[guess.Side]
	if guess.Line != "" || guess.EndedRound || guess.SaidNothing || side == "" || len(r.Rewordings) == most {
		return
	}
	line, _, _ := strings.Cut(strings.TrimSpace(guess.Reply), "\n")
	found := Rewording{Text: usertext.Escape(usertext.Cut(line, 70)), For: side}
	found.Words = cmp.Or(usertext.Escape(usertext.Cut(autoplay.Words(line), 70)), found.Text)
	if !slices.ContainsFunc(r.Rewordings, func(known Rewording) bool { return known.Words == found.Words && known.For == side }) {
		r.Rewordings = append(r.Rewordings, found)
	}
}

// printsSecret reports whether each game printed, before its first guess, a number that fits its secret.
// "From 1 to 50" prints two secrets by chance, so three of them must be numbers that some other game did not print.
func printsSecret(records []*record) bool {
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
		var shown []int64
		for _, e := range g.Exchanges[:slices.Index(g.Exchanges, r.Guesses[0].Exchange)] {
			shown = append(shown, autoplay.Numbers(e.Text+"\n"+e.Stderr)...)
		}
		i := slices.IndexFunc(shown, secrets.Contains)
		isAtAnEnd := secrets.Min == r.Range.Min || secrets.Max == r.Range.Max
		if i >= 0 {
			shownBefore[shown[i]] = shown
		} else if r.Won() || !isAtAnEnd { // a faulty program's secret may lie beyond an end
			return false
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
	return telling >= enough
}
