package game

import (
	"cmp"
	"fmt"
	"slices"
)

// A Level is one answer to AskLevel, and the settings that it chooses.
type Level struct {
	Answer string
	Range  Span
	Tries  int
	// TriesByHalving sets the limit to what halving may need for the round's range, such as 7 for 1 to 100.
	TriesByHalving bool
}

// AtLevel returns a copy of the assignment whose first level has this answer.
// The first level is the one that is played when nobody is asked.
func (a *Assignment) AtLevel(answer string) (*Assignment, error) {
	if len(a.Levels) == 0 {
		return nil, fmt.Errorf("%s has no levels", a.Name)
	}
	i, err := parseChoice(answer, a.levelAnswers())
	if err != nil {
		return nil, err
	}
	at, level := *a, a.Levels[i]
	at.Levels = slices.Concat([]Level{level}, a.Levels[:i], a.Levels[i+1:])
	at.Range, at.Tries, at.TriesByHalving = level.Range, level.Tries, level.TriesByHalving
	return &at, nil
}

// EachLevel returns the assignment at each of its levels, or if it has none, by itself.
func (a *Assignment) EachLevel() (all []*Assignment) {
	for _, level := range a.Levels {
		at, _ := a.AtLevel(level.Answer) // the answer is one of a's own, so this cannot fail
		all = append(all, at)
	}
	if all == nil {
		return []*Assignment{a}
	}
	return all
}

// level returns the level that has this answer or, if none has, one with the assignment's own settings.
func (a *Assignment) level(answer string) Level {
	for _, level := range a.Levels {
		if level.Answer == answer || answer == "" {
			return level
		}
	}
	return Level{Range: a.Range, Tries: a.Tries, TriesByHalving: a.TriesByHalving}
}

func (a *Assignment) levelAnswers() (answers []string) {
	for _, level := range a.Levels {
		answers = append(answers, level.Answer)
	}
	return answers
}

func giveLevel(a *Assignment, plan Plan) string { return cmp.Or(plan.Level, a.level("").Answer) }

func acceptLevel(f *flow, word string) error {
	i, err := parseChoice(word, f.assignment.levelAnswers())
	switch {
	case err != nil && f.assignment.Has(BadLevel):
		return f.inOwnWords(BadLevel, err)
	case err != nil:
		return f.inOwnWords(BadAnswer, err)
	}
	level := f.assignment.Levels[i]
	f.values.Level, f.values.Range, f.values.Tries = level.Answer, level.Range, level.Tries
	f.allowed = f.assignment.widened(level.Range)
	return nil
}
