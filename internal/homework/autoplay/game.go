package autoplay

import (
	"slices"
	"strings"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// A Game is one run of the program, and its record.
type Game struct {
	Name string // a script may change it before the first round
	// Refusal is the line to try out, such as bad_setting. Each set-up question then gets bad answers before the good one.
	Refusal   game.Line
	Exchanges []*Exchange
	Rounds    []*Round
	Ending    *Ending // set by Leave
	Problem   *Problem
	When      When
	Slept     bool // it had to wait for a new second
	Scattered bool // it was shown a time far from that of any other game

	player            *Player
	a                 *game.Assignment
	run               process.Run
	values            game.Values
	secret, tolerated game.Span
	lostCount         bool // a round has ended in an unknown way, so the totals are not known
	inNewSecond       bool // for the next round
}

// An Exchange is an answer and the response to it. A game's first has no answer.
type Exchange struct {
	Typed string
	process.Output
	// Expected is what the assignment prints here. It is nil if the response could not be understood.
	Expected []Expected
	// Misplaced is the question that was due, if the program asked another of the assignment's in its place.
	Misplaced game.Line

	normalized normalized
	isExact    bool
	// hasUnplacedNumbers is set where the program guesses in its own words, and prints several numbers.
	hasUnplacedNumbers bool
}

// IsExact reports whether a correct program could have printed the same.
func (e *Exchange) IsExact() bool { return e.isExact }

// Prompt is the words of the response's last line.
func (e *Exchange) Prompt() string { return string(e.normalized.lastLine()) }

// Words is the response without its numbers, names and spacing.
func (e *Exchange) Words() string { return string(e.normalized) }

// ReadsLike reports whether two responses have the same words.
func (e *Exchange) ReadsLike(other *Exchange) bool { return e.normalized == other.normalized }

// hasCrashed is false of a program that only chose to exit with a bad status.
func (e *Exchange) hasCrashed() bool {
	return e.State == process.Exited && (e.Exit.Signal != "" || !e.Exit.Clean() && e.Stderr != "" && !isLastWord(e.Output))
}

// An Ending is how the program behaved once the game was over.
type Ending struct {
	Exchange     *Exchange
	LeftChildren bool
	WentOn       bool // it asked one of its questions again
}

// Nearest returns the settings nearest to span that a allows. If the tries are asked, there are plenty.
func Nearest(a *game.Assignment, span game.Span) game.Settings {
	if !a.GivesDirection() {
		return NearestToCount(a, span)
	}
	wanted := game.Settings{Range: span, Level: a.Usual().Level}
	wanted.Tries = a.Nearest(wanted).Range.Halvings() + 13
	return a.Nearest(wanted)
}

func (g *Game) Assignment() *game.Assignment { return g.a }

func (g *Game) last() *Exchange { return g.Exchanges[len(g.Exchanges)-1] }

// problem says why the game cannot go on. Its line is the one that should have come, or "".
func (g *Game) problem(kind ProblemKind, line game.Line) *Problem {
	problem := &Problem{Kind: kind, Exchange: g.last(), Due: g.expected(line)}
	if len(g.Rounds) > 0 {
		problem.Round = g.Rounds[len(g.Rounds)-1]
	}
	return problem
}

// Say types an answer and records the response, without reading any meaning into it.
func (g *Game) Say(answer string) (*Exchange, error) {
	return g.Press(answer+"\n", g.player.patience)
}

// Press types keys with no Enter added, and waits for the response for as long as it is told.
func (g *Game) Press(keys string, patience time.Duration) (*Exchange, error) {
	e, err := g.exchange(keys, patience)
	if err == nil {
		err = g.passOver(e, patience)
	}
	g.Exchanges = append(g.Exchanges, e)
	return e, err
}

func (g *Game) exchange(keys string, patience time.Duration) (*Exchange, error) {
	w := g.player.wording
	output, err := g.run.Type(keys, process.Wait{Patience: patience, IsPrompt: w.isPrompt})
	e := &Exchange{Typed: strings.TrimSuffix(keys, "\n"), Output: output}
	g.player.pauses.note(output)
	e.Text = w.dialogue(output)
	e.normalized = normalize(strings.TrimSuffix(e.Text, "None")) // which input(print(...)) adds to every prompt
	if e.State == process.Waiting {
		w.noteWait(e.Text)
	}
	return e, err
}

// asked returns the question that the program is waiting on. That is the expected one, unless the words are plainly another's.
func (g *Game) asked(expected game.Line) (game.Line, error) {
	e, w := g.last(), g.player.wording
	if e.State != process.Waiting {
		return "", g.problem(Stopped, expected)
	}
	due := WithoutSpaces(e.ExpectedText(g.a) + g.values.Fill(g.a.Text[expected]))
	e.isExact = e.isExact || due != "" && WithoutSpaces(e.Text) == due
	if e.isExact || w.endsIn(e, expected) {
		w.sawExpected.Store(true)
		return expected, nil
	}
	if lacksOnlyPrompt := WithoutSpaces(e.Text) == WithoutSpaces(e.ExpectedText(g.a)); lacksOnlyPrompt {
		return expected, nil
	}
	for _, other := range promptLines {
		if w.endsIn(e, other) && w.expected[expected] != "" && !g.missedPrompt(other) && !g.endsInStatement(e, other) {
			w.sawExpected.Store(true)
			return other, nil
		}
	}
	return expected, nil
}

// endsInStatement reports whether a response ends in a line that asks nothing, and only reads like the prompt.
func (g *Game) endsInStatement(e *Exchange, prompt game.Line) bool {
	return strings.HasSuffix(e.Text, "\n") && !strings.HasSuffix(g.a.Text[prompt], "\n") &&
		slices.ContainsFunc(game.Lines(game.Says, game.Replies, game.Refuses), func(line game.Line) bool {
			return g.player.wording.endsIn(e, line)
		})
}

// missedPrompt reports whether a prompt was expected before the last answer, and did not come.
func (g *Game) missedPrompt(prompt game.Line) bool {
	if len(g.Exchanges) < 2 {
		return false
	}
	before := g.Exchanges[len(g.Exchanges)-2]
	wasExpected := len(before.Expected) > 0 && before.Expected[len(before.Expected)-1].Line == prompt
	return wasExpected && !before.normalized.endsWith(g.player.wording.expected[prompt])
}

// awaitQuestion is like asked, and returns a Problem unless the question is the expected one or one of the alternatives.
func (g *Game) awaitQuestion(expected game.Line, alternatives ...game.Line) (game.Line, error) {
	question, err := g.asked(expected)
	switch {
	case err != nil:
		return "", err
	case question != expected && !slices.Contains(alternatives, question):
		return "", g.problem(WrongQuestion, expected)
	case question != expected:
		g.last().Misplaced = expected
	}
	g.expect(question)
	return question, nil
}

func (g *Game) awaitGuessPrompt(count int) error {
	prompt := g.a.Prompt(count)
	if question, err := g.asked(prompt); err != nil {
		return err
	} else if question != game.AskGuess && question != game.AskFirstGuess {
		return g.problem(WrongQuestion, prompt)
	}
	g.expect(prompt)
	return nil
}

// Open reads the program's first words, and gives a name if one is asked.
func (g *Game) Open() error {
	g.values = game.Values{Name: unknownName, Range: g.a.Range, Tries: g.a.Tries}
	if _, err := g.Press("", g.player.patience); err != nil {
		return err
	}
	g.expect(game.Welcome) // even an empty welcome is expected, so that the first words are always judged
	for _, line := range g.a.Opening() {
		var err error
		switch {
		case line == game.FirstMenu: // the script chooses
			_, err = g.awaitQuestion(line, game.AskAgain)
		case line.Role() == game.Asks:
			err = g.answerAll([]game.Line{line}, game.Plan{Name: g.Name})
		case line == game.Greeting:
			g.expect(line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// answerAll answers the questions, in whatever order they come.
func (g *Game) answerAll(questions []game.Line, plan game.Plan) error {
	for len(questions) > 0 {
		question, err := g.awaitQuestion(questions[0], questions...)
		if err != nil {
			return err
		}
		questions = slices.DeleteFunc(questions, func(line game.Line) bool { return line == question })
		if err := g.tryBadAnswers(question, questions); err != nil {
			return err
		}
		if _, err := g.answer(question, g.a.Answer(question, plan, &g.values)); err != nil {
			return err
		}
	}
	return nil
}

// choose answers a menu, or the offer of another round.
func (g *Game) choose(next game.Choice) (*Exchange, error) {
	return g.answer(game.AskAgain, g.a.Answer(game.AskAgain, game.Plan{Next: next}, &g.values))
}

// setUp goes from the start, or from the end of a round, to the start of the next.
func (g *Game) setUp(s game.Settings, next game.Choice) (err error) {
	if len(g.Exchanges) == 0 {
		err = g.Open()
	} else if len(g.Rounds) > 0 && g.last().State != process.Waiting {
		err = g.problem(Stopped, game.AskAgain)
	}
	if err == nil && (g.a.Has(game.FirstMenu) || len(g.Rounds) > 0) {
		_, err = g.choose(next)
	}
	if err == nil {
		err = g.answerAll(g.a.Questions(), game.Plan{Settings: s})
	}
	if err == nil {
		g.values.Count, g.values.Possible, g.secret = 0, s.Range, s.Range
		g.expect(game.Start)
	}
	return err
}

func (guessing) begin(g *Game, s game.Settings) (*Round, error) {
	if err := g.setUp(s, game.PlayRound); err != nil {
		return nil, err
	}
	e, w := g.last(), g.player.wording
	err := g.awaitGuessPrompt(0)
	switch {
	case e.isExact:
	case len(g.Rounds) == 0 && w.hasLine(e, game.SayCorrect):
		return nil, g.problem(EarlyWin, "")
	case err != nil:
		return nil, err
	case g.repeatsQuestion():
		return nil, g.problem(WrongQuestion, g.a.Prompt(0))
	}
	if len(g.Rounds) == 0 { // a later round may be over before it begins
		w.noteGuessPrompt(e)
	}
	return g.newRound(s), err
}

// repeatsQuestion reports whether a program with prompts of its own, where it should ask for a guess,
// has gone back to one of the round's set-up questions, or to the offer of another round.
func (g *Game) repeatsQuestion() bool {
	w, prompt := g.player.wording, g.last().normalized.lastLine()
	asked := len(g.a.Questions()) + min(1, len(g.Rounds))
	return prompt != "" && w.consult(func() bool { return len(w.guessPrompts) > 0 && !w.guessPrompts[prompt] }) &&
		g.waitsAtPromptOfLast(asked)
}

// waitsAtPromptOfLast reports whether the program waits at the same prompt as in one of the n exchanges before this one.
func (g *Game) waitsAtPromptOfLast(n int) bool {
	prompt, last := g.last().normalized.lastLine(), len(g.Exchanges)-1
	return g.last().State == process.Waiting &&
		slices.ContainsFunc(g.Exchanges[last-n:last], func(e *Exchange) bool { return e.normalized.lastLine() == prompt })
}
