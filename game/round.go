package game

// A Reply is the answer to a guess.
type Reply int

// The replies, from the lowest guess to the highest. Only [Hints] says "close".
const (
	TooLow Reply = iota
	CloseLow
	Correct
	CloseHigh
	TooHigh
)

// A Round is the search for one secret.
type Round struct {
	Rules  Rules
	Range  Span
	Secret int64
	Count  int    // guesses so far
	Known  Solver // what the replies so far have given away
}

// A Turn is one guess and what came of it. It holds nothing that the replies
// did not tell the player.
type Turn struct {
	Rules  Rules
	Range  Span
	Count  int // 1 for a round's first guess
	Guess  int64
	Reply  Reply
	Advice int64 // what the solver would have guessed instead
	Before Span  // the numbers possible before the guess
	After  Span  // and after its reply
}

// NewRound starts a round. The secret must be in span.
func NewRound(rules Rules, span Span, secret int64) *Round {
	return &Round{Rules: rules, Range: span, Secret: secret, Known: NewSolver(rules, span)}
}

// Guess answers and counts a guess, which may be any number at all.
func (r *Round) Guess(guess int64) Turn {
	r.Count++
	turn := Turn{Rules: r.Rules, Range: r.Range, Count: r.Count, Guess: guess, Reply: r.judge(guess)}
	turn.Advice, turn.Before = r.Known.Next(), r.Known.Possible
	r.Known.Learn(guess, turn.Reply)
	turn.After = r.Known.Possible
	return turn
}

func (r *Round) judge(guess int64) Reply {
	isClose := distance(guess, r.Secret) <= r.Rules.closeWithin(r.Range)
	switch {
	case guess == r.Secret:
		return Correct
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
func (t Turn) Text() string {
	line := t.Rules.Dialogue().Line(t.Reply)
	if t.Reply != Correct {
		return line
	}
	return fill(fill(line, "{secret}", t.Guess), "{count}", int64(t.Count))
}
