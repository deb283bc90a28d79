package assignmentfile_test

import (
	"fmt"
	"math/rand/v2"

	"example.com/guessh/game"
	"example.com/guessh/game/assignmentfile"
)

// A stubborn player is a Console that always answers 3.
type stubborn struct{}

func (stubborn) Print(text string) { fmt.Print(text) }
func (stubborn) DropLine()         {}
func (stubborn) WaitForKey()       {}

func (stubborn) Ask(prompt string) (string, error) {
	fmt.Println(prompt + "3")
	return "3", nil
}

func ExampleLoad() {
	dice, _, err := assignmentfile.Load("testdata/dice.toml")
	if err != nil {
		panic(err)
	}
	g := game.Game{Assignment: dice, Console: stubborn{}, Secrets: game.NewSecrets(rand.NewPCG(1, 2), 5)}
	if err := g.Play(); err != nil {
		panic(err)
	}
	// Output:
	// What did I roll? 3
	// More.
	// What did I roll? 3
	// More.
	// It was a 5.
}

func ExampleLoad_mistake() {
	_, _, err := assignmentfile.Load("testdata/slip.toml")
	fmt.Println(err)
	// Output: testdata/slip.toml:2: unknown key "trys"; the nearest is "tries"
}
