package game

import (
	"slices"
	"testing"
)

func TestSplit(t *testing.T) {
	plain := func(text string) Piece { return Piece{Text: text} }
	named := func(name string) Piece { return Piece{Text: "{" + name + "}", Placeholder: name} }
	lone := func(brace string) Piece { return Piece{Text: brace, IsLoneBrace: true} }
	for line, want := range map[string][]Piece{
		"":            nil,
		"in {count}.": {plain("in "), named("count"), plain(".")},
		"{{min}}":     {plain("{"), plain("min"), plain("}")},
		"{{{min}}}":   {plain("{"), named("min"), plain("}")},
		"{a{b}":       {lone("{"), plain("a"), named("b")},
		"{a\n}":       {lone("{"), plain("a\n"), lone("}")},
		"{":           {lone("{")},
		"}a}":         {lone("}"), plain("a"), lone("}")},
	} {
		if got := Split(line); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", line, got, want)
		}
	}
}

func TestEveryQuestionAcceptsTheAnswerThatItGives(t *testing.T) {
	plan := Plan{Name: "Ada Ng", Settings: Settings{Range: Span{Min: -5, Max: 9}, Tries: 3}}
	a := &Assignment{Text: Text{AskName: "", AskMin: "", AskMax: "", AskTries: ""}}
	var values Values
	for _, question := range slices.Concat(a.Opening(), a.Questions()) {
		a.Answer(question, plan, &values)
	}
	if want := (Values{Name: plan.Name, Range: plan.Range, Tries: plan.Tries}); values != want {
		t.Errorf("got %+v", values)
	}
}

func TestTheNearestSettingsKeepTheSizeOfTheRange(t *testing.T) {
	wanted := Settings{Range: Span{Min: 500, Max: 510}, Tries: 3}
	for question, want := range map[Line]Settings{
		Welcome:  {Range: Span{Min: 1, Max: 100}, Tries: 7},
		AskMin:   {Range: Span{Min: 90, Max: 100}, Tries: 7},
		AskMax:   {Range: Span{Min: 1, Max: 11}, Tries: 7},
		AskTries: {Range: Span{Min: 1, Max: 100}, Tries: 3},
	} {
		a := &Assignment{Range: Span{Min: 1, Max: 100}, Tries: 7, Text: Text{question: ""}}
		if got := a.Nearest(wanted); got != want {
			t.Errorf("%s: got %+v", question, got)
		}
	}
}
