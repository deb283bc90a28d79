package autoplay

import "example.com/guessh/game"

// A seat is our side of a round: guessing, or holding the secret while the program guesses.
type seat interface {
	begin(*Game, game.Settings) (*Round, error)
	aim(r *Round, number int64) error
	finish(*Round) error
	lose(r *Round, extra int) error
}

func seatFor(a *game.Assignment) seat {
	if a.ComputerGuesses {
		return holding{}
	}
	return guessing{}
}

// Round answers whatever comes before a round's first guess.
func (g *Game) Round(s game.Settings) (*Round, error) { return g.player.seat.begin(g, s) }

// Aim brings a number into the round: we guess it, or we hold it as the secret.
func (r *Round) Aim(number int64) error { return r.game.player.seat.aim(r, number) }

// AimingAt is a script that begins with the given guesses, or that holds the first as the secret.
func AimingAt(numbers ...int64) func(*Round) error {
	return func(r *Round) error {
		for _, number := range numbers {
			if err := r.Aim(number); err != nil {
				return err
			}
		}
		return nil
	}
}

// Finish plays well until the round is over.
func (r *Round) Finish() error { return r.game.player.seat.finish(r) }

// Lose keeps the round from being won, until it is over or has gone extra guesses past its limit.
func (r *Round) Lose(extra int) error { return r.game.player.seat.lose(r, extra) }

// WholeRound starts a round, lets script make the first guesses, and has Finish make the rest. script may be nil.
func (g *Game) WholeRound(s game.Settings, script func(*Round) error) (*Round, error) {
	r, err := g.Round(s)
	if err == nil && script != nil {
		err = script(r)
	}
	if err == nil {
		err = r.Finish()
	}
	return r, err
}

type guessing struct{}

func (guessing) aim(r *Round, number int64) error {
	if r.Over() {
		return nil
	}
	return r.Guess(number)
}

func (guessing) finish(r *Round) (err error) {
	for err == nil && !r.Over() {
		err = r.Guess(r.Next())
	}
	return err
}

func (guessing) lose(r *Round, extra int) (err error) {
	for err == nil && !r.Over() && r.Left() > -extra && (r.Tries > 0 || len(r.Guesses) < longestLoss) {
		err = r.Miss()
	}
	return err
}

// longestLoss is how many wrong guesses show that a round with no limit has none.
const longestLoss = 24

type holding struct{}

func (holding) begin(g *Game, s game.Settings) (*Round, error) {
	if err := g.setUp(s, game.PlayRound); err != nil {
		return nil, err
	}
	r := g.newRound(s)
	r.ByComputer, r.isSettled = true, true // we gave the replies ourselves, so there is nothing to work out
	return r, r.readGuess()
}

func (holding) aim(r *Round, secret int64) error { return r.Answer(Holding(secret)) }

func (h holding) finish(r *Round) error { return h.aim(r, r.UsualSecret()) }

func (holding) lose(r *Round, _ int) error { return r.Answer(r.resisting) }
