package game_test

import (
	"fmt"
	"io"
	"math/rand/v2"

	"example.com/guessh/game"
)

// A player is a Console that answers from a list.
type player struct{ answers []string }

func (*player) Print(text string) { fmt.Print(text) }
func (*player) DropLine()         {}
func (*player) WaitForKey()       {}

func (p *player) Ask(prompt string) (string, error) {
	if len(p.answers) == 0 {
		return "", io.EOF
	}
	answer := p.answers[0]
	p.answers = p.answers[1:]
	fmt.Println(prompt + answer)
	return answer, nil
}

func ExampleGame_Play() {
	g := game.Game{
		Rules:   game.Hints,
		Console: &player{answers: []string{"50", "25", "44", "n"}},
		Secrets: game.NewSecrets(rand.NewPCG(1, 2), 44),
	}
	if err := g.Play(); err != nil {
		panic(err)
	}
	// Output:
	// What's the maximum random number value: 50
	// You can do it in 6 guesses or less.
	// Enter your guess: 25
	// Too low.
	// Enter your guess: 44
	// Correct. You got it in 2 guesses.
	// Do you want to play again (y/n): n
	// Thanks for playing.
}
