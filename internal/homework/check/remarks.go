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
	var m remarks
	for _, record := range records {
		if record.trial.name == "" {
			continue // such a game was spoilt on purpose
		}
		m.add(record.Game)
		last := record.Exchanges[len(record.Exchanges)-1]
		r.Crashed = r.Crashed || last.State == process.Exited && !last.Exit.Clean()
		r.TimedOut = r.TimedOut || last.State == process.Silent
		if len(record.Exchanges) == 1 && last.State == process.Exited {
			r.DiesAtOnce, r.LastWords = true, last.Stderr
		}
	}
	r.Rewordings, r.PrintsSecret = m.rewordings, m.printsSecret()
	if r.PrintsSecret {
		r.Warnings = append(r.Warnings, "The program shows its secret before the first guess. Take that line out.")
	}
}

// remarks is what the games have shown that no check can judge.
type remarks struct {
	rewordings []Rewording
	// shownSecrets were printed before the first guess. hidesSecret is set once one was not.
	shownSecrets []int64
	hidesSecret  bool
}

func (m *remarks) add(g *autoplay.Game) {
	for i, r := range g.Rounds {
		if r.ByComputer || !r.Over() || len(r.Guesses) == 0 {
			continue
		}
		for _, guess := range r.Guesses {
			m.addRewording(guess)
		}
		if secret, known := r.Secret(); known && i == 0 && r.Range.Width() >= 3 {
			m.addSecret(secret, g.Exchanges[:slices.Index(g.Exchanges, r.Guesses[0].Exchange)])
		}
	}
}

func (m *remarks) addRewording(guess *autoplay.Guess) {
	const most = 8
	side := map[autoplay.Side]string{autoplay.Below: "a low guess", autoplay.Above: "a high guess"}[guess.Side]
	if guess.Line != "" || guess.EndedRound || guess.SaidNothing || side == "" || len(m.rewordings) == most {
		return
	}
	line, _, _ := strings.Cut(strings.TrimSpace(guess.Reply), "\n")
	found := Rewording{Text: usertext.Escape(usertext.Cut(line, 70)), For: side}
	found.Words = cmp.Or(usertext.Escape(usertext.Cut(autoplay.Words(line), 70)), found.Text)
	if !slices.ContainsFunc(m.rewordings, func(known Rewording) bool { return known.Words == found.Words && known.For == side }) {
		m.rewordings = append(m.rewordings, found)
	}
}

func (m *remarks) addSecret(secret int64, before []*autoplay.Exchange) {
	isShown := slices.ContainsFunc(before, func(e *autoplay.Exchange) bool {
		return slices.Contains(autoplay.Numbers(e.Text+"\n"+e.Stderr), secret)
	})
	m.hidesSecret = m.hidesSecret || !isShown
	isAnEnd := slices.ContainsFunc(before, func(e *autoplay.Exchange) bool {
		return slices.Contains(autoplay.Numbers(e.Typed), secret)
	})
	if !m.hidesSecret && !isAnEnd && !slices.Contains(m.shownSecrets, secret) {
		m.shownSecrets = append(m.shownSecrets, secret)
	}
}

func (m *remarks) printsSecret() bool { return !m.hidesSecret && len(m.shownSecrets) >= 2 }
