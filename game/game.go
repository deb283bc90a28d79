// Package game plays guess-the-number assignments, to the byte: three that are
// built in, and any other that an [Assignment] describes.
//
// The three games are [Range], [Hints] and [Classic]. [Game.Play] runs one sitting of any of them, on a [Console], with secrets
// from [NewSecrets]. Package [example.com/guessh/game/assignmentfile] reads any other from a teacher's file.
//
// For the solver, [Assignment.NewRound] starts a round with no dialogue, and [Round.Halve] solves it. Each guess is a [Turn].
//
// The package knows nothing of terminals or networks. Like the assignments' own solutions,
// it has small functions, no recursion and no variables at package level but tables.
package game

// A Console is the player's side of a game. If it also has a method
// AskLine(prompt string) (string, error), that reads names of several words,
// and a method Accepted() hears of each answer that counts.
type Console interface {
	// Print shows text. A failure to show it is reported by the next Ask.
	Print(text string)
	// Ask shows prompt and returns the next word of input, or io.EOF.
	Ask(prompt string) (string, error)
	// DropLine forgets the words left on the current line of input.
	DropLine()
	// WaitForKey gives the player a moment to press a key.
	WaitForKey()
}

// A Game is one sitting under one set of rules.
// Console and Secrets must be set; the other fields are optional.
type Game struct {
	Rules      Rules
	Assignment *Assignment // if set, it is played instead of Rules
	Console    Console
	Secrets    *Secrets

	// Strategy is how the computer picks its guesses. A random strategy draws its numbers from Secrets.
	Strategy Strategy
	// Adversary sets [Round.Adversary] in each round that the game starts.
	Adversary bool

	// Guide adds to what the game says and does outside the assignment's dialogue.
	Guide Guide
	// BeforeReply hears each guess before the player reads the reply.
	// An error ends the game with the reply unread.
	BeforeReply func(Turn) error
	// AfterReply hears each guess once its reply has been printed.
	AfterReply func(Turn)
}

// A Guide is for a program that has more to offer than this game. Each field is optional.
type Guide struct {
	// MoreHelp follows the rules when the player asks for help.
	MoreHelp string
	// Hint is the sentence after a complaint about an answer.
	Hint string
	// Wrap breaks the lines of help or of a complaint to fit the player's window.
	Wrap func(text string) string
	// Divert is offered each word that a prompt refuses. If it takes the word, there is no complaint:
	// an error ends the game, and otherwise the question is asked again.
	Divert func(word string) (taken bool, err error)
}

type constantError string

func (e constantError) Error() string { return string(e) }

// ErrQuit reports that the player typed "q" or "quit".
const ErrQuit = constantError("the player quit")

// Play runs the whole dialogue. It returns nil if the game was finished,
// [ErrQuit] if the player left, and io.EOF if the input ended too early.
func (g Game) Play() error { return g.newFlow().play() }

// PlayRound asks for guesses until round is won or lost, with no set-up questions.
func (g Game) PlayRound(round *Round) error {
	return g.newFlow().playRound(round)
}
