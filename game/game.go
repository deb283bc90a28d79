// Package game plays three guess-the-number assignments, to the byte.
//
// A [Game] talks to a [Console] and reports every guess as a [Turn]. It knows
// nothing of terminals or networks. Like the assignments' own solutions, the
// package has small functions, no recursion and no global variables.
package game

// A Console is the player's side of a game.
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
	Rules   Rules
	Console Console
	Secrets *Secrets

	// MoreHelp follows the rules when the player asks for help.
	MoreHelp string
	// BeforeReply hears each guess before the player reads the reply.
	// An error ends the game with the reply unread.
	BeforeReply func(Turn) error
	// AfterReply hears each guess once its reply has been printed.
	AfterReply func(Turn)
}

type constantError string

func (e constantError) Error() string { return string(e) }

// ErrQuit reports that the player typed "quit".
const ErrQuit = constantError("the player quit")

// Play runs the whole dialogue. It returns nil if the game was finished,
// [ErrQuit] if the player left, and io.EOF if the input ended too early.
func (g Game) Play() error {
	switch g.Rules {
	case Hints:
		return g.playHints()
	case Classic:
		return g.playClassic()
	default:
		return g.playRange()
	}
}

// PlayRound asks for guesses until round is won, with no set-up questions.
func (g Game) PlayRound(round *Round) error {
	prompt := g.Rules.Dialogue().AskGuess
	for {
		guess, err := ask(g, prompt, func(word string) (int64, error) { return g.readNumber(word, round.Range) })
		if err != nil {
			return err
		}
		turn := round.Guess(guess)
		if err := g.reply(turn); err != nil || turn.Reply == Correct {
			return err
		}
	}
}

func (g Game) newRound(span Span) (*Round, error) {
	secret, err := g.Secrets.Next(span)
	if err != nil {
		return nil, err
	}
	return NewRound(g.Rules, span, secret), nil
}

func (g Game) playNewRound(span Span, introduction string) error {
	round, err := g.newRound(span)
	if err != nil {
		return err
	}
	g.Console.Print(introduction)
	return g.PlayRound(round)
}

func (g Game) reply(turn Turn) error {
	if g.BeforeReply != nil {
		if err := g.BeforeReply(turn); err != nil {
			return err
		}
	}
	g.Console.Print(turn.Text())
	if g.AfterReply != nil {
		g.AfterReply(turn)
	}
	return nil
}
