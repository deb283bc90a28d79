package game

import (
	"cmp"
	"errors"
	"io"
)

// A flow is a game under way. The same code plays every assignment.
type flow struct {
	Game
	assignment *Assignment
	typist     typist
	values     Values
	allowed    Span // what the range's ends can be, given the answers so far
	next       Choice
}

func (g *Game) newFlow() *flow {
	a := cmp.Or(g.Assignment, g.Rules.Assignment())
	return &flow{Game: *g, assignment: a, typist: person{g.Console}, values: Values{Range: a.Range, Tries: a.Tries}}
}

func (f *flow) text(line Line) string { return f.values.Fill(f.assignment.Text[line]) }

func (f *flow) say(line Line) {
	if text := f.text(line); text != "" {
		f.Console.Print(text)
	}
}

func (f *flow) play() error {
	if err := f.walk(f.assignment.Opening()); err != nil {
		return err
	}
	for f.next != Leave {
		round, err := f.setUpRound()
		if err != nil {
			return err
		}
		if err := f.playRound(round); err != nil {
			return err
		}
		f.next = Leave // unless the player is asked
		err = f.walk(f.assignment.Ending())
		if errors.Is(err, io.EOF) {
			return nil // nothing is unfinished between rounds
		}
		if err != nil {
			return err
		}
	}
	f.say(Goodbye)
	if f.assignment.Has(FirstMenu) {
		f.Console.WaitForKey()
	}
	return nil
}

// walk says or asks each line in turn.
func (f *flow) walk(lines []Line) error {
	for _, line := range lines {
		accept := line.step().accept
		if accept == nil {
			f.say(line)
			continue
		}
		if err := f.ask(line, nil, func(word string) error { return accept(f, word) }); err != nil {
			return err
		}
	}
	return nil
}

func (f *flow) setUpRound() (*Round, error) {
	f.allowed = f.assignment.widened(f.assignment.Range)
	if err := f.walk(f.assignment.Questions()); err != nil {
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
	round.Tries, round.Player = f.values.Tries, f.values.Name
	round.Level, round.Earlier = f.values.Level, f.values.Totals
	round.Adversary, round.movesAtRandom = f.Adversary, f.Secrets.source == nil
	f.values.Count, f.values.Possible = 0, round.Range
	f.say(Start)
	return round, nil
}

func (f *flow) playRound(round *Round) error {
	f.values.Name, f.values.Range, f.values.Tries = round.Player, round.Range, round.Tries
	f.values.Guess, f.values.Secret, f.values.Count = round.Known.previous, round.Secret, round.Count
	f.values.Level, f.values.Totals, f.values.Possible = round.Level, round.Earlier, round.Known.Possible
	guesser, judge := f.seats()
	for over := false; !over; {
		guess, err := guesser(round)
		if err != nil {
			return err
		}
		reply, err := judge(round, guess)
		if err != nil {
			return err
		}
		over, err = f.announce(round, guess, reply)
		if err != nil {
			return err
		}
	}
	return nil
}

// announce is a function of its own so that playRound's stack, which every waiting player has, stays small.
func (f *flow) announce(round *Round, guess int64, reply Reply) (over bool, err error) {
	turn := round.hear(guess, reply)
	f.values.Guess, f.values.Count, f.values.Secret = guess, turn.Count, round.Secret
	if f.assignment.ComputerGuesses && turn.After.size() == 0 {
		f.values.AddRound(turn.Count, false)
		return true, f.contradiction(turn)
	}
	if f.BeforeReply != nil {
		if err := f.BeforeReply(turn); err != nil {
			return false, err
		}
	}
	f.values.Possible = turn.After
	if turn.EndsRound() {
		f.values.AddRound(turn.Count, reply == Correct)
	}
	f.Console.Print(turn.textWith(f.values))
	if turn.Lost() {
		f.say(SayLost)
	}
	if f.AfterReply != nil {
		f.AfterReply(turn)
	}
	return turn.EndsRound(), nil
}
