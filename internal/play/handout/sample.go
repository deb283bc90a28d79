package handout

import (
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"example.com/guessh/game"
)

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
	return regexp.MustCompile(`(?m) +$|^ +|  +|\t`).ReplaceAllStringFunc(text, strings.NewReplacer(" ", "␣", "\t", "→").Replace)
}

// sampleRun plays a game, and says which of the replies it printed.
func sampleRun(a *game.Assignment) (screen string, shown map[game.Line]bool, err error) {
	secret, guesses := sampleRound(a)
	var setUp []string
	for _, question := range a.Questions() {
		setUp = append(setUp, fmt.Sprint(map[game.Line]int64{game.AskMin: a.Range.Min, game.AskMax: a.Range.Max, game.AskTries: int64(a.TriesFor(a.Range))}[question]))
	}
	console := &script{}
	if a.Has(game.AskName) {
		console.answers = []string{"Sam"}
	}
	if _, no := a.Answers(); a.Has(game.FirstMenu) {
		console.answers = slices.Concat(console.answers, []string{"p"}, setUp, guesses, []string{"c"}, setUp, []string{"q"})
	} else {
		console.answers = slices.Concat(console.answers, setUp, guesses, []string{no})
	}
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
func sampleRound(a *game.Assignment) (secret int64, guesses []string) {
	secrets, mostKinds := game.NewSecrets(rand.NewPCG(1, 1)), 0
	for range 100 {
		candidate, _ := secrets.Next(a.Range) // only a fixed secret can fail
		round, kinds := a.NewRound(a.Range, candidate), map[game.Reply]bool{}
		round.Tries = a.TriesFor(a.Range)
		var made []string
		for over := false; !over; {
			turn := round.Guess(round.Known.Next())
			made, kinds[turn.Reply], over = append(made, fmt.Sprint(turn.Guess)), true, turn.EndsRound()
		}
		if len(kinds) > mostKinds || len(kinds) == mostKinds && len(made) < len(guesses) {
			secret, guesses, mostKinds = candidate, made, len(kinds)
		}
	}
	return secret, guesses
}
