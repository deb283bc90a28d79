package game

import (
	"errors"
	"io"
)

// A flow is a game under way. Every assignment is played by this one.
type flow struct {
	Game
	assignment *Assignment
	player     player
	values     Values
}

// A player answers a flow's questions.
type player interface {
	// answer shows prompt, which is the text of question. round is nil before a round's first guess is due.
	answer(question Line, prompt string, round *Round) (string, error)
}

// A choice is what comes next, at a menu or after a round.
type choice int

const (
	playerGuesses choice = iota
	computerGuesses
	leave
)

func (g *Game) newFlow() *flow {
	a := g.Rules.unless(g.Assignment)
	return &flow{Game: *g, assignment: a, player: person{g.Console}, values: Values{Range: a.Range, Tries: a.Tries}}
}

func (f *flow) text(line Line) string { return f.values.Fill(f.assignment.Text[line]) }

func (f *flow) say(line Line) {
	if text := f.text(line); text != "" {
		f.Console.Print(text)
	}
}

func (f *flow) play() error {
	f.say(Welcome)
	next, err := f.begin()
	if err != nil {
		return err
	}
	for next != leave {
		round, err := f.newRound()
		if err != nil {
			return err
		}
		guess := f.askGuess
		if next == computerGuesses {
			guess = f.announceGuess
		}
		if err := f.playRound(round, guess); err != nil {
			return err
		}
		if next, err = f.askAgain(); errors.Is(err, io.EOF) {
			return nil // nothing is unfinished between rounds
		} else if err != nil {
			return err
		}
	}
	f.say(Goodbye)
	if f.assignment.Has(FirstMenu) {
		f.Console.WaitForKey()
	}
	return nil
}

func (f *flow) begin() (choice, error) {
	if f.assignment.Has(AskName) {
		if err := f.askName(); err != nil {
			return leave, err
		}
	}
	if f.assignment.Has(FirstMenu) {
		return f.askMenu(FirstMenu)
	}
	return playerGuesses, nil
}

func (f *flow) newRound() (*Round, error) {
	if err := f.askSetUp(); err != nil {
		return nil, err
	}
	return f.startRound()
}

func (f *flow) startRound() (*Round, error) {
	secret, err := f.Secrets.Next(f.values.Range)
	if err != nil {
		return nil, err
	}
	round := f.assignment.NewRound(f.values.Range, secret)
	round.Rules, round.Assignment, round.Tries, round.Player = f.Rules, f.Assignment, f.values.Tries, f.values.Name
	f.values.Count = 0
	f.say(Start)
	return round, nil
}

func (f *flow) playRound(round *Round, next func(*Round) (int64, error)) error {
	f.values = Values{Name: round.Player, Range: round.Range, Tries: round.Tries, Guess: round.Known.previous, Secret: round.Secret, Count: round.Count}
	for {
		guess, err := next(round)
		if err != nil {
			return err
		}
		if over, err := f.reply(round, guess); over || err != nil {
			return err
		}
	}
}

// reply is apart from playRound so that a waiting player's stack holds no Turn.
func (f *flow) reply(round *Round, guess int64) (over bool, err error) {
	turn := round.Guess(guess)
	if f.BeforeReply != nil {
		if err := f.BeforeReply(turn); err != nil {
			return false, err
		}
	}
	f.values.Guess, f.values.Count = guess, turn.Count
	f.Console.Print(turn.Text())
	if turn.Lost() {
		f.say(SayLost)
	}
	if f.AfterReply != nil {
		f.AfterReply(turn)
	}
	return turn.EndsRound(), nil
}

func (f *flow) pick(round *Round) int64 { return strategies[f.Strategy].pick(round, f.Secrets) }

func (f *flow) announceGuess(round *Round) (int64, error) {
	f.values.Guess = f.pick(round)
	f.say(ComputerGuess)
	return f.values.Guess, nil
}
