package handout

import (
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"

	"example.com/guessh/game"
)

var easilyMissed = regexp.MustCompile(`(?m) +$|^ +|  +|\t`)

// A script is a console that types its answers in turn, and keeps the screen.
type script struct {
	answers []string
	screen  string
	pending string // printed since the last answer
}

func (s *script) Print(text string) { s.pending += text }
func (s *script) DropLine()         {}
func (s *script) WaitForKey()       {}

func (s *script) Ask(prompt string) (string, error) {
	if len(s.answers) == 0 {
		return "", io.EOF
	}
	answer := s.answers[0]
	s.screen += showSpaces(s.pending+prompt) + "«" + answer + "»\n"
	s.answers, s.pending = s.answers[1:], ""
	return answer, nil
}

func showSpaces(text string) string {
	return easilyMissed.ReplaceAllStringFunc(text, strings.NewReplacer(" ", "␣", "\t", "→").Replace)
}

// sampleRun plays a game, and says which of the replies it printed.
func sampleRun(a *game.Assignment) (screen string, shown map[game.Line]bool, err error) {
	secret, turns := sampleRound(a)
	console := &script{}
	answer := func(lines []game.Line, next game.Choice) {
		for _, line := range lines {
			if line.Role() == game.Asks {
				plan := game.Plan{Name: "Sam", Settings: a.Usual(), Next: next}
				console.answers = append(console.answers, a.Answer(line, plan, new(game.Values)))
			}
		}
	}
	answer(a.Opening(), game.PlayRound)
	answer(a.Questions(), game.PlayRound)
	for _, turn := range turns {
		typed := fmt.Sprint(turn.Guess)
		if a.ComputerGuesses {
			typed = a.ReplyWords().For(turn.Reply)
		}
		console.answers = append(console.answers, typed)
	}
	if a.Has(game.FirstMenu) {
		answer(a.Ending(), game.WatchRound)
		answer(a.Questions(), game.WatchRound)
	}
	answer(a.Ending(), game.Leave)
	shown = map[game.Line]bool{}
	err = game.Game{
		Assignment: a, Console: console, Secrets: game.NewSecrets(rand.NewPCG(1, 1), secret),
		AfterReply: func(turn game.Turn) {
			shown[a.ReplyLine(turn.Reply, turn.Count)] = true
			shown[game.SayLost] = shown[game.SayLost] || turn.Lost()
		},
	}.Play()
	return console.screen + showSpaces(console.pending), shown, err
}

// sampleRound picks, of a hundred secrets, the one for which halving meets the most kinds of reply in the fewest guesses.
func sampleRound(a *game.Assignment) (secret int64, best []game.Turn) {
	secrets := game.NewSecrets(rand.NewPCG(1, 1))
	mostKinds, span := 0, a.Range
	if !a.GivesDirection() { // so that counting upward is soon done
		span.Max = span.Min + int64(min(span.Width(), 2))
	}
	for range 100 {
		candidate, _ := secrets.Next(span) // only a fixed secret can fail
		round := a.NewRound(a.Range, candidate)
		round.Tries = a.Usual().Tries
		turns := round.Halve()
		kinds := map[game.Reply]bool{}
		for _, turn := range turns {
			kinds[turn.Reply] = true
		}
		if len(kinds) > mostKinds || len(kinds) == mostKinds && len(turns) < len(best) {
			secret, best, mostKinds = candidate, turns, len(kinds)
		}
	}
	return secret, best
}
