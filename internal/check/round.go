package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/guessh/game"
)

// A round is one secret, as far as the replies have shown it.
type round struct {
	*talk
	span    game.Span
	solver  game.Solver // told only the direction, since "close" is yet to be judged
	history []exchange
	secret  int64
	won     bool
}

// An exchange is a guess and its reply.
type exchange struct {
	guess int64
	reply game.Reply
	line  string
}

func (e exchange) String() string { return fmt.Sprintf("%d got %s", e.guess, quoted(e.line)) }

// direction is the reply without "close".
func direction(reply game.Reply) game.Reply {
	switch reply {
	case game.CloseLow:
		return game.TooLow
	case game.CloseHigh:
		return game.TooHigh
	default:
		return reply
	}
}

// begin answers the set-up questions, from the first of them.
func (t *talk) begin(span game.Span) (*round, error) {
	if t.Rules == game.Range {
		if err := t.answer(fmt.Sprint(span.Min), "", t.text.AskMax); err != nil {
			return nil, err
		}
	}
	answer := fmt.Sprint(span.Max)
	if t.Rules == game.Classic {
		answer = "p"
	}
	r, err := t.say(answer)
	if err != nil {
		return nil, err
	}
	if slices.Contains(t.wording.shapes(r.text), t.wording.lastShape(t.text.Correct)) {
		return nil, fault{replies, t.describe("The program declared a win before any guess was made.", r) + expected(t.text.AskGuess)}
	}
	start := t.text.Start
	if t.Rules == game.Hints {
		start = t.judgePromise(r, span.Max)
	}
	return &round{talk: t, span: span, solver: game.NewSolver(game.Range, span)}, t.expect(r, start, t.text.AskGuess)
}

// playRound makes the opening guesses, and then halves until it wins.
func (t *talk) playRound(span game.Span, opening ...int64) (secret int64, err error) {
	r, err := t.begin(span)
	if err != nil {
		return 0, err
	}
	err = r.finish(opening...)
	return r.secret, err
}

func (r *round) finish(opening ...int64) (err error) {
	for err == nil && !r.won {
		guess := r.solver.Next()
		if len(opening) > 0 {
			guess, opening = opening[0], opening[1:]
		}
		err = r.guess(guess)
	}
	return err
}

func (r *round) guess(guess int64) error {
	response, err := r.ask(guess)
	if err != nil {
		return err
	}
	latest := r.history[len(r.history)-1]
	if r.solver.Learn(guess, direction(latest.reply)); r.solver.Possible.Min > r.solver.Possible.Max {
		return r.contradiction()
	}
	if latest.reply == game.Correct {
		return r.win(response, latest)
	}
	return r.expect(response, r.text.Line(latest.reply), r.text.AskGuess)
}

// ask adds to the history, or returns an error.
func (r *round) ask(guess int64) (response, error) {
	response, err := r.say(fmt.Sprint(guess))
	if err != nil {
		return response, err
	}
	reply, line, understood := r.wording.reply(response.text)
	switch {
	case !understood && (response.exited || response.stalled):
		return response, r.noPrompt(response, r.text.TooLow+r.text.AskGuess)
	case !understood:
		check := text
		if r.report.passed(replies) && len(r.playing.answersFor) > 0 { // we did understand ordinary guesses
			check = replies
		}
		return response, fault{check, r.describe("This does not say whether the guess was too low, too high or right.", response) +
			expected(r.text.TooLow) + field("or", r.text.TooHigh) + field("or", r.text.Correct)}
	case r.text.CloseLow == "":
		reply = direction(reply)
	}
	r.report.pass(runs, prompts)
	r.history = append(r.history, exchange{guess, reply, line})
	return response, nil
}

// contradiction names two replies that no secret fits, or one that leaves the range.
func (r *round) contradiction() error {
	latest := r.history[len(r.history)-1]
	detail := fmt.Sprintf("No secret from %d to %d fits this reply.", r.span.Min, r.span.Max) + r.typedSoFar() + labelled("reply", latest.String())
	// Swapped hints also lead out of the range. A guess at its other end tells the two apart.
	if latest.reply != game.Correct && clash(r.history) == "" {
		otherEnd := r.span.Min
		if direction(latest.reply) == game.TooHigh {
			otherEnd = r.span.Max
		}
		_, _ = r.ask(otherEnd) // if this goes wrong too, what we had is reason enough
	}
	if pair := clash(r.history); pair != "" {
		detail = "No number fits both of these replies. Are the hints the right way round, and does the secret stay the same?" + r.typedSoFar() + pair
	}
	return fault{replies, detail}
}

// clash shows the first two exchanges that contradict each other, if any do.
func clash(history []exchange) string {
	for i, later := range history {
		for _, earlier := range history[:i] {
			solver := game.NewSolver(game.Range, game.Span{Min: math.MinInt64, Max: math.MaxInt64})
			solver.Learn(earlier.guess, direction(earlier.reply))
			if solver.Learn(later.guess, direction(later.reply)); solver.Possible.Min > solver.Possible.Max {
				return labelled("first", earlier.String()) + labelled("then", later.String())
			}
		}
	}
	return ""
}

func (r *round) win(response response, winner exchange) error {
	r.won, r.secret, r.last = true, winner.guess, response
	line := r.judgeResult(winner, len(r.history))
	r.judgeClose()
	r.report.pass(text, replies, result)
	if r.text.Again == "" {
		r.compare(response.text, line)
		return nil
	}
	return r.expect(response, line, r.text.Again)
}

// judgeResult returns the winning line with the program's own numbers in it,
// so that a wrong number is not held against the text as well.
func (t *talk) judgeResult(winner exchange, count int) string {
	var want []int64
	if strings.Contains(t.text.Correct, "{secret}") {
		want = append(want, winner.guess)
	}
	if strings.Contains(t.text.Correct, "{count}") {
		want = append(want, int64(count))
	}
	right, got := t.wording.fill(t.text.Correct, want...), t.wording.numbers(winner.line)
	if len(got) != len(want) {
		return right
	}
	theirs := t.wording.fill(t.text.Correct, got...)
	reordered := winner.line+"\n" != theirs && slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
	if theirs != right && !reordered {
		t.fail(result, fmt.Sprintf("The secret was %d, and guess number %d found it.", winner.guess, count)+
			t.typedSoFar()+difference([]string{winner.line}, lines(right)))
	}
	return theirs
}
