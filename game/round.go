package game

// A Reply is the answer to a guess.
type Reply int

// The replies, from the lowest guess to the highest. Not every assignment says "close".
const (
	TooLow Reply = iota
	CloseLow
	Correct
	CloseHigh
	TooHigh
	Wrong // from an assignment that gives no direction
)

// A Round is the search for one secret.
type Round struct {
	Assignment *Assignment
	Range      Span
	Secret     int64
	Count      int    // guesses so far
	Known      Solver // what the replies so far have given away

	Tries   int    // the limit on guesses, or 0
	Player  string // for {name}
	Level   string // for {level}
	Earlier Totals // of the rounds before this one
	// Adversary moves Secret before each reply, so as to leave as many numbers possible as it can.
	// It needs replies with a direction.
	Adversary bool
	// movesAtRandom makes the adversary's choice between equal replies vary. With a seed it must not.
	movesAtRandom bool
}

// A Turn is one guess and what came of it. It holds nothing that the replies
// did not tell the player.
type Turn struct {
	Assignment *Assignment
	Range      Span
	Count      int // 1 for a round's first guess
	Guess      int64
	Reply      Reply
	Advice     int64 // what the solver would have guessed instead
	Before     Span  // the numbers possible before the guess
	After      Span  // and after its reply

	// These are copied from the [Round].
	Tries   int
	Player  string
	Level   string
	Earlier Totals
}

// NewRound starts a round with the assignment's own limit on tries. The secret must be in span.
func (a *Assignment) NewRound(span Span, secret int64) *Round {
	known := a.newSolver(span)
	known.countsUp = !a.GivesDirection()
	tries := a.Tries
	if a.TriesByHalving {
		tries = span.Halvings()
	}
	return &Round{Assignment: a, Range: span, Secret: secret, Tries: tries, Level: a.level("").Answer, Known: known}
}

// Guess answers and counts a guess, which may be any number at all.
func (r *Round) Guess(guess int64) Turn { return r.hear(guess, r.judge(guess)) }

// Halve makes the solver's guesses until the round is over.
func (r *Round) Halve() (turns []Turn) {
	for over := false; !over; {
		turn := r.Guess(r.Known.Next())
		turns = append(turns, turn)
		over = turn.EndsRound()
	}
	return turns
}

// hear counts a guess and its reply, whether the reply is the game's or the player's.
func (r *Round) hear(guess int64, reply Reply) Turn {
	r.Count++
	turn := Turn{
		Range: r.Range, Count: r.Count, Guess: guess, Reply: reply,
		Advice: r.Known.Next(), Before: r.Known.Possible,
		Assignment: r.Assignment, Tries: r.Tries, Player: r.Player, Level: r.Level, Earlier: r.Earlier,
	}
	if !turn.Lost() || !r.Assignment.NoHintOnLastTry {
		r.Known.Learn(guess, reply)
	}
	turn.After = r.Known.Possible
	return turn
}

func (r *Round) judge(guess int64) Reply {
	if r.Adversary {
		r.dodge(guess)
	}
	a := r.Assignment
	isClose := distance(guess, r.Secret) <= a.CloseWithin(r.Range)
	switch {
	case guess == r.Secret:
		return Correct
	case !a.GivesDirection():
		return Wrong
	case guess < r.Secret && isClose:
		return CloseLow
	case guess < r.Secret:
		return TooLow
	case isClose:
		return CloseHigh
	default:
		return TooHigh
	}
}

// Text is the reply as the player reads it.
func (t Turn) Text() string { return t.textWith(Values{}) }

// textWith is Text, with values for the placeholders that a Turn has no field for.
func (t Turn) textWith(values Values) string {
	a := t.Assignment
	if t.Lost() && a.NoHintOnLastTry {
		return ""
	}
	values.Name, values.Range, values.Tries = t.Player, t.Range, t.Tries
	values.Guess, values.Secret, values.Count = t.Guess, t.Guess, t.Count
	values.Level, values.Possible, values.Totals = t.Level, t.After, t.Earlier
	if t.Reply == Correct {
		values.AddRound(t.Count, true)
	}
	return values.Fill(a.Text[a.ReplyLine(t.Reply, t.Count)])
}

// Lost reports whether this was the last try, and wrong.
func (t Turn) Lost() bool { return t.Reply != Correct && t.Tries > 0 && t.Count >= t.Tries }

// EndsRound reports whether the round is now won or lost.
func (t Turn) EndsRound() bool { return t.Reply == Correct || t.Lost() }
