package homework

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/homework/draft"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/usertext"
)

func draftCommand() cli.Command {
	return cli.Command{
		Name:    "assignment draft",
		Summary: "Play a model solution, and print its assignment file",
		Usage:   " [OPTIONS] -- PROGRAM [ARGS...]",
		Examples: []string{
			"assignment draft -- python3 model.py > mine.toml",
			"assignment draft --ask name --max 20 -- ./model > mine.toml",
		},
		New: func() cli.Runner { return &draftOptions{} },
	}
}

type draftOptions struct {
	Program []string      `arg:"" help:"The program and its arguments, after --"`
	Ask     questionList  `placeholder:"QUESTION,..." help:"Its opening questions, in order: any of name, min, max and tries"`
	Min     int64         `default:"1" placeholder:"N" help:"Its smallest number, if it does not ask"`
	Max     int64         `default:"100" placeholder:"N" help:"Its largest number, if it does not ask"`
	Yes     string        `default:"y" placeholder:"WORD" help:"The answer that plays again"`
	No      string        `default:"n" placeholder:"WORD" help:"The answer that does not"`
	Timeout timeoutOption `embed:""`
}

type questionList []game.Line

func (list *questionList) UnmarshalText(text []byte) error {
	for _, word := range strings.Fields(strings.ReplaceAll(strings.ToLower(string(text)), ",", " ")) {
		switch question, known := game.Line("ask_"+word), []string{"name", "min", "max", "tries"}; {
		case !slices.Contains(known, word):
			return fmt.Errorf("%s; choose from name, min, max and tries", usertext.Unknown("question", word, known))
		case slices.Contains(*list, question):
			return fmt.Errorf("%s is there twice", word)
		case question == game.AskName && len(*list) > 0:
			return errors.New("an assignment can ask the name only first")
		default:
			*list = append(*list, question)
		}
	}
	return nil
}

func (o *draftOptions) Validate() error {
	if slices.Contains(o.Ask, game.AskMax) && o.Max <= o.Min {
		o.Max = min(o.Min, math.MaxInt64-99) + 99
	} else if slices.Contains(o.Ask, game.AskMin) && o.Max <= o.Min {
		o.Min = max(o.Max, math.MinInt64+99) - 99
	}
	switch {
	case o.Max <= o.Min:
		return errors.New("--max must be above --min")
	case !assignment.IsAnswer(o.Yes) || !assignment.IsAnswer(o.No) || strings.EqualFold(o.Yes, o.No):
		return errors.New("--yes and --no must be two different words")
	}
	return o.Timeout.check()
}

func (o *draftOptions) Run(s *cli.Session) error {
	ctx, stop := untilSignal()
	defer stop()
	status := statusLine(os.Stderr)
	made, err := draft.Make(draft.Config{
		Machine: process.New(ctx, process.Command{Args: o.Program}), Timeout: o.Timeout.Timeout, Parallel: gamesAtOnce(),
		Questions: o.Ask, Range: game.Span{Min: o.Min, Max: o.Max}, Yes: o.Yes, No: o.No, Progress: status,
	})
	status("")
	cannot, cannotPlay := errors.AsType[draft.CannotPlay](err)
	switch {
	case ctx.Err() != nil:
		return exit.Error{Outcome: exit.Interrupt}
	case cannotPlay:
		s.Console.Note(cannot.Advice)
		return exit.Fault.Errorf("no draft: %v", err)
	case err != nil:
		return exit.BadUsage.Errorf("%v%s", err, pathHint(o.Program[0]))
	}
	s.Console.Print(made.File)
	if made.Report == nil || !made.Report.Passed {
		return exit.Fault.Errorf("the program does not pass against this draft; the comments at its top say why")
	}
	score, most := rubric.Points(made.Report.Score), rubric.Points(made.Report.MaxScore)
	s.Console.Note(fmt.Sprintf("The program scores %s of %s against this draft.", score, most))
	return nil
}
