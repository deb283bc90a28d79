package game

import (
	"fmt"
	"math"
	"strconv"
)

// A Choice is what comes next, at a menu or after a round.
type Choice int

// The choices.
const (
	PlayRound  Choice = iota
	WatchRound        // only at a menu
	Leave
)

// A Plan is how somebody means to answer the questions outside a round.
type Plan struct {
	Name string
	Settings
	Next Choice
}

// Answer returns what somebody with a plan types at a question outside a round, and puts what that sets into values.
func (a *Assignment) Answer(question Line, plan Plan, values *Values) string {
	s := question.step()
	if s.give == nil {
		return ""
	}
	answer := s.give(a, plan)
	f := flow{assignment: a, values: *values, allowed: allNumbers()}
	_ = s.accept(&f, answer) // an answer that is refused sets nothing
	*values = f.values
	return answer
}

func giveName(_ *Assignment, plan Plan) string { return plan.Name }

func acceptName(f *flow, line string) error {
	name, err := parseName(line)
	if err == nil {
		f.values.Name = name
	}
	return err
}

func giveMin(_ *Assignment, plan Plan) string { return strconv.FormatInt(plan.Range.Min, 10) }

func acceptMin(f *flow, word string) error {
	n, err := f.readEnd(word)
	if err == nil {
		f.allowed.Min, f.values.Range.Min = n, n
		f.followRange()
	}
	return err
}

func giveMax(_ *Assignment, plan Plan) string { return strconv.FormatInt(plan.Range.Max, 10) }

func acceptMax(f *flow, word string) error {
	n, err := f.readEnd(word)
	if err == nil {
		f.allowed.Max, f.values.Range.Max = n, n
		f.followRange()
	}
	return err
}

func (f *flow) followRange() {
	if f.assignment.level(f.values.Level).TriesByHalving && !f.assignment.Has(AskTries) {
		f.values.Tries = f.values.Range.Halvings()
	}
}

func (f *flow) readSetting(word string) (int64, error) {
	refusedBy := BadAnswer
	if f.assignment.Has(BadSetting) {
		refusedBy = BadSetting
	}
	return f.readNumber(word, emptySpan(), refusedBy)
}

// readEnd reads the smallest or the largest number, and refuses one that would leave the range empty.
func (f *flow) readEnd(word string) (int64, error) {
	n, err := f.readSetting(word)
	switch {
	case err != nil:
		return 0, err
	case n < f.allowed.Min:
		return 0, f.inOwnWords(BadSetting, fmt.Errorf("%d is below the smallest number, %d", n, f.allowed.Min))
	case n > f.allowed.Max:
		return 0, f.inOwnWords(BadSetting, fmt.Errorf("%d is above the largest number, %d", n, f.allowed.Max))
	}
	return n, nil
}

func giveTries(_ *Assignment, plan Plan) string { return strconv.Itoa(plan.Tries) }

func acceptTries(f *flow, word string) error {
	const most = 1_000_000_000 // so that {left} and {next} fit an int on any platform
	n, err := f.readSetting(word)
	switch {
	case err != nil:
		return err
	case n < 1 || n > most:
		return f.inOwnWords(BadSetting, fmt.Errorf("the number of tries must be from 1 to %d", most))
	}
	f.values.Tries = int(n)
	return nil
}

func giveChoice(a *Assignment, plan Plan) string {
	yes, no := a.Answers()
	switch {
	case a.Has(FirstMenu):
		return []string{PlayRound: "p", WatchRound: "c", Leave: "q"}[plan.Next]
	case plan.Next == Leave:
		return no
	default:
		return yes
	}
}

// acceptChoice treats "quit" at a menu as the choice q, so that the player gets the goodbye.
func acceptChoice(f *flow, word string) error {
	words, choices := []string{"play", "computer", "quit"}, []Choice{PlayRound, WatchRound, Leave}
	if !f.assignment.Has(FirstMenu) {
		yes, no := f.assignment.Answers()
		if plain(yes) == "y" && plain(no) == "n" {
			yes, no = "yes", "no"
		}
		words, choices = []string{yes, no}, []Choice{PlayRound, Leave}
	} else if IsQuit(word) {
		word = "quit"
	}
	i, err := parseChoice(word, words)
	if err == nil {
		f.next = choices[i]
	}
	return err
}

func allNumbers() Span { return Span{Min: math.MinInt64, Max: math.MaxInt64} }
