package check_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
)

// This file makes slips in a model solution, and decides without the checker whether a player could notice them.

// A slip is a model solution with one token changed, or one statement dropped.
type slip struct {
	line   int
	text   string // of that line, as changed
	source string
}

var (
	token = regexp.MustCompile(`"[^"]*"|[<>=!+-]=|//|\w+|[<>+*-]`)
	swaps = map[string][]string{
		"<": {"<=", ">"}, "<=": {"<", ">="}, ">": {">=", "<"}, ">=": {">", "<="}, "==": {"!="}, "!=": {"=="},
		"+": {"-"}, "-": {"+"}, "+=": {"-=", "="}, "-=": {"+="}, "*": {"+"}, "//": {"*"},
		"and": {"or"}, "or": {"and"}, "not": {""}, "True": {"False"}, "False": {"True"},
		"break": {"continue"}, "continue": {"break"},
	}
)

func slipsIn(model string) (slips []slip) {
	lines := strings.Split(model, "\n")
	for i, line := range lines {
		for _, changed := range changesOf(line) {
			source := strings.Join(slices.Concat(lines[:i], []string{changed}, lines[i+1:]), "\n")
			slips = append(slips, slip{line: i + 1, text: strings.TrimSpace(changed), source: source})
		}
	}
	return slips
}

func changesOf(line string) (changes []string) {
	statement := strings.TrimSpace(line)
	if statement == "" || strings.HasPrefix(statement, "from ") {
		return nil
	}
	if !strings.HasSuffix(statement, ":") {
		changes = append(changes, strings.TrimSuffix(line, statement)+"pass # "+statement)
	}
	for _, at := range token.FindAllStringIndex(line, -1) {
		others := swaps[line[at[0]:at[1]]]
		if n, err := strconv.Atoi(line[at[0]:at[1]]); err == nil {
			others = []string{strconv.Itoa(n - 1), strconv.Itoa(n + 1)}
		}
		for _, other := range others {
			changes = append(changes, line[:at[0]]+other+line[at[1]:])
		}
	}
	return changes
}

// A sitting is one game: the answers, the secrets, and all that the player could see.
type sitting struct {
	answers []string
	secrets []int64
	screen  strings.Builder

	player       *randomPlayer // adds answers and secrets; nil in a replay
	asked, drawn int
}

func (s *sitting) Print(text string) { s.screen.WriteString(text) }

func (s *sitting) AskLine(prompt string) (string, error) {
	s.Print(prompt)
	if s.player != nil {
		s.answers = append(s.answers, s.player.answer(prompt))
	}
	if s.asked == len(s.answers) {
		return "", io.EOF
	}
	s.asked++
	s.Print("⏎")
	return s.answers[s.asked-1], nil
}

// randint puts its range on the screen, since a player would come to know it over many games.
func (s *sitting) randint(low, high int64) int64 {
	s.Print(fmt.Sprintf("[a secret from %d to %d]", low, high))
	if s.player != nil {
		s.secrets = append(s.secrets, s.player.draw(game.Span{Min: low, Max: high}))
	}
	if s.drawn == len(s.secrets) {
		return low
	}
	s.drawn++
	return s.secrets[s.drawn-1]
}

func (s *sitting) play(program pythonProgram) *sitting {
	state, exit := program.run(s, s.randint)
	s.Print(fmt.Sprint(state, exit))
	return s
}

// sittingsAt plays the model often enough to reach each of its lines, with each kind of number.
func sittingsAt(a *game.Assignment, model pythonProgram) (sittings []*sitting) {
	player := &randomPlayer{a: a, random: rand.New(rand.NewPCG(1, 2))}
	for range 600 {
		sittings = append(sittings, (&sitting{player: player}).play(model))
	}
	return sittings
}

// showsIn reports whether the program's screen ever differs from the model's, on the same secrets and answers.
func showsIn(sittings []*sitting, program pythonProgram) bool {
	return slices.ContainsFunc(sittings, func(model *sitting) bool {
		replay := &sitting{answers: model.answers, secrets: model.secrets}
		return replay.play(program).screen.String() != model.screen.String()
	})
}

// A randomPlayer gives any answer that the assignment has a rule for, and favours the edges.
type randomPlayer struct {
	a        *game.Assignment
	random   *rand.Rand
	smallest int64
	span     game.Span
	secret   int64
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (p *randomPlayer) draw(span game.Span) int64 {
	anywhere := span.Min + p.random.Int64N(span.Max-span.Min+1)
	p.span, p.secret = span, oneOf(p.random, span.Min, span.Max, anywhere, anywhere, anywhere)
	return p.secret
}

func (p *randomPlayer) answer(prompt string) string {
	a, random := p.a, p.random
	asks := func(line game.Line) bool { return a.Text[line] != "" && strings.HasSuffix(prompt, a.Text[line]) }
	fumbles := func(refusal game.Line) bool { return a.Has(refusal) && random.IntN(6) == 0 }
	yes, no := a.Answers()
	switch words := a.ReplyWords(); {
	case asks(game.AskName):
		return oneOf(random, "Ada", "Ada King")
	case asks(game.FirstMenu), asks(game.AskAgain) && a.Has(game.FirstMenu):
		return oneOf(random, "p", "c", "c", "q")
	case asks(game.AskAgain):
		return oneOf(random, yes, no)
	case asks(game.AskMin):
		p.smallest = oneOf(random, int64(-50), -1, 0, 1, 500)
		return fmt.Sprint(p.smallest)
	case asks(game.AskMax) && fumbles(game.BadSetting):
		return oneOf(random, "many", "0", "-1")
	case asks(game.AskMax):
		if !a.Has(game.AskMin) {
			p.smallest = a.Range.Min
		}
		return fmt.Sprint(p.smallest + random.Int64N(oneOf(random, int64(4), 40, 1100)))
	case !asks(game.AskMax) && fumbles(game.BadAnswer):
		return "what"
	case asks(game.AskLevel):
		return oneOf(random, a.Levels...).Answer
	case asks(game.AskReply):
		return oneOf(random, words.TooLow, words.TooLow, words.TooLow, words.TooHigh, words.TooHigh, words.TooHigh, words.Correct)
	}
	edge := int64(a.CloseWithin(p.span))
	guess := p.secret + oneOf(random, 0, 1, -1, edge, -edge, edge+1, -edge-1)
	guess = oneOf(random, guess, guess, p.span.Min-random.Int64N(2), p.span.Max+random.Int64N(2))
	if !rubric.Applies(a, rubric.OutsideRange) {
		guess = min(max(guess, p.span.Min), p.span.Max)
	}
	return fmt.Sprint(guess)
}
